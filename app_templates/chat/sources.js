// Citations, and the dialog that shows their source. Any part of a source may be missing.
import { h } from "../shared/js/core/dom.js";
import { humanize, isBlank, isObject } from "../shared/js/data/values.js";
import { link } from "../shared/js/markdown/links.js";
import { showDialog } from "./dialog.js";
import { linkBase } from "./server.js";

// One item of a citation: "2", "Source 2", "1-3" or "Sources 1 to 3".
const CITED = /^(?:sources?:?\s*#?|\^)?(\d+)(?:\s*(?:[-–—]|to)\s*(?:source\s*)?(\d+))?$/i;
// What comes before an index, as in items[1], rows()[1] or grid[0][1].
const INDEXED = /([a-z_]\w*|\(\))(\[\w*\])*$/i;

/**
 * @param {any} value
 * @returns {string}
 */
function plainText(value) {
  if (isBlank(value)) return "—";
  if (typeof value !== "object") return `${value}`;
  const parts = Object.entries(value).map(
    ([key, item]) => (isObject(value) ? `${key}: ` : "") + plainText(item),
  );
  return parts.join(", ");
}

/**
 * @param {any} source
 * @param {number} number
 */
function sourceName(source, number) {
  return isBlank(source?.source_name) ? `Source ${number}` : plainText(source.source_name);
}

/**
 * @param {any} source
 * @param {number} number
 */
function showSource(source, number) {
  const { text, score, metadata, source_url: url } = source ?? {};
  const facts = isObject(metadata) ? Object.entries(metadata) : [];
  if (!isBlank(score)) facts.unshift(["Score", Number.isFinite(score) ? +score.toPrecision(3) : score]);
  const address = typeof url === "string" && url.trim();
  // An address that cannot be opened from here, such as s3://…, can still be read.
  const shown = address && (link({ url: address }, address, linkBase()) || address);
  const content = [
    h("blockquote", { dir: "auto" }, isBlank(text) ? "This source came with no text." : plainText(text)),
    h(
      "dl",
      {},
      facts.flatMap(([key, value]) => [h("dt", {}, humanize(key)), h("dd", {}, plainText(value))]),
      shown && [h("dt", {}, "Link"), h("dd", {}, shown)],
    ),
  ];
  showDialog(sourceName(source, number), content, h("span", { class: "cite" }, number));
}

/**
 * A badge in the text or, if `named`, an entry under it.
 * @param {{sources: any[]}} turn
 * @param {number} number
 */
export function citation(turn, number, named = false) {
  const name = sourceName(turn.sources[number - 1], number);
  const attributes = {
    class: named ? "source" : "cite",
    title: name,
    "aria-label": named ? null : `Source ${number}: ${name}`,
    "aria-haspopup": "dialog",
    onclick: () => showSource(turn.sources[number - 1], number),
  };
  return h("button", attributes, named ? [h("b", {}, number), " ", h("span", {}, name)] : number);
}

/**
 * The badges for `[label]`. False unless it is a citation, and every source that it names exists.
 * @param {{sources: any[]}} turn
 * @param {string} label
 * @param {string} before
 */
export function citations(turn, label, before) {
  if (/^\d/.test(label) && INDEXED.test(before)) return false;
  const badges = [];
  for (const item of label.split(/[,;，、،]\s*(?:and )?| and | & /)) {
    const [, first = 0, last = first] = CITED.exec(item.trim()) ?? [];
    if (+first < 1 || +last < +first || +last > turn.sources.length) return false;
    for (let number = +first; number <= +last; number++) badges.push(citation(turn, number));
  }
  return badges;
}
