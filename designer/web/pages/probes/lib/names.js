// Names for elements, as findings give them.

// Goes from a shadow host to an element in its shadow root.
const INTO_SHADOW = " >>> ";
const MAX_CLASSES = 3;

/**
 * What elements that are styled alike have in common.
 * @param {Element} element
 */
export function kindOf(element) {
  const classes = [...element.classList].slice(0, MAX_CLASSES);
  return [element.localName, ...classes].map((name) => CSS.escape(name)).join(".");
}

/**
 * A short selector that finds this element and no other.
 * @param {Element} element
 * @returns {string}
 */
export function selectorOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const steps = [];
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    steps.unshift(stepTo(at, root));
    if (root.querySelectorAll(steps.join(" > ")).length === 1) break;
  }
  return ("host" in root ? selectorOf(root.host) + INTO_SHADOW : "") + steps.join(" > ");
}

/**
 * @param {Element} element
 * @param {Document | ShadowRoot} root
 */
function stepTo(element, root) {
  const id = `#${CSS.escape(element.getAttribute("id") ?? "")}`;
  if (id !== "#" && root.querySelectorAll(id).length === 1) return id;
  const kind = kindOf(element);
  const siblings = [...(element.parentNode?.children ?? [])];
  const isAlone = !siblings.some((other) => other !== element && other.matches(kind));
  return isAlone ? kind : `${kind}:nth-child(${siblings.indexOf(element) + 1})`;
}
