// Finds text that a box cuts off, where nothing tells the reader so and nothing scrolls to it.

import { viewportOwner } from "./overflow.js";
import { elementsOf } from "./sheets.js";
import { ancestorsOf, contentsOf, isCollapsed, isForEyes, renderedParent } from "./tree.js";

const CLIPS = /hidden|clip/;
const DECIDING = /overflow|clamp|display|mask|contain/;
const SLACK_X = 0.5;
// A line's box is taller than its letters, so this share of it may go unseen.
const SLACK_Y = 0.25;
const MAX_TEXTS = 400;

/**
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {{ x: boolean, y: boolean }} Axes
 */

/**
 * The axes along which it cuts its content off with no sign of that.
 * @param {Element} element
 * @returns {Axes}
 */
function silentCuts(element) {
  const style = getComputedStyle(element);
  if (element.matches("input, select, textarea") || style.maskImage !== "none") return { x: false, y: false };
  const contained = style.overflow === "visible" && /paint|strict|content/.test(style.contain);
  // A flex or grid container draws no ellipsis.
  const ellipsis = style.textOverflow !== "clip" && !/flex|grid/.test(style.display);
  // The host makes the frame as tall as the page.
  const isPage = element === viewportOwner(element.ownerDocument);
  return {
    x: (contained || CLIPS.test(style.overflowX)) && !ellipsis,
    y: (contained || CLIPS.test(style.overflowY)) && style.webkitLineClamp === "none" && !isPage,
  };
}

/**
 * The elements that may cut text off at some width, so that a sweep need look at no others.
 * @param {Element[]} elements
 * @param {import("./sheets.js").StyleRule[]} rules
 */
export function possibleClippers(elements, rules) {
  const conditional = rules.filter((rule) => rule.conditions.length && DECIDING.test(rule.style.cssText));
  const changing = new Set(conditional.flatMap(elementsOf));
  const hiding = new Set(rules.filter((rule) => CLIPS.test(rule.style.cssText)).flatMap(elementsOf));
  return elements.filter((element) => {
    if (!element.textContent?.trim() && !element.shadowRoot && !element.querySelector("slot")) return false;
    if (changing.has(element) && hiding.has(element)) return true;
    if (getComputedStyle(element).overflow === "visible" && !hiding.has(element) && !isContained(element))
      return false;
    const cuts = silentCuts(element);
    return (cuts.x || cuts.y) && !isScreenReaderBox(element);
  });
}

/** @param {Element} element */
function isContained(element) {
  return getComputedStyle(element).contain !== "none";
}

/** @param {Element} element */
function isScreenReaderBox(element) {
  const style = getComputedStyle(element);
  return style.width === "1px" && style.height === "1px";
}

/**
 * @param {Element} element
 * @returns {Box}
 */
function paddingBox(element) {
  const page = element.ownerDocument;
  if (element === viewportOwner(page)) {
    return { left: 0, right: page.defaultView?.innerWidth ?? 0, top: -Infinity, bottom: Infinity };
  }
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const border = (/** @type {string} */ side) =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
  return {
    left: box.left + border("left"),
    right: box.right - border("right"),
    top: box.top + border("top"),
    bottom: box.bottom - border("bottom"),
  };
}

/**
 * The ancestors of a text, up to the clipper, that hold it in. Null where it is positioned past the clipper.
 * @param {Text} text
 * @param {Element} clipper
 */
function holdersWithin(text, clipper) {
  const holders = [];
  let position = "static";
  for (const ancestor of ancestorsOf(text)) {
    const style = getComputedStyle(ancestor);
    const anchors = style.transform !== "none" || (position === "absolute" && style.position !== "static");
    const holds = !/absolute|fixed/.test(position) || anchors;
    if (ancestor === clipper) return holds ? holders : null;
    if (holds) {
      holders.push(ancestor);
      position = style.position;
    }
  }
  return null;
}

/**
 * Whether it was put out of sight on purpose, as a carousel's slides and a closed drawer are.
 * @param {Element} holder
 * @param {Box} window
 */
function isParked(holder, window) {
  const style = getComputedStyle(holder);
  const box = holder.getBoundingClientRect();
  const isBeside = box.left >= window.right - 1 || box.right <= window.left + 1;
  const isAway = isBeside || box.top >= window.bottom - 1 || box.bottom <= window.top + 1;
  const isMoved =
    style.transform !== "none" || style.translate !== "none" || /absolute|fixed/.test(style.position);
  const isSlide = isBeside && box.width >= (window.right - window.left) * 0.8;
  return isSlide || (isMoved && isAway) || style.animationIterationCount === "infinite";
}

/**
 * @param {Text} text
 * @param {Element} clipper
 * @param {Box} window
 * @param {Axes} cuts
 */
function isCut(text, clipper, window, cuts) {
  /**
   * @param {Box} box
   * @param {number} slack
   */
  const leaves = (box, slack) =>
    (cuts.x && (box.right > window.right + SLACK_X || box.left < window.left - SLACK_X)) ||
    (cuts.y && (box.bottom > window.bottom + slack || box.top < window.top - slack));
  const range = text.ownerDocument.createRange();
  range.setStart(text, text.data.length - text.data.trimStart().length);
  range.setEnd(text, text.data.trimEnd().length);
  const lines = [...range.getClientRects()].filter(
    (line) => line.width && leaves(line, line.height * SLACK_Y),
  );
  // A large indent hides a label behind an icon.
  if (!lines.length || lines[0].right < window.left - 500 || !isForEyes(renderedParent(text))) return false;
  const holders = holdersWithin(text, clipper);
  if (!holders || holders.some((holder) => isParked(holder, window))) return false;
  // What an inner box has already cut, or scrolled away, is that box's affair.
  const inner = holders.filter((holder) => getComputedStyle(holder).overflow !== "visible").map(paddingBox);
  return lines.some((line) => {
    const boxes = [line, ...inner];
    const [left, top] = [Math.max(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.top))];
    const [right, bottom] = [
      Math.min(...boxes.map((box) => box.right)),
      Math.min(...boxes.map((box) => box.bottom)),
    ];
    return left < right && top < bottom && leaves({ left, right, top, bottom }, line.height * SLACK_Y);
  });
}

/**
 * A "Show more" button tells the reader that there is more.
 * @param {Element} clipper
 */
function canBeOpened(clipper) {
  const control = "[aria-expanded=false]";
  const root = /** @type {Document | ShadowRoot} */ (clipper.getRootNode());
  const named = clipper.id && root.querySelector(`${control}[aria-controls~="${CSS.escape(clipper.id)}"]`);
  return !!named || !!clipper.nextElementSibling?.matches(control);
}

/**
 * The first text that the element cuts off at the present width.
 * @param {Element} clipper
 */
export function findCutText(clipper) {
  const isRoot = clipper.localName === "html" || clipper.localName === "body";
  const fits = clipper.scrollWidth <= clipper.clientWidth && clipper.scrollHeight <= clipper.clientHeight;
  // A drawing has no scroll size, and the root's is not that of its box.
  if (fits && clipper.localName !== "svg" && !isRoot) return undefined;
  const page = clipper.ownerDocument.scrollingElement;
  if (fits && isRoot && page && page.scrollWidth <= page.clientWidth) return undefined;
  const cuts = silentCuts(clipper);
  if (!(cuts.x || cuts.y) || (!isRoot && isCollapsed(clipper)) || canBeOpened(clipper)) return undefined;
  const window = paddingBox(clipper);
  const { texts } = contentsOf(clipper);
  // In a long list, whatever runs over shows at its ends.
  const ends =
    texts.length > MAX_TEXTS ? [...texts.slice(0, MAX_TEXTS / 2), ...texts.slice(-MAX_TEXTS / 2)] : texts;
  return ends.find((text) => isCut(text, clipper, window, cuts));
}
