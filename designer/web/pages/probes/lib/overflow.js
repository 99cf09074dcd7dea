// Finds the elements that make a page scroll sideways.

import { ancestorsOf, contentsOf, renderedChildren, renderedParent } from "./tree.js";

/**
 * The element whose `overflow` is the page's.
 * @param {Document} page
 */
export function viewportOwner(page) {
  const root = page.documentElement;
  return getComputedStyle(root).overflow === "visible" && page.body ? page.body : root;
}

/** @param {Element} element */
function childrenOf(element) {
  const nodes = [...renderedChildren(element)];
  return /** @type {Element[]} */ (nodes.filter((node) => node.nodeType === Node.ELEMENT_NODE));
}

/** @param {Element} element */
function widthOf(element) {
  return element.getBoundingClientRect().width;
}

/**
 * Whether its width comes from its parent or its content, and not from a length of its own.
 * @param {Element} element
 */
function isFluid(element) {
  const styles = element.computedStyleMap();
  return (
    /^auto$|^100%$|content/.test(`${styles.get("width")}`) && /^auto$|^0/.test(`${styles.get("min-width")}`)
  );
}

/**
 * The width below which it cannot shrink. An animation sets the style without the app noticing.
 * @param {Element} element
 */
function leastWidth(element) {
  if (!isFluid(element)) return widthOf(element);
  const trial = element.animate({ width: "min-content" }, { fill: "both" });
  const width = widthOf(element);
  trial.cancel();
  return width;
}

/**
 * A wrapper is as wide as what it holds. This goes down to what will not shrink.
 * @param {Element} element
 * @returns {Element}
 */
function stubbornPart(element) {
  if (!isFluid(element) || element.matches("table, svg")) return element;
  const style = getComputedStyle(element);
  const room =
    element.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
  const inner = childrenOf(element).find(
    (child) => widthOf(child) >= room - 1 && leastWidth(child) >= room - 1,
  );
  return inner && room > 0 ? stubbornPart(inner) : element;
}

/**
 * Of the children of one element that stick out, those that are at fault.
 * @param {Element} parent
 * @param {Element[]} children
 */
function blame(parent, children) {
  const style = getComputedStyle(parent);
  const fits = children.every((child) => widthOf(child) <= parent.clientWidth + 0.5);
  const inFlow = children.every((child) => getComputedStyle(child).position !== "absolute");
  const isRow = /flex|grid/.test(style.display) || getComputedStyle(children[0]).display.startsWith("inline");
  if (fits && inFlow && isRow) return [parent];
  // In a grid or a column, one wide item stretches the others.
  const stubborn = children.filter((child) => leastWidth(child) >= widthOf(child) - 1);
  return (stubborn.length && isRow ? stubborn : children).map(stubbornPart);
}

/**
 * How far the page scrolls sideways, and because of what.
 * @param {Document} page
 * @returns {{ by: number, elements: Element[] } | undefined}
 */
export function findOverflow(page) {
  const scroller = page.scrollingElement ?? page.documentElement;
  const edge = scroller.clientWidth;
  const by = scroller.scrollWidth - edge;
  const owner = by > 0 && viewportOwner(page);
  if (!owner || /hidden|clip/.test(getComputedStyle(owner).overflowX)) return undefined;
  const body = page.body ?? owner;
  const leftwards = getComputedStyle(body).direction === "rtl";
  /** @param {{ getBoundingClientRect(): DOMRect }} thing */
  const sticksOut = (thing) => {
    const box = thing.getBoundingClientRect();
    return leftwards ? box.left <= -0.5 : box.right >= edge + 0.5;
  };
  /** @param {Element} element */
  const clips = (element) =>
    !element.matches("html, body") && getComputedStyle(element).overflowX !== "visible";
  const range = page.createRange();
  /** @param {Node} node */
  const isWideText = (node) => {
    if (node.nodeType !== Node.TEXT_NODE) return false;
    range.selectNodeContents(node);
    return sticksOut(range);
  };
  /**
   * @param {Element} parent
   * @returns {Element[]}
   */
  const search = (parent) => {
    const children = childrenOf(parent).filter((child) => getComputedStyle(child).position !== "fixed");
    const out = children.filter(sticksOut);
    const inside = children.filter((child) => !out.includes(child) && !clips(child));
    const own = [...renderedChildren(parent)].some(isWideText) ? [parent] : [];
    return [...(out.length ? blame(parent, out) : own), ...inside.flatMap(search)];
  };
  /**
   * A scroller does not hold in what is positioned against something outside it.
   * @param {Element} element
   */
  const escapes = (element) => {
    if (!sticksOut(element) || getComputedStyle(element).position !== "absolute") return false;
    const holder = /** @type {HTMLElement} */ (element).offsetParent ?? renderedParent(element);
    return !!holder && ![holder, ...ancestorsOf(holder)].some(clips);
  };
  const outermost = [page.documentElement, body].find(sticksOut);
  let elements = outermost ? [stubbornPart(outermost)] : search(body);
  if (!elements.length) {
    const all = contentsOf(body).elements;
    elements = all.filter(escapes);
    // What is left is a pseudo-element or a margin, and the innermost box that it overflows is named.
    const spills = (/** @type {Element} */ one) =>
      one.scrollWidth > one.clientWidth && ![one, ...ancestorsOf(one)].some(clips);
    if (!elements.length) elements = [all.findLast(spills) ?? body];
  }
  return { by, elements };
}

/**
 * How far one of several elements at fault sticks out, with what it holds.
 * @param {Element} element
 * @param {number} ofPage How far the page scrolls.
 */
export function ownOverflow(element, ofPage) {
  const page = element.ownerDocument;
  const box = element.getBoundingClientRect();
  const spills = getComputedStyle(element).overflowX === "visible";
  const width = Math.max(box.width, spills ? element.clientLeft + element.scrollWidth : 0);
  const leftwards = getComputedStyle(page.body ?? element).direction === "rtl";
  const edge = (page.scrollingElement ?? page.documentElement).clientWidth;
  const own = Math.round(leftwards ? width - box.right : box.left + width - edge);
  return own > 0 ? Math.min(own, ofPage) : ofPage;
}
