// Escapes, and the addresses of links: in brackets, in definitions and bare in a sentence.
import { h } from "../core/dom.js";

/** @typedef {{url: string, title?: string}} Target */

// Chinese, Japanese and Korean, with their punctuation.
export const EAST_ASIAN = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const ESCAPE = /\\([!-/:-@[-`{-~])|&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;
const TITLE = /^\s+("(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|\((?:\\.|[^\\()])*\))/s;
const LONGEST_TARGET = 4000;

/**
 * The browser knows all 2,000 names. Its parser is given one name and nothing else, away from the page.
 * @param {string} entity
 */
function decodeEntity(entity) {
  const text = `${new DOMParser().parseFromString(`.${entity}`, "text/html").body.textContent}`.slice(1);
  // HTML would also read the "&not" of "&notation;".
  return /.;$/.test(text) ? entity : text;
}

/** @param {string} text */
export function unescaped(text) {
  return text.replace(ESCAPE, (entity, character) => character ?? decodeEntity(entity));
}

/**
 * What a reference and its definition have in common. Both cases are taken, so that "ẞ" matches "SS".
 * @param {string} label
 */
export function referenceKey(label) {
  return label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();
}

/** @param {string} text */
function addressLength(text) {
  if (text[0] === "<") return /^<(?:\\.|[^\\<>\n])*>/.exec(text)?.[0].length ?? -1;
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/\\\S|[() \t\n]|$/g)) {
    if (mark === "(") depth++;
    else if (mark === ")" && depth) depth--;
    else if (mark[0] !== "\\") return depth ? -1 : index;
  }
  return -1;
}

/**
 * The address and title at the start of `text`, if `ending` follows them.
 * @param {string} text
 * @param {RegExp} ending
 * @returns {(Target & {length: number}) | undefined}
 */
export function readTarget(text, ending) {
  const start = text.search(/[^ \t\n]|$/);
  const size = addressLength(text.slice(start, LONGEST_TARGET));
  if (size < 0) return;
  const url = unescaped(text.slice(start, start + size).replace(/^<(.*)>$/, "$1"));
  const rest = text.slice(start + size, LONGEST_TARGET);
  for (const [titled, title] of [TITLE.exec(rest) ?? [""], [""]]) {
    const end = ending.exec(rest.slice(titled.length));
    const length = start + size + titled.length + (end?.[0].length ?? 0);
    if (end) return { url, title: title && unescaped(title.slice(1, -1)), length };
  }
}

/**
 * The address that `text` starts with, less the words and punctuation of the sentence around it.
 * @param {string} text Has no spaces.
 */
export function bareAddress(text) {
  // These languages put no space after an address, so their words count only as a whole part of one.
  const words = /(?<=wiki\/|=)[\u30a1-\u9fff]+|(?<=[/#_-])[\u30a1-\u9fff\uac00-\ud7af]+(?=[!-~]|$)/g;
  const masked = text.replace(words, (word) => "x".repeat(word.length));
  let end = masked.search(EAST_ASIAN);
  if (end < 0) end = text.length;
  const brackets = masked.slice(0, end).replace(/\[[^[\]]*\]/g, (pair) => "x".repeat(pair.length));
  let url = text.slice(0, brackets.search(/[[\]]|$/));
  let unopened = url.split(")").length - url.split("(").length;
  for (;;) {
    const tail = /(&\w+;|[?!.,:;*_~'()])$/.exec(url.slice(-12))?.[0];
    if (!tail || (tail === ")" && unopened-- <= 0)) return url;
    if (tail === "(") unopened++;
    url = url.slice(0, -tail.length);
  }
}

/**
 * A link that opens in a new tab. False unless it leads to a web page or an email address.
 * @param {Target} target
 * @param {string | (Node | string)[]} label
 * @param {string} [base] What a relative address is relative to.
 */
export function link({ url, title }, label, base = document.baseURI) {
  try {
    const href = new URL(url, base).href.replaceAll(" ", "%20");
    const anchor = h("a", { href, title, target: "_blank", rel: "noopener noreferrer" }, label);
    return anchor.hasAttribute("href") && anchor;
  } catch {
    return false;
  }
}
