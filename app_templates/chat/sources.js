// Citations, and the dialog that shows their source. Any part of a source may be missing.
import { h } from "../shared/js/core/dom.js";
import { ICON_CLOSE, icon } from "../shared/js/core/icons.js";
import { humanize, isBlank, isObject } from "../shared/js/data/values.js";
import { webLink } from "./markdown.js";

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
  const link = webLink(url, url);
  const close = { class: "quiet", "aria-label": "Close", onclick: () => dialog.close() };
  const dialog = h(
    "dialog",
    {
      class: "card",
      "aria-labelledby": "source-name",
      // The backdrop counts as the dialog itself, which its content covers.
      onclick: (/** @type {Event} */ event) => event.target === dialog && dialog.close(),
      onclose: () => dialog.remove(),
    },
    h(
      "div",
      { class: "stack" },
      h(
        "header",
        {},
        h("span", { class: "cite" }, number),
        h("h2", { id: "source-name" }, sourceName(source, number)),
        h("button", close, icon(ICON_CLOSE)),
      ),
      h("blockquote", { dir: "auto" }, isBlank(text) ? "This source came with no text." : plainText(text)),
      h(
        "dl",
        {},
        facts.flatMap(([key, value]) => [h("dt", {}, humanize(key)), h("dd", {}, plainText(value))]),
        link && [h("dt", {}, "Link"), h("dd", {}, link)],
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A badge in the text or, if `named`, an entry under it. False if there is no such source.
 * @param {{sources: any[]}} turn
 * @param {number} number
 */
export function citation(turn, number, named = false) {
  if (number < 1 || number > turn.sources.length) return false;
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
