import { options, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { keyWords } from "../data/values.js";
import { formatValue, toText } from "../format/format.js";

/** The first match wins, so that "not paid" and "closed lost" are not taken for good news. */
const TONE_WORDS = {
  neutral: /^(not|no)\b/,
  danger: /\b(fail|error|overdue|past.due|lost|cancel|reject|declin|churn|block|critical|urgent|expired)/,
  warning: /\b(pend|wait|risk|hold|paus|warn|unpaid|high|negotiat|tentative)/,
  success:
    /\b(active|won|paid|done|complete|succe|approved|confirmed|(re)?solved|settled|delivered|healthy|enabled|fulfil|on.trac)/,
  info: /\b(new|open|progress|review|trial|lead|scheduled|sent|proposal|qualified|processing|authorized)/,
};

/** @param {any} status */
export function toneOf(status) {
  const words = keyWords(toText(status));
  if (uses("status_colors")) {
    const chosen = Object.entries(options.status_colors).find(([name]) => keyWords(name) === words);
    if (chosen) return chosen[1];
  }
  return Object.entries(TONE_WORDS).find((entry) => entry[1].test(words))?.[0] ?? "neutral";
}

/** @param {any} status */
function ownLabel(status) {
  const words = keyWords(toText(status));
  return Object.entries(options.status_labels).find(([name]) => keyWords(name) === words)?.[1];
}

/** @param {any} status */
export function badge(status) {
  const text = formatValue(status, { format: "status" });
  return h(
    "span",
    { class: "badge", "data-tone": toneOf(status), title: text },
    (uses("status_labels") && ownLabel(status)) || text,
  );
}
