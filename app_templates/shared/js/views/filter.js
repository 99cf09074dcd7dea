// The filter that a list was opened with, shown as chips that take it off again.

import { h } from "../core/dom.js";
import { ICON_CLOSE, icon } from "../core/icons.js";
import { t } from "../core/words.js";
import { readPath } from "../data/paths.js";
import { humanize, isBlank, isObject, keyWords } from "../data/values.js";
import { essence, formatValue, toText } from "../format/format.js";
import { connection } from "../host/host.js";
import { refresh, toolCall } from "../host/source.js";

/** The keys that the reader took off, each with the number of the call that it came with. */
const lifted = new Map();

/**
 * @param {string} key
 * @param {() => void} redraw
 */
function liftFilter(key, redraw) {
  lifted.set(key, toolCall.calls);
  // The metric only says where the filter came from, so it goes with it.
  const { [key]: _own, metric: _metric, filter, ...args } = toolCall.args;
  const { [key]: _inner, ...rest } = filter ?? {};
  toolCall.args = isBlank(rest) ? args : { ...args, filter: rest };
  redraw();
  // The server may have left out the records that did not match.
  if (connection.mcp) refresh();
}

/**
 * @param {string} text
 * @param {() => void} onclick Takes the filter off.
 */
export function filterChip(text, onclick) {
  return h(
    "button",
    { class: "chip", "aria-label": t(`Remove the filter ${text}`), onclick },
    text,
    icon(ICON_CLOSE),
  );
}

/** @param {any} value */
function comparable(value) {
  const text = toText(essence(value));
  return typeof value === "number" ? text : keyWords(text);
}

/**
 * Applies `filter` from the data or the tool's input, and any other input that is some record's value.
 * A key that no record has is the server's to apply, and is shown only if the data says that it did.
 * @param {any} data
 * @param {any[]} records
 * @param {import("../data/fields.js").Field[]} fields
 * @param {() => void} redraw
 */
export function applyFilter(data, records, fields, redraw) {
  const { filter, ...others } = toolCall.args;
  const given = Object.assign({}, ...[data.filter, filter].filter(isObject));
  const chips = [];
  let matching = records;
  for (const [key, wanted] of Object.entries({ ...others, ...given })) {
    if (isBlank(wanted) || lifted.get(key) === toolCall.calls) continue;
    const field = fields.find((one) => one.key === key || one.path === key);
    const read = field?.read ?? ((record) => readPath(record, key));
    const accepted = [wanted].flat().map(comparable);
    const kept = matching.filter((record) =>
      [read(record)].flat().some((v) => accepted.includes(comparable(v))),
    );
    if (!(key in given || kept.length)) continue;
    if (records.some((record) => !isBlank(read(record)))) matching = kept;
    else if (isBlank(data.filter?.[key])) continue;
    const values = [wanted].flat().map((value) => formatValue(value, field ?? { format: "status" }));
    chips.push(
      filterChip(`${field?.label ?? humanize(key)}: ${values.join(", ")}`, () => liftFilter(key, redraw)),
    );
  }
  return { matching, chips: chips.length > 0 && h("div", { class: "chips" }, chips) };
}

export function noMatches() {
  return h(
    "div",
    { class: "card message" },
    h("h2", {}, t("No matches")),
    h("p", {}, t("Try a wider search or filter.")),
  );
}
