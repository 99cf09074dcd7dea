// Where something that is dragged would land.

import { addressOf, childrenOf, copiesOf, distance, isInRow, isWithin, nodeAt, parentOf } from "./nodes.js";

/** @import {Nodes, Point} from "./nodes.js" */
/**
 * @typedef {object} Dragged
 * @property {string} label
 * @property {string[]} moved The nodes that are being moved, if it is a move.
 * @property {Record<string, string>} barred The nodes that it cannot go into, each with the reason.
 * @property {string[]} onto The components that it can be dropped on.
 * @typedef {object} Target
 * @property {{parent: string, index: number}} [slot]
 * @property {string} [onto]
 * @property {DOMRect} [holder]
 * @property {DOMRect} [line]
 * @property {string} [reason] Why it cannot land here.
 */

// This near to a container's edge, the pointer means beside it and not in it.
const EDGE = 6;
// The share of a node, at each end, that means beside it and not on it.
const RIM = 0.25;

/**
 * @param {Element} element
 * @param {Point} point
 * @param {number} most
 */
function isAtEdge(element, { x, y }, most) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [at, start, end] = isInRow(element) ? [x, left, right] : [y, top, bottom];
  return Math.min(at - start, end - at) < Math.min(most, (end - start) * RIM);
}

/**
 * @param {Element} holder
 * @param {Element[]} children
 * @param {Point} point
 * @returns {{child: Element, after: boolean, line: DOMRect}}
 */
function besideNearest(holder, children, point) {
  const distances = children.map((child) => distance(child.getBoundingClientRect(), point));
  const nearest = children[distances.indexOf(Math.min(...distances))];
  const [inRow, near] = [isInRow(nearest), nearest.getBoundingClientRect()];
  const flipped = inRow && holder.matches(":dir(rtl)");
  const beyond = inRow ? point.x > near.left + near.width / 2 : point.y > near.top + near.height / 2;
  const after = beyond !== flipped;
  // Nothing can come between the copies of a repeated node.
  const copies = children.filter((child) => addressOf(child) === addressOf(nearest));
  const child = copies[after ? copies.length - 1 : 0];
  const rect = child.getBoundingClientRect();
  const style = getComputedStyle(child.parentElement ?? holder);
  const half = (Number.parseFloat(inRow ? style.columnGap : style.rowGap) || 0) / 2;
  if (inRow) {
    const x = beyond ? rect.right + half : rect.left - half;
    return { child, after, line: new DOMRect(x, rect.top, 0, rect.height) };
  }
  const outer = holder.getBoundingClientRect();
  const inset = Number.parseFloat(getComputedStyle(holder).paddingLeft);
  const y = beyond ? rect.bottom + half : rect.top - half;
  return { child, after, line: new DOMRect(outer.left + inset, y, outer.width - 2 * inset, 0) };
}

/**
 * @param {Element} element
 * @param {number | null} count
 * @param {Point} point
 * @returns {Target}
 */
function within(element, count, point) {
  const [parent, holder] = [addressOf(element), element.getBoundingClientRect()];
  // A view that is one text gets a stack around it.
  const children = count === null ? [element] : childrenOf(element);
  if (!children.length) return { slot: { parent, index: count ?? 0 }, holder };
  const { child, after, line } = besideNearest(element, children, point);
  const index = (Number(addressOf(child).split(".").at(-1)) || 0) + Number(after);
  return { slot: { parent, index }, holder, line };
}

/**
 * @param {Document} page
 * @param {Nodes} nodes
 * @param {Dragged} dragged
 * @param {Point} point
 * @returns {Target}
 */
export function targetAt(page, nodes, { moved, barred, onto }, point) {
  const views = Object.keys(nodes).filter((address) => !address.includes("."));
  const hit = nodeAt(page, point) ?? views.flatMap((view) => copiesOf(page, view))[0];
  let reason = "";
  /** @type {Element | undefined} */
  let element = hit;
  for (; element; element = parentOf(element)) {
    const [address, parent] = [addressOf(element), parentOf(element)];
    const node = nodes[address];
    if (!node || moved.some((outer) => isWithin(address, outer)) || !element.checkVisibility()) continue;
    if (element === hit && onto.includes(node.type) && !isAtEdge(element, point, Infinity))
      return { onto: address, holder: element.getBoundingClientRect() };
    if (node.count === null && parent) continue;
    if (address in barred) {
      reason ||= barred[address];
      continue;
    }
    const outer = parent && !(addressOf(parent) in barred) && nodes[addressOf(parent)];
    if (outer && outer.count !== null && outer.type !== "tabs" && isAtEdge(element, point, EDGE)) continue;
    return within(element, node.count, point);
  }
  return { reason };
}
