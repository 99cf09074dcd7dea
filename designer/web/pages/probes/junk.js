// Finds visible text that holds what JavaScript prints for a missing or broken value.

import { kindOf, selectorOf } from "./lib/names.js";
import { contentsOf, isForEyes, renderedParent } from "./lib/tree.js";

const MAX_FOUND = 300;
const WITH_VALUE =
  "textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=password], [type=range])";

/**
 * The words that a form control shows, which are in no text node of the page.
 * @param {Element} element
 */
function controlText(element) {
  if (element.localName === "select") {
    return [.../** @type {HTMLSelectElement} */ (element).options].map((option) => option.text);
  }
  const { value, placeholder } = /** @type {HTMLInputElement} */ (element);
  return element.matches(WITH_VALUE) ? [value || placeholder] : [];
}

/**
 * @param {Subject} subject
 * @param {string} pattern
 */
function find({ page }, pattern) {
  const junk = new RegExp(pattern);
  const { elements, texts } = contentsOf(page.documentElement);
  const candidates = [
    ...texts
      .filter((text) => junk.test(text.data))
      .map((text) => ({ text: text.data, holder: renderedParent(text) })),
    ...elements.flatMap((holder) =>
      controlText(holder).flatMap((text) => (junk.test(text) ? { text, holder } : [])),
    ),
  ];
  return candidates.slice(0, MAX_FOUND).flatMap(({ text, holder }) => {
    if (!holder || !isForEyes(holder)) return [];
    const isCode = !!holder.closest("pre, code, samp");
    // A search result's highlight, or emphasis, splits a sentence over several nodes.
    const around = holder.matches("mark, em, i") ? (holder.parentElement?.textContent ?? "") : "";
    return {
      text,
      around,
      isCode,
      selector: selectorOf(holder),
      kind: holder.id ? `#${holder.id}` : kindOf(holder),
    };
  });
}

defineProbe("junk", { find });
