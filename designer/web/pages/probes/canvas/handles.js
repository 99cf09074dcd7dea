// The handles on a selected node, and the token that a drag of each one means.

import { childrenOf, isInRow } from "./nodes.js";

/** @import {Point} from "./nodes.js" */
/**
 * @typedef {{value: string | number, label: string}} Setting
 * @typedef {object} Handle
 * @property {"width" | "gap" | "padding"} key
 * @property {Point} at
 * @property {"x" | "y"} axis
 * @property {() => (moved: number) => Setting} grab Measures the node, before the drag changes it.
 */

const SPACES = { none: "None", xs: "XS", sm: "S", md: "M", lg: "L", xl: "XL" };
const WIDTH_STEP = 8;
const MAX_GAPS = 6;

/**
 * @param {Record<string, number>} sizes
 * @param {string} title
 * @param {number} from
 * @returns {(moved: number) => Setting}
 */
function snappingToSpace(sizes, title, from) {
  const spaces = Object.entries(SPACES).map(([value, name]) => {
    const size = sizes[value] ?? 0;
    return { value, size, label: `${title} ${name} · ${size}` };
  });
  return (moved) =>
    spaces.reduce((best, one) =>
      Math.abs(one.size - from - moved) < Math.abs(best.size - from - moved) ? one : best,
    );
}

/**
 * @param {Element} element
 * @returns {(moved: number) => Setting}
 */
function snappingToWidth(element) {
  const from = element.getBoundingClientRect().width;
  const parent = element.parentElement ?? element;
  const { paddingLeft, paddingRight } = getComputedStyle(parent);
  const room = parent.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  // An animation tries a style out, and leaves nothing on the element.
  const trial = element.animate({ width: "fit-content", flex: "none" }, { fill: "forwards" });
  const hug = element.getBoundingClientRect().width;
  trial.cancel();
  return (moved) => {
    const width = from + moved;
    if (width > room - WIDTH_STEP) return { value: "fill", label: "Fill" };
    if (Math.abs(width - hug) < WIDTH_STEP) return { value: "hug", label: "Hug" };
    const value = Math.max(Math.round(width / WIDTH_STEP), 2) * WIDTH_STEP;
    return { value, label: `Width ${value}` };
  };
}

/**
 * @param {Element} element
 * @param {boolean} holds
 * @param {Record<string, number>} spaces The theme's, since the app holds only those that it uses.
 * @returns {Handle[]}
 */
export function handlesOf(element, holds, spaces) {
  const rect = element.getBoundingClientRect();
  const way = element.matches(":dir(rtl)") ? -1 : 1;
  /** @type {Handle[]} */
  const handles = [
    {
      key: "width",
      axis: "x",
      at: { x: way > 0 ? rect.right : rect.left, y: rect.top + rect.height / 2 },
      grab() {
        const snap = snappingToWidth(element);
        return (moved) => snap(moved * way);
      },
    },
  ];
  if (!holds) return handles;
  const inset = Number.parseFloat(getComputedStyle(element).paddingBottom);
  handles.push({
    key: "padding",
    axis: "y",
    at: { x: rect.left + rect.width / 2, y: rect.bottom - inset / 2 },
    grab: () => snappingToSpace(spaces, "Padding", inset),
  });
  const children = childrenOf(element).slice(0, MAX_GAPS + 1);
  children.slice(1).forEach((child, index) => {
    const [one, next] = [children[index].getBoundingClientRect(), child.getBoundingClientRect()];
    const beside = isInRow(child) && next.top < one.bottom;
    const style = getComputedStyle(child.parentElement ?? element);
    const gap = Number.parseFloat(beside ? style.columnGap : style.rowGap) || 0;
    const at = beside
      ? { x: way > 0 ? one.right + gap / 2 : one.left - gap / 2, y: one.top + one.height / 2 }
      : { x: rect.left + rect.width / 2, y: next.top - gap / 2 };
    const grab = () => {
      const snap = snappingToSpace(spaces, "Gap", gap);
      return (/** @type {number} */ moved) => snap(beside ? moved * way : moved);
    };
    handles.push({ key: "gap", axis: beside ? "x" : "y", at, grab });
  });
  return handles;
}
