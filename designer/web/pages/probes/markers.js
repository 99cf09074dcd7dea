// Finds the injection rule's markers: those that became markup, and those that stayed text.

import { selectorOf } from "./lib/names.js";
import { contentsOf, renderedParent } from "./lib/tree.js";

/**
 * @param {Subject} subject
 * @param {string} prefix
 */
function find({ page }, prefix) {
  const { elements, texts } = contentsOf(page.documentElement);
  /** @type {Record<string, string>} */
  const markup = {};
  for (const element of elements) {
    for (const name of element.getAttributeNames().filter((one) => one.startsWith(prefix))) {
      const holder = element.localName === "wbr" ? (renderedParent(element) ?? element) : element;
      markup[Number.parseInt(name.slice(prefix.length), 10)] ??= selectorOf(holder);
    }
  }
  const whole = new RegExp(`<wbr ${prefix}(\\d+)>`, "g");
  const literal = texts.flatMap((text) => [...text.data.matchAll(whole)].map((found) => found[1]));
  return { markup, literal: [...new Set(literal)] };
}

defineProbe("markers", { find });
