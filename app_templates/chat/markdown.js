// Markdown as elements. Nothing is ever parsed as HTML, so markup in an answer stays text.
import { h } from "../shared/js/core/dom.js";

/** @typedef {(number: number) => Node | false} Cite Gives a citation's badge, if there is such a source. */

// Every span has a limit, so that an answer full of unclosed marks is still quick to read.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]#|])/,
    /(?<ticks>`{1,3})(?<code>[^`].{0,999}?)\k<ticks>/,
    /!?\[(?<label>[^[\]]{1,300})\]\((?<url>(?:[^\s()]|\([^\s()]*\)){1,2000})\)/,
    /\[(?<cited>(?:sources?\s?)?\d+(?:[,;]\s?(?:source\s?)?\d+)*)\]/,
    /(?<bare>https?:\/\/[^\s<>[\]"'`，。）]*[^\s<>[\]"'`.,;:!?)*，。）])/,
    /\*\*(?<strong>\S.{0,999}?)\*\*(?!\*)/,
    /(?<![\w*])(?<mark>[*_])(?<em>[^\s*_](?:[^*_]{0,500}[^\s*_])?)\k<mark>(?![\w*])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gis",
);
const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const LIST_ITEM = /^(\s*)([-*+]|\d{1,9}[.)])\s+/;
const HEADING = /^#{1,6}\s+/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const DEEPEST = 8;

/**
 * A link to a web page, in a new tab. False for any other kind of address.
 * @param {any} url
 * @param {string | (Node | string)[]} label
 */
export function webLink(url, label) {
  const safe = typeof url === "string" && /^https?:\/\/\S+$/i.test(url);
  return safe && h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

/**
 * @param {Record<string, string>} parts
 * @param {Cite} cite
 * @returns {Node | string | (Node | string)[] | false}
 */
function span({ escaped, code, label, url, cited, bare, strong, em }, cite) {
  if (cited) {
    const badges = (cited.match(/\d+/g) ?? []).map((number) => cite(+number));
    return badges.every((badge) => badge !== false) && badges;
  }
  if (code) return h("code", {}, code);
  if (url || bare) return webLink(url ?? bare, label?.replace(/\*\*|`/g, "") ?? bare);
  return escaped ?? h(strong ? "strong" : "em", {}, inline(strong ?? em, cite));
}

/**
 * @param {string} text
 * @param {Cite} cite
 */
function inline(text, cite) {
  let end = 0;
  const nodes = [...text.matchAll(INLINE)].flatMap((match) => {
    const before = text.slice(end, match.index);
    end = match.index + match[0].length;
    return [before, span(match.groups ?? {}, cite) || match[0]].flat();
  });
  return [...nodes, text.slice(end)];
}

/**
 * @param {string[]} rows The header, its rule, then the body.
 * @param {Cite} cite
 */
function table([header, , ...rows], cite) {
  const lines = [header, ...rows].map((row, index) => {
    const cells = row.replace(/^\s*\||\|\s*$/g, "").split(/(?<!\\)\|/);
    return h(
      "tr",
      {},
      cells.map((cell) => h(index ? "td" : "th", {}, inline(cell.trim(), cite))),
    );
  });
  return h("div", { class: "wide", tabindex: 0 }, h("table", {}, lines));
}

/**
 * @param {string[]} lines
 * @param {Cite} cite
 * @returns {Node[]}
 */
function blocks(lines, cite, depth = 0) {
  const nodes = [];
  let at = 0;
  /**
   * This line, and those after it for as long as they pass.
   * @param {(line: string) => unknown} test
   */
  const take = (test) => {
    const start = at++;
    while (at < lines.length && test(lines[at])) at++;
    return lines.slice(start, at);
  };
  const startsTable = () => lines[at].includes("|") && TABLE_RULE.test(lines[at + 1]);
  const itemHere = () => depth < DEEPEST && LIST_ITEM.exec(lines[at]);

  /** @param {RegExpExecArray} first */
  const list = ([, indent, marker]) => {
    const ordered = marker.length > 1;
    const items = [];
    for (let item = itemHere(); item && item[2].length > 1 === ordered; item = itemHere()) {
      const { length } = item[0];
      const [head, ...rest] = take((line) => !line.trim() || line.search(/\S/) > indent.length + 1);
      const inner = rest.map((line) => line.slice(Math.min(length, Math.max(0, line.search(/\S/)))));
      items.push(h("li", {}, blocks([head.slice(length), ...inner], cite, depth + 1)));
    }
    return ordered ? h("ol", { start: Number.parseInt(marker, 10) }, items) : h("ul", {}, items);
  };

  while (at < lines.length) {
    const line = lines[at];
    const fence = FENCE.exec(line)?.[1];
    const item = itemHere();
    if (!line.trim()) at++;
    else if (fence) {
      const code = take((next) => !next.trim().startsWith(fence)).slice(1);
      nodes.push(h("pre", { class: "wide", tabindex: 0 }, h("code", {}, code.join("\n"))));
      at++;
    } else if (/^([-*_])\1{2,}\s*$/.test(line)) {
      nodes.push(h("hr"));
      at++;
    } else if (HEADING.test(line)) nodes.push(h("h3", {}, inline(lines[at++].replace(HEADING, ""), cite)));
    else if (item) nodes.push(list(item));
    else if (line.startsWith("> ") && depth < DEEPEST) {
      const quoted = take((next) => next[0] === ">").map((next) => next.replace(/^> ?/, ""));
      nodes.push(h("blockquote", {}, blocks(quoted, cite, depth + 1)));
    } else if (startsTable()) {
      const rows = take((next) => next.includes("|"));
      nodes.push(table(rows, cite));
    } else {
      const interrupts = (/** @type {string} */ next) =>
        [FENCE, HEADING, LIST_ITEM, /^> |^\s*$/].some((start) => start.test(next)) || startsTable();
      nodes.push(h("p", { dir: "auto" }, inline(take((next) => !interrupts(next)).join("\n"), cite)));
    }
  }
  return nodes;
}

/**
 * @param {string} text
 * @param {Cite} cite
 */
export function markdown(text, cite) {
  return blocks(text.split(/\r?\n/), cite);
}
