// Names an element: its exact place, and the kinds that it is one of.

import { specificity } from "./cascade.js";

// Classes that say how an element arrives, not what it is.
const PASSING = ["enter"];

/**
 * @param {Element} element
 * @returns {string}
 */
export function placeOf(element) {
  const parent = element.parentElement;
  if (!parent || element.localName === "body") return element.localName;
  const position = [...parent.children].indexOf(element) + 1;
  return `${placeOf(parent)} > ${CSS.escape(element.localName)}:nth-child(${position})`;
}

/** @param {Element} element */
function classesOf(element) {
  return [...element.classList]
    .filter((name) => !PASSING.includes(name))
    .map((name) => `.${CSS.escape(name)}`);
}

/** @param {Element} element */
export function shortName(element) {
  return element.localName + (element.id ? `#${element.id}` : classesOf(element).slice(0, 3).join(""));
}

/**
 * Selectors that a designer would write for it, the likeliest first.
 * @param {Element} element
 */
export function kindsOf(element) {
  const classes = classesOf(element);
  const holder = element.parentElement?.closest("[class]:not([class=''], .enter)");
  const within = holder ? `${classesOf(holder)[0] ?? ""} `.trimStart() : "";
  const tone = element.getAttribute("data-tone");
  const own = classes.join("") || `${within}${element.localName}`;
  const kinds = [own, classes[0] ?? element.localName, classes.length ? within + own : own];
  if (tone) kinds.splice(1, 0, `${own}[data-tone=${JSON.stringify(tone)}]`);
  return [...new Set(kinds)];
}

/**
 * The selector with the least put before it that reaches a specificity; "" where only `!important` would win.
 * @param {string} kind
 * @param {Element} element
 * @param {number} needed
 */
export function strongEnough(kind, element, needed) {
  const holder = element.parentElement?.closest("[id]");
  const prefixes = ["", "main ", ":root ", ":root main ", holder ? `#${CSS.escape(holder.id)} ` : ""];
  const selectors = prefixes.map((prefix) => prefix + kind);
  return selectors.find((selector) => specificity(selector) >= needed && element.matches(selector)) ?? "";
}
