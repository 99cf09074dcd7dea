// Walks a page as it is rendered, through open shadow roots.

const UNRENDERED = new Set(["head", "script", "style", "template", "noscript"]);
const SHOWN = { opacityProperty: true, visibilityProperty: true };

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function renderedChildren(element) {
  if (element.localName === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes();
    if (assigned.length) return assigned;
  }
  return (element.shadowRoot ?? element).childNodes;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function renderedParent(node) {
  const slot = /** @type {Element} */ (node).assignedSlot;
  return slot ?? node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host ?? null;
}

/** @param {Node} node */
export function ancestorsOf(node) {
  const ancestors = [];
  for (let at = renderedParent(node); at; at = renderedParent(at)) ancestors.push(at);
  return ancestors;
}

/**
 * The elements from `root` down, and the text nodes that hold more than white space.
 * @param {Element} root
 */
export function contentsOf(root) {
  /** @type {{ elements: Element[], texts: Text[] }} */
  const found = { elements: [], texts: [] };
  /** @param {Element} element */
  const visit = (element) => {
    if (UNRENDERED.has(element.localName)) return;
    found.elements.push(element);
    for (const node of renderedChildren(element)) {
      if (node.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (node));
      else if (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim())
        found.texts.push(/** @type {Text} */ (node));
    }
  };
  visit(root);
  return found;
}

/**
 * @param {Document} page
 * @param {Element[]} elements
 */
export function treeRoots(page, elements) {
  return [page, ...elements.flatMap((element) => element.shadowRoot ?? [])];
}

/**
 * @param {Element | null} element
 * @returns {boolean}
 */
export function isShown(element) {
  if (!element) return false;
  if (element.checkVisibility(SHOWN)) return true;
  return getComputedStyle(element).display === "contents" && isShown(renderedParent(element));
}

/**
 * Whether it is shrunk or clipped to nothing, as text for screen readers and closed drawers are.
 * @param {Element} element
 */
export function isCollapsed(element) {
  const style = getComputedStyle(element);
  if (style.clipPath.startsWith("inset(50%") || /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip)) return true;
  const box = element.getBoundingClientRect();
  return style.overflow !== "visible" && (box.width <= 2 || box.height <= 2);
}

/**
 * Whether a sighted reader gets to see it, scrolling if need be.
 * @param {Element | null} element
 */
export function isForEyes(element) {
  if (!element || !isShown(element)) return false;
  const inner = [element, ...ancestorsOf(element)].filter((one) => !one.matches("html, body"));
  return element.getBoundingClientRect().right > -500 && !inner.some(isCollapsed);
}
