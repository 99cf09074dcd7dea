// Finds a page's controls, and names them as a screen reader would.

import { selectorOf } from "../lib/names.js";
import { ancestorsOf, contentsOf, isForEyes, renderedChildren, renderedParent } from "../lib/tree.js";

const ROLES =
  "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox";
const CONTROLS = `a[href], button, summary, select, textarea, input:not([type=hidden]), [contenteditable=""],
  [contenteditable=true], [onclick], ${ROLES.replace(/\w+/g, "[role=$&]").replaceAll(" ", ",")}`;
const CLICKED = "[type=button], [type=submit], [type=reset], [type=checkbox], [type=radio], [type=image]";
export const FIELDS = `select, textarea, [contenteditable=""], [contenteditable=true], input:not(${CLICKED})`;
export const TICKS = "input:is([type=checkbox], [type=radio])";
const MAX_NAME = 80;

/** @param {string | null | undefined} text */
export function tidy(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * @param {Node} node
 * @param {Node} [without]
 * @returns {string}
 */
function wordsIn(node, without) {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
  const element = /** @type {Element} */ (node);
  if (node.nodeType !== Node.ELEMENT_NODE || node === without) return "";
  if (element.matches("[aria-hidden=true], script, style")) return "";
  const { display } = getComputedStyle(element);
  if (display === "none" && element.localName !== "title") return "";
  const words =
    element.getAttribute("aria-label") ??
    element.getAttribute("alt") ??
    [...renderedChildren(element)].map((child) => wordsIn(child, without)).join("");
  return display === "inline" ? words : ` ${words} `;
}

/**
 * One that has no name goes by its selector.
 * @param {Element} element
 */
export function nameOf(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  const { labels, value } = /** @type {HTMLInputElement} */ (element);
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const names = [
    ids.map((id) => root.getElementById(id)?.textContent ?? "").join(" "),
    element.getAttribute("aria-label"),
    [...(labels ?? [])].map((label) => wordsIn(label, element)).join(" "),
    element.matches(FIELDS) ? "" : wordsIn(element),
    element.matches("input:is([type=button], [type=submit], [type=reset])")
      ? value || element.getAttribute("type")
      : "",
    element.getAttribute("title"),
    element.getAttribute("placeholder"),
  ];
  return shortened(names.map(tidy).find(Boolean) ?? "") || selectorOf(element);
}

/** @param {string} name */
function shortened(name) {
  return [...name].slice(0, MAX_NAME).join("").trim();
}

/** @param {Element | null} element */
function hasHand(element) {
  return !!element && getComputedStyle(element).cursor === "pointer";
}

/** @param {Element} element */
export function isDeclared(element) {
  return element.matches(CONTROLS);
}

/** @param {Element} element */
export function isDisabled(element) {
  return element.matches(":disabled, [aria-disabled=true]");
}

/**
 * What is clicked to work it: a box that is hidden for a prettier one is worked by its label.
 * @param {Element} element
 */
export function surfaceOf(element) {
  const { labels } = /** @type {HTMLInputElement} */ (element);
  const surfaces = [element, ...((element.matches(TICKS) && labels) || [])].filter((one) => {
    const box = one.getBoundingClientRect();
    return box.width > 2 && box.height > 2 && isForEyes(one);
  });
  return /** @type {Element | undefined} */ (surfaces[0]);
}

/** @param {Element} element */
export function isControl(element) {
  if (element.matches("html, body, option")) return false;
  if (isDeclared(element)) return true;
  if (/** @type {HTMLLabelElement} */ (element).control) return false;
  return hasHand(element) && !hasHand(renderedParent(element));
}

/**
 * Those that a user can see, in the page's order. A modal dialog hides the rest.
 * @param {Document} page
 */
export function controlsOf(page) {
  const all = contentsOf(page.documentElement).elements;
  const modal = all.findLast((one) => one.matches(":modal, [aria-modal=true]") && isForEyes(one));
  return (modal ? contentsOf(modal).elements : all).filter(
    (one) => isControl(one) && surfaceOf(one) && !one.closest("[inert]"),
  );
}

/**
 * The controls of a name. Failing that, case and a label's closing mark are overlooked, or it is a selector.
 * @param {Document} page
 * @param {string} name
 * @param {boolean} isFilled
 */
export function controlsNamed(page, name, isFilled) {
  const loose = (/** @type {string} */ text) => text.toLowerCase().replace(/(?:[\s*:…]|\(required\))+$/, "");
  const wanted = shortened(tidy(name));
  const named = controlsOf(page)
    .filter((one) => !isFilled || one.matches(`${FIELDS}, ${TICKS}`))
    .map((one) => ({ one, own: nameOf(one) }));
  const exact = named.filter(({ own }) => own === wanted || own === name);
  return (exact.length ? exact : named.filter(({ own }) => loose(own) === loose(wanted))).map(
    ({ one }) => one,
  );
}

/**
 * @param {Element} inner
 * @param {Element} outer
 */
export function isWithin(inner, outer) {
  return inner === outer || ancestorsOf(inner).includes(outer);
}

/** @param {Document} page */
export function focusedIn(page) {
  let focused = page.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused === page.body ? null : focused;
}
