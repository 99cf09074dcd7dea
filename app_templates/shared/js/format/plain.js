// HTML as the text that a reader would see in it.

const UNSEEN = /<!--.*?(-->|$)|<(script|style|head|template)\b.*?(<\/\2\s*>|$)/gis;
/** An address in angle brackets is no tag. */
const TAG = /<[/!?]?([a-z][\w:-]*)(?:\s(?:\x22[^\x22<]*\x22|[^<>\x22])*)?\/?>/gi;
const BLOCK_TAG = /^(p|br|hr|div|li|[oud]l|d[dt]|h\d|tr|table|pre|blockquote|section|article)$/i;

/**
 * Each block is a line. The browser parses only single character references, so nothing can load or run.
 * @param {string} html
 */
export function plainText(html) {
  return html
    .replace(UNSEEN, "")
    .replace(/\s+/g, " ")
    .replace(TAG, (_tag, name) => (BLOCK_TAG.test(name) ? "\n" : /^t[dh]$/i.test(name) ? " " : ""))
    .replace(
      /&#?\w+;/g,
      (code) => new DOMParser().parseFromString(`<p>${code}`, "text/html").body.textContent,
    )
    .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "))
    .trim();
}
