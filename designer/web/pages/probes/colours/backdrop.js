// Proves, where it can, that all behind a place is flat colour. Anything less is left to pixels.

import { common, grown, hasRoom, holds, scrolledInto } from "./areas.js";
import { descendsFrom, isOutOfTheWay, missesPattern, missesShape } from "./clearance.js";
import { rgba, shadowsIn } from "./css_colour.js";

const REPLACED = new Set(["img", "canvas", "video", "iframe", "object", "embed", "progress", "meter"]);
export const SHAPES = new Set(["path", "rect", "circle", "ellipse", "polygon", "polyline", "line"]);
const DRAWN = new Set([...REPLACED, "image", "use"]);
// A line this thin is never all that is behind a letter.
const HAIRLINE = 2;
const BAND = 64;

/** @typedef {{ box: PaintedBox, rect: Area }} Painter */

/**
 * @param {PaintedBox} box
 * @returns {Area | undefined} All that a box may paint on, apart from its text.
 */
function reachOf(box) {
  const { style, element, part, rect } = box;
  if (!box.visible) return;
  if (SHAPES.has(element.localName)) {
    const stroke = style.stroke === "none" ? 0 : Number.parseFloat(style.strokeWidth);
    return style.fill !== "none" || stroke > HAIRLINE ? grown(rect, stroke / 2) : undefined;
  }
  // A pseudo-element in the flow has room of its own.
  if (part && style.position === "static" && !style.margin.includes("-") && style.gridRowStart === "auto")
    return;
  const shadows = style.boxShadow === "none" ? [] : shadowsIn(style.boxShadow);
  const reach = Math.max(0, ...shadows.map((shadow) => (shadow.inset ? 0 : shadow.reach)));
  const drawn = part ? style.content.includes("url(") : DRAWN.has(element.localName);
  if (reach || drawn || box.fill[3] || box.patterned) return grown(rect, reach);
  const widths = style.borderWidth;
  const thick =
    widths !== "0px" && widths.split(" ").some((width) => Number.parseFloat(width) > 4 * HAIRLINE);
  return thick ? rect : undefined;
}

/**
 * The colour that shows through a page with no background, unless the engine gives the frame one of its own.
 * @param {Window} view
 */
function canvasBehind(view) {
  const root = view.document.documentElement;
  const declared = view.getComputedStyle(root).colorScheme;
  const meta = root.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "";
  const offered = declared === "normal" ? meta : declared;
  const prefersDark = view.matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = offered.includes("dark") && (prefersDark || !offered.includes("light"));
  const frame = getComputedStyle(/** @type {Element} */ (view.frameElement));
  const colour = rgba(getComputedStyle(document.documentElement).backgroundColor);
  const seeThrough = dark === (frame.colorScheme === "dark") && frame.backgroundColor === "rgba(0, 0, 0, 0)";
  return seeThrough && colour?.[3] === 1 ? colour : undefined;
}

export class Backdrops {
  /** @type {Map<number, Painter[]>} By the bands of the page that they reach into. */
  bands = new Map();

  /**
   * @param {Window} view
   * @param {PaintedBox[]} boxes
   * @param {(box: PaintedBox) => string[]} namesOfFill
   * @param {Backdrops} [rest] The page at rest, when these boxes are a part of it in another state.
   */
  constructor(view, boxes, namesOfFill, rest) {
    this.namesOfFill = namesOfFill;
    this.rest = rest;
    /** @type {Rgba | undefined} */
    this.canvas = rest ? rest.canvas : canvasBehind(view);
    this.own = new Set(rest ? boxes.map((box) => box.element) : []);
    for (const box of boxes) {
      const reach = reachOf(box);
      const rect = reach && common(reach, box.outer.clip);
      if (!rect || !hasRoom(rect, HAIRLINE)) continue;
      for (const band of bandsOf(rect)) {
        if (!this.bands.get(band)?.push({ box, rect })) this.bands.set(band, [{ box, rect }]);
      }
    }
  }

  /**
   * Whether anything but a box and its ancestors paints on a place in it.
   * @param {PaintedBox} box
   * @param {Area} rect
   * @param {Set<Element>} [changed] Elements whose boxes here are out of date.
   * @param {PaintedBox} [but] A box that is left out, with all that is in it.
   * @returns {boolean}
   */
  isShared(box, rect, changed, but) {
    const { scroller, port } = box.inner;
    const shown = scroller ? scrolledInto(rect, port) : rect;
    for (const band of new Set([...bandsOf(rect), ...bandsOf(shown)])) {
      for (const painter of this.bands.get(band) ?? []) {
        const together = painter.box.outer.scroller?.element === scroller?.element;
        const there = together ? painter.rect : common(painter.rect, painter.box.outer.port);
        if (!hasRoom(common(there, together ? rect : shown), 1) || changed?.has(painter.box.element))
          continue;
        if (descendsFrom(box, painter.box) || (but && descendsFrom(painter.box, but))) continue;
        if (!isOutOfTheWay(painter.box, box, rect) && !missesShape(painter.box, rect)) return true;
      }
    }
    return !!this.rest?.isShared(box, rect, this.own, but);
  }

  /**
   * @param {PaintedBox} box
   * @param {Area} place
   * @returns {Layer[] | null} The fills behind a place in a box, from its own to the first that hides the rest.
   */
  layers(box, place) {
    if (box.altered) return null;
    const layers = [];
    let rect = place;
    /** @type {PaintedBox | undefined} */
    let under = box;
    for (; under; under = under.parent) {
      const { fill, opacity, parent } = under;
      if (under.inner.scroller === under) rect = scrolledInto(rect, under.rect);
      // The background of the root, or else of the body, covers the page.
      const isPage = !parent || (under.element.localName === "body" && !parent.fill[3] && !parent.patterned);
      const patterned = under.patterned && (isPage || !missesPattern(under, rect));
      const behind = (fill[3] || patterned) && (isPage || hasRoom(common(under.rect, rect)));
      if (isPage && opacity < 1) return null;
      if (behind && (patterned || !(isPage || holds(under.rect, rect)))) return null;
      if (behind) layers.push({ colour: fill, names: this.namesOfFill(under), opacity });
      else if (opacity < 1) layers.push({ colour: [0, 0, 0, 0], names: [], opacity });
      if (behind && fill[3] === 1 && under.totalOpacity === 1) return layers;
    }
    return this.canvas ? [...layers, { colour: this.canvas, names: [], opacity: 1 }] : null;
  }
}

/** @param {Area} rect */
function bandsOf(rect) {
  // A place so far off that a loop would never get there shares a band with its like.
  const [first, last] = [rect.top, rect.bottom].map((y) =>
    Math.floor(Math.min(Math.max(y, -1e5), 1e6) / BAND),
  );
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
