// The text of one block: code, links, emphasis and line breaks.
import { h } from "../core/dom.js";
import { DEEPEST, emphasize, markRun } from "./emphasis.js";
import { bareAddress, link, readTarget, referenceKey, unescaped } from "./links.js";

/**
 * @import {Piece} from "./emphasis.js"
 * @import {Target} from "./links.js"
 * @typedef {(label: string, before: string) => Node[] | false} Cite Gives the badges for `[label]`, if it
 *   is a citation. `before` is the text that leads up to it.
 * @typedef {{definitions: Map<string, Target>, base?: string, cite?: Cite}} Context
 */

const TOKENS = [
  /(?<lineEnd>\\\n|(?<! ) *\n)/,
  /(?<escaped>\\[!-/:-@[-`{-~]|&#?\w{1,32};)/,
  /(?<ticks>`+)/,
  /<(?<angled>[a-z][a-z\d+.-]+:[^\s<>]*|[\w.+-]+@[a-z\d.-]+)>/,
  /(?<tag><br ?\/?>)/,
  /(?<![a-z\d])(?<bare>(?:https?:\/\/|www\.)[^\s<>"`،؛؟“”‘«»—…]{1,2000})/,
  /(?<![a-z\d.+/-])(?<email>[a-z\d][\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+)(?<![_-])(?![\w-])/,
  /(?<marks>\*+|_+|~+)/,
  /(?<opening>!?\[)|\]/,
];
const LABEL = /^\[((?:\\.|[^\\[\]]){0,999})\]/s;

/**
 * The target of a link whose text is `label`, from what follows its closing bracket.
 * @param {string} label
 * @param {string} after
 * @param {Context} context
 */
function targetAfter(label, after, { definitions }) {
  const direct = after[0] === "(" && readTarget(after.slice(1), /^\s*\)/);
  if (direct) return { ...direct, length: direct.length + 1 };
  const [reference = "", name] = LABEL.exec(after) ?? [];
  const defined = definitions.get(referenceKey(name || label.slice(0, 999)));
  return defined && { ...defined, length: reference.length };
}

/**
 * @param {string} text
 * @param {Context} context
 * @param {boolean} [inCell] In a table, `<br>` is the only way to write a second line.
 */
export function inline(text, context, inCell) {
  const { base, cite } = context;
  const token = new RegExp(TOKENS.map(({ source }) => source).join("|"), "gi");
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {{piece: number, start: number, image: boolean, spent?: boolean}[]} */
  let brackets = [];
  let at = 0;

  /** @param {string} ticks */
  function codeSpan(ticks) {
    const length = text.slice(at).search(new RegExp(`(?<!\`)${ticks}(?!\`)`));
    if (length < 0) return false;
    const code = text.slice(at, at + length).replaceAll("\n", " ");
    at += length + ticks.length;
    return h("code", {}, code.trim() ? code.replace(/^ (.*) $/, "$1") : code);
  }

  /** @param {string} word */
  function bareLink(word) {
    const start = at - word.length;
    let url = bareAddress(word);
    const cited = /^([^?[]*)\[([^\]]*)\]/.exec(url);
    if (cited && !/[\w/]/.test(url[cited[0].length] ?? "") && cite?.(cited[2], ""))
      url = bareAddress(cited[1]);
    const anchor = /[./]./.test(url) && link({ url: url.replace(/^www/i, "http://$&") }, url);
    at = start + (anchor ? url.length : 4);
    return anchor || word.slice(0, 4);
  }

  function closeBracket() {
    const opening = brackets.pop();
    if (!opening || opening.spent) return false;
    const { piece, start, image } = opening;
    const label = text.slice(start, at - 1);
    const target = targetAfter(label, text.slice(at), context);
    const anchor = target && link(target, "", base);
    if (!anchor) {
      const badges = !target && cite?.(label, text.slice(Math.max(0, start - 80), start - 1));
      if (badges) pieces.splice(piece, Infinity, image ? "!" : "", ...badges);
      return badges ? "" : false;
    }
    at += target.length;
    for (const node of emphasize(pieces.splice(piece).slice(1))) anchor.append(node);
    // Neither a link nor a badge can be pressed inside a link.
    for (const inner of anchor.querySelectorAll("a,button")) inner.replaceWith(...inner.childNodes);
    // A picture would be fetched without the reader's consent, so it is a link too.
    if (image) anchor.textContent = anchor.textContent || target.url;
    else for (const outer of brackets) outer.spent = !outer.image;
    return anchor;
  }

  /**
   * @param {RegExpExecArray} match
   * @returns {Piece | false} False leaves it as it was written.
   */
  function read({ groups = {}, index }) {
    const { lineEnd, escaped, ticks, angled, tag, bare, email, marks, opening } = groups;
    if (lineEnd) return /\\| {2}/.test(lineEnd) ? h("br") : "\n";
    if (escaped) return unescaped(escaped);
    if (ticks) return codeSpan(ticks);
    if (tag) return !!inCell && h("br");
    if (bare) return bareLink(bare);
    const address = angled ?? email;
    if (address) return link({ url: address.includes(":") ? address : `mailto:${address}` }, address);
    if (marks) {
      const before = [...text.slice(Math.max(0, index - 2), index)].pop();
      return markRun(marks, before ?? " ", [...text.slice(at, at + 2)][0] ?? " ");
    }
    if (!opening) return closeBracket();
    brackets = [...brackets.slice(-DEEPEST), { piece: pieces.length, start: at, image: opening[0] === "!" }];
    return false;
  }

  for (let match = token.exec(text); match; match = token.exec(text)) {
    pieces.push(text.slice(at, match.index));
    at = token.lastIndex;
    const piece = read(match);
    pieces.push(piece === false ? match[0] : piece);
    token.lastIndex = at;
  }
  return emphasize([...pieces, text.slice(at)]);
}
