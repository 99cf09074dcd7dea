// A layout's nodes, as the page draws them.

/**
 * @typedef {object} NodeInfo
 * @property {string} name
 * @property {string} type
 * @property {number | null} count Of its children, or null if it can have none.
 * @typedef {Record<string, NodeInfo>} Nodes
 * @typedef {{x: number, y: number}} Point
 */

/** @param {Element} element */
export function addressOf(element) {
  return element.getAttribute("data-node") ?? "";
}

/** @param {Element} element */
export function parentOf(element) {
  return element.parentElement?.closest("[data-node]") ?? undefined;
}

/**
 * @param {string} address
 * @param {string} outer
 */
export function isWithin(address, outer) {
  return `${address}.`.startsWith(`${outer}.`);
}

/**
 * @param {Document} page
 * @param {string} address
 */
export function copiesOf(page, address) {
  return [...page.querySelectorAll(`[data-node="${address}"]`)].filter((one) => one.checkVisibility());
}

/** @param {Element} element */
export function childrenOf(element) {
  const drawn = [...element.querySelectorAll(`[data-node^="${addressOf(element)}.children."]`)];
  return drawn.filter((child) => parentOf(child) === element && child.checkVisibility());
}

/**
 * The innermost node at a point. A tab stands for its panel.
 * @param {Document} page
 * @param {Point} point
 */
export function nodeAt(page, { x, y }) {
  const hit = page.elementFromPoint(x, y);
  const tab = hit?.closest(".tab-list > [role=tab]");
  const list = tab?.parentElement;
  const panel = tab && list?.nextElementSibling?.children[[...list.children].indexOf(tab)];
  return (panel ?? hit)?.closest("[data-node]") ?? undefined;
}

/**
 * Whether a node lies beside its siblings, and not above or below them.
 * @param {Element} element
 */
export function isInRow(element) {
  const { display, flexDirection, gridTemplateColumns, gridAutoFlow } = getComputedStyle(
    element.parentElement ?? element,
  );
  if (display.includes("flex")) return flexDirection.startsWith("row");
  return display.includes("grid") && (gridAutoFlow.includes("column") || gridTemplateColumns.includes(" "));
}

/**
 * @param {DOMRect} rect
 * @param {Point} point
 */
export function distance(rect, { x, y }) {
  return Math.hypot(Math.max(rect.left - x, 0, x - rect.right), Math.max(rect.top - y, 0, y - rect.bottom));
}
