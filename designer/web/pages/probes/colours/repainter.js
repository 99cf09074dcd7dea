// Brings what only pixels can judge into view, and repaints its letters for three pictures.

import { common, hasRoom, holds } from "./areas.js";
import { rgba } from "./css_colour.js";
import { force, lineageOf } from "./states.js";
import { inkOf, isDrawnText, sizeOf } from "./text.js";

const MARK = "data-designer-ink";
const PAINT_MODE = "data-designer-paint-mode";
const PAINT_MODES = /** @type {const} */ (["bare", "inked", "inverse"]);
// Thick enough that every letter has pixels which are wholly its own colour.
const STROKE = 3;

/** @typedef {"bare" | "inked" | "inverse"} PaintMode */

/**
 * @param {PaintedBox} box
 * @param {PaintMode} mode
 */
function declarationsFor(box, mode) {
  const { colour } = inkOf(box);
  const [red, green, blue] = colour ?? [0, 255, 0];
  const inverse = [red, green, blue].map((part) => (part < 128 ? 255 : 0));
  const own = colour ? `rgb(${red} ${green} ${blue})` : "";
  const paint = { bare: "transparent", inked: own, inverse: `rgb(${inverse.join(" ")})` }[mode];
  if (isDrawnText(box)) {
    const hollow = box.style.fill === "none";
    // An outline round filled letters is part of what they are seen against.
    if (mode === "bare") return [hollow ? "stroke: none" : "fill: transparent"];
    const ink = paint || box.style.fill;
    const line = [`stroke-width: ${STROKE}px`, "vector-effect: non-scaling-stroke", "stroke-dasharray: none"];
    return [`fill: ${ink}`, `stroke: ${ink}`, "fill-opacity: 1", "stroke-opacity: 1", ...line];
  }
  const hollow = box.style.webkitTextFillColor === "rgba(0, 0, 0, 0)";
  const fill = [`-webkit-text-fill-color: ${paint || "transparent"}`, "text-decoration-color: transparent"];
  if (mode === "bare") return hollow ? [...fill, "-webkit-text-stroke-width: 0"] : fill;
  return [...fill, `-webkit-text-stroke: ${STROKE / Math.min(box.scale, 1)}px ${paint || "transparent"}`];
}

/** @param {PaintedBox} box */
function scrollersOf(box) {
  const scrollers = [];
  for (let at = box.inner.scroller; at; at = at.outer.scroller) scrollers.push(at.element);
  return scrollers;
}

/** @param {Element} element */
function topmostAtCentre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return /** @type {Document} */ (element.getRootNode()).elementFromPoint(x + width / 2, y + height / 2);
}

/**
 * Whether a wider, opaque box such as a toast lies on it. Its edge is then not seen against that.
 * @param {Element} element
 */
function isUnderOpaqueBox(element) {
  const hit = topmostAtCentre(element);
  if (!hit || element.contains(hit)) return false;
  const [lineage, { width }] = [lineageOf(element), element.getBoundingClientRect()];
  return lineageOf(hit).some((one) => {
    const style = getComputedStyle(one);
    const isOpaque = rgba(style.backgroundColor)?.[3] === 1 && style.opacity === "1";
    return isOpaque && !lineage.includes(one) && one.getBoundingClientRect().width > width;
  });
}

/**
 * Squares about a letter wide, for text whose letters cannot be found one by one.
 * @param {Area} area
 * @param {number} size
 */
function tilesOf(area, size) {
  const tiles = [];
  const tall = area.bottom - area.top < size * 4 ? area.bottom - area.top : size * 1.5;
  for (let top = area.top; top < area.bottom - 2; top += tall) {
    for (let left = area.left; left < area.right - 2; left += size) {
      tiles.push(common(area, { left, top, right: left + size, bottom: top + tall }));
    }
  }
  return tiles;
}

export class Repainter {
  /** @type {Map<Element, [number, number]>} */
  scrolled = new Map();
  /** @type {[Element, ScrollToOptions][]} Where things were before a focus moved them. */
  beforeFocus = [];
  /** @type {Forcing} */
  forcing = { state: "", triggers: [] };
  /** @type {Element[]} */
  marked = [];
  /** @type {Map<string, number>} A number for each way of repainting that the sheet has rules for. */
  styles = new Map();

  /** @param {import("./survey.js").Survey} survey */
  constructor(survey) {
    this.survey = survey;
    this.waiting = survey.needPictures;
    this.sheet = new /** @type {typeof globalThis} */ (/** @type {unknown} */ (survey.view)).CSSStyleSheet();
    // What is important in a layer wins over what is important in the app's own rules.
    this.sheet.replaceSync(`@layer {
      * { caret-color: transparent !important }
      [${MARK}~="source"][${PAINT_MODE}="bare"] { background: none !important }
    }`);
    for (const root of survey.roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.sheet];
  }

  close() {
    this.clear();
    for (const root of this.survey.roots) {
      root.adoptedStyleSheets = [...root.adoptedStyleSheets].filter((sheet) => sheet !== this.sheet);
    }
    for (const [element, [left, top]] of this.scrolled) element.scrollTo({ left, top, behavior: "instant" });
  }

  clear() {
    for (const element of this.marked.splice(0)) {
      for (const name of [MARK, PAINT_MODE]) element.removeAttribute(name);
    }
    force(this.forcing, false);
    for (const [element, place] of this.beforeFocus.splice(0)) element.scrollTo(place);
  }

  /**
   * A real focus scrolls even a box that hides its overflow, and keeps clear of its scroll padding.
   * @param {Element} element
   */
  scrollAsFocusDoes(element) {
    this.beforeFocus = lineageOf(element).map((box) => [
      box,
      { left: box.scrollLeft, top: box.scrollTop, behavior: "instant" },
    ]);
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }

  /**
   * @param {Unmeasured} unmeasured
   * @param {number} offset
   * @returns {Area}
   */
  placeOf({ subject: { node, box, rect } }, offset) {
    if (node) return this.survey.letterAt(node, offset);
    const now = box.element.getBoundingClientRect();
    const then = (box.part ? /** @type {PaintedBox} */ (box.parent) : box).rect;
    const [x, y] = [now.left - then.left, now.top - then.top];
    return { left: rect.left + x, top: rect.top + y, right: rect.right + x, bottom: rect.bottom + y };
  }

  /** @param {Element} [scroller] Without one, the frame. */
  portOf(scroller) {
    const { innerWidth: right, innerHeight: bottom } = this.survey.view;
    return scroller?.getBoundingClientRect() ?? { left: 0, top: 0, right, bottom };
  }

  /** @param {Unmeasured} unmeasured */
  reveal(unmeasured) {
    for (const scroller of [...scrollersOf(unmeasured.subject.box), undefined]) {
      const [place, port] = [this.placeOf(unmeasured, unmeasured.todo[0]), this.portOf(scroller)];
      const element = scroller ?? this.survey.view.document.scrollingElement;
      if (!element || holds(port, place)) continue;
      if (!this.scrolled.has(element)) this.scrolled.set(element, [element.scrollLeft, element.scrollTop]);
      /** @type {(start: "left" | "top", end: "right" | "bottom") => number} Clear of a sticky header. */
      const step = (start, end) => {
        const inside = place[start] >= port[start] && place[end] <= port[end];
        const spare = Math.max(port[end] - port[start] - (place[end] - place[start]), 0);
        return inside ? 0 : place[start] - port[start] - spare / 4;
      };
      element.scrollBy({ left: step("left", "right"), top: step("top", "bottom"), behavior: "instant" });
    }
  }

  /** Sets up the next pictures, and tells where in them each reading is. */
  stage() {
    this.clear();
    this.waiting = this.waiting.filter(({ todo, subject }) => todo.length && subject.box.element.isConnected);
    const [first] = this.waiting;
    if (!first) return [];
    this.forcing = first.forcing;
    force(this.forcing, true);
    this.survey.settle();
    if (first.subject.what === "ring") this.scrollAsFocusDoes(first.subject.box.element);
    this.reveal(first);
    // Letters of a pseudo-element are looked for all over its host, so nothing else there may change.
    const company = this.waiting.filter(
      ({ forcing, subject }) => forcing === first.forcing && subject.box.part === first.subject.box.part,
    );
    const staged = company.flatMap((unmeasured) => {
      const places = this.take(unmeasured, unmeasured === first);
      return places.length || unmeasured === first ? [{ unmeasured, places }] : [];
    });
    this.dress(staged.map(({ unmeasured }) => unmeasured.subject).filter(({ text }) => text));
    return staged.map(({ unmeasured, places }) => ({
      reading: unmeasured.reading,
      frameBottom: this.survey.view.innerHeight,
      tiled: !unmeasured.subject.node,
      places: places.map(({ left, top, right, bottom }) => [left, top, right, bottom].map(Math.round)),
    }));
  }

  /**
   * The places of a reading's letters that are in view, which are then done with.
   * @param {Unmeasured} unmeasured
   * @param {boolean} isFirst It was scrolled to, so what does not show of it now never will.
   */
  take(unmeasured, isFirst) {
    const { box, node, text, what } = unmeasured.subject;
    if (what === "ring" && !isFirst && !box.element.contains(topmostAtCentre(box.element))) return [];
    if (!text && what !== "mark" && isUnderOpaqueBox(box.element)) {
      if (isFirst) unmeasured.todo = [];
      return [];
    }
    const port = scrollersOf(box).reduce((seen, one) => common(seen, this.portOf(one)), this.portOf());
    if (node) this.survey.range.selectNodeContents(node);
    const whole = node ? this.survey.range.getBoundingClientRect() : this.placeOf(unmeasured, 0);
    if (!isFirst && !hasRoom(common(whole, port))) return [];
    /** @type {Area[]} */
    const places = [];
    unmeasured.todo = unmeasured.todo.filter((offset, index) => {
      const place = this.placeOf(unmeasured, offset);
      if (!holds(port, place) && !(isFirst && !index)) return true;
      places.push(common(place, port));
      return false;
    });
    const shown = places.filter((place) => hasRoom(place, 1));
    return node || !text ? shown : shown.flatMap((place) => tilesOf(place, Math.max(sizeOf(box), 8)));
  }

  /** @param {Specimen[]} subjects */
  dress(subjects) {
    const layer = /** @type {CSSGroupingRule} */ (this.sheet.cssRules[0]);
    const rules = [];
    /** @type {[Element, string][]} */
    const marks = [];
    for (const { box } of subjects) {
      const bodies = PAINT_MODES.map((mode) => [...declarationsFor(box, mode), ""].join(" !important;"));
      const key = box.part + bodies.join();
      if (!this.styles.has(key)) {
        const mark = `[${MARK}~="${this.styles.size}"]`;
        for (const [index, mode] of PAINT_MODES.entries()) {
          rules.push(`${mark}[${PAINT_MODE}="${mode}"]${box.part} { ${bodies[index]} }`);
        }
        this.styles.set(key, this.styles.size);
      }
      marks.push([box.element, String(this.styles.get(key))]);
      if (box.inkedBy) marks.push([box.inkedBy, "source"]);
    }
    for (const rule of rules) layer.insertRule(rule);
    for (const [element, mark] of marks) {
      element.setAttribute(MARK, `${element.getAttribute(MARK) ?? ""} ${mark}`);
      this.marked.push(element);
    }
  }

  /** @param {PaintMode} mode */
  repaint(mode) {
    for (const element of this.marked) element.setAttribute(PAINT_MODE, mode);
    this.survey.settle();
  }
}
