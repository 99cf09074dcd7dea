// Sums up a layout. Between two widths with the same signature, every box grows evenly with the page.
// There a fault that is at neither end, or at both, is the same at all widths between them.
// That holds for ordinary CSS but not for all, so it serves only the shipped templates and huge pages.

import { subjectsOf } from "./sheets.js";

const LENGTH = /(\d*\.?\d+)(px|r?em)\b/g;
const ROOT_EM = 16;
// Conditions that turn on the width in a way that no length of theirs gives away.
const OPAQUE_CONDITION = /aspect-ratio|orientation|calc\(|\d(?!px|r?em|dppx|dpi|x\b)[a-z]/;
// Lengths that step or swing as the page widens.
const ERRATIC_VALUE = /\b(?:round|mod|rem|abs|sign|sin|cos|tan|if|anchor)\(/;
const REARRANGES = /auto-fi|flex-(?:wrap|flow): [a-z -]*\bwrap|\bcolumn(?:s|-width):|grid[a-z-]*: [^;]*var\(/;

/**
 * @param {Subject["view"]} view
 * @param {Element[]} elements
 * @param {{ rules: import("./sheets.js").StyleRule[], media: Set<string> }} sheets
 * @returns {(() => string) | undefined} Gives the present signature; nothing for a page whose CSS rules that out.
 */
export function signatureReader(view, elements, { rules, media }) {
  const inline = elements.filter((element) => element.hasAttribute("style"));
  const included = new Set(elements);
  const texts = rules.map((rule) => rule.style.cssText);
  /** @param {RegExp} pattern */
  const declaring = (pattern) => [
    ...new Set([
      ...rules
        .filter((_, at) => pattern.test(texts[at]))
        .flatMap(subjectsOf)
        .filter((element) => included.has(element)),
      ...inline.filter((element) => pattern.test(element.getAttribute("style") ?? "")),
    ]),
  ];
  const conditions = [...new Set([...media, ...rules.flatMap((rule) => rule.conditions)])];
  const sized = conditions.filter((condition) => /width|size|height|aspect|orientation/.test(condition));
  const isOpaque = sized.some((condition) => OPAQUE_CONDITION.test(condition));
  // A shadow root's :host and ::slotted rules cannot be traced to their elements.
  const isUntraced = elements.some((element) => element.shadowRoot || element.localName === "picture");
  if (
    isOpaque ||
    isUntraced ||
    declaring(ERRATIC_VALUE).length ||
    declaring(/container[^;]*[ :]size/).length
  ) {
    return undefined;
  }
  const lengths = sized.flatMap((condition) => [...condition.matchAll(LENGTH)]);
  const containers = declaring(/\bcontainer(?:-type)?:/);
  const floats = declaring(/\bfloat:/).flatMap((element) => element.parentElement ?? []);
  const arrangers = [...new Set([...declaring(REARRANGES), ...floats])];
  /**
   * @param {number} width
   * @param {number} em
   */
  const sides = (width, em) =>
    lengths.map(([, size, unit]) => {
      const scales = unit === "px" ? [1] : [ROOT_EM, em];
      return scales.map((scale) => Math.sign(Math.round((width - Number(size) * scale) * 50)));
    });
  return () => {
    const rem = Number.parseFloat(getComputedStyle(view.document.documentElement).fontSize);
    const contained = containers.map((container) => {
      const style = getComputedStyle(container);
      const edges = [style.paddingLeft, style.paddingRight, style.borderLeftWidth, style.borderRightWidth];
      const width = edges.reduce(
        (rest, edge) => rest - Number.parseFloat(edge),
        container.getBoundingClientRect().width,
      );
      return [sides(width, rem), sides(width, Number.parseFloat(style.fontSize))];
    });
    return [sides(view.innerWidth, ROOT_EM), contained, arrangers.map(arrangementOf)].join("|");
  };
}

/**
 * How many columns it has, and which of its children start a line.
 * @param {Element} element
 */
function arrangementOf(element) {
  const style = getComputedStyle(element);
  const boxes = [...element.children].map((child) => child.getBoundingClientRect());
  const steps = boxes
    .slice(1)
    .map((box, at) => Math.sign(box.left - boxes[at].left) + (box.top >= boxes[at].bottom ? "v" : ""));
  const columns =
    style.columnWidth === "auto" ? style.gridTemplateColumns.split(" ").length : element.clientWidth;
  return `${columns}${steps.join("")}`;
}
