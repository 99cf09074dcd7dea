// The page as a tree of boxes, each with what decides how it is painted.

import { renderedChildren } from "../lib/tree.js";
import { common, EVERYWHERE } from "./areas.js";
import { NO_COLOUR, rgba, shadowsIn } from "./css_colour.js";

const UNPAINTED = new Set([
  "head",
  "script",
  "style",
  "defs",
  "symbol",
  "mask",
  "clipPath",
  "pattern",
  "marker",
]);
const CLOSED = new Set(["textarea", "option", "canvas", "video", "audio", "iframe", "progress", "meter"]);
const PARTS = ["::before", "::after", "::marker", "::first-letter", "::first-line"];
// An inset shadow that reaches no further is a border.
const EDGE = 4;

/** @type {Map<string, number>} */
const kins = new Map();

/** @param {{ element: Element, part: string }} box */
export function likeness({ element, part }) {
  return `${element.localName}.${element.getAttribute("class")}${part}`;
}

/** @param {string} lineage */
function kinOf(lineage) {
  if (!kins.has(lineage)) kins.set(lineage, kins.size);
  return /** @type {number} */ (kins.get(lineage));
}

/** @param {Element} element */
function contentsOf(element) {
  if (element.localName === "details" && !element.hasAttribute("open")) {
    return element.querySelectorAll(":scope > summary");
  }
  return CLOSED.has(element.localName) ? [] : renderedChildren(element);
}

/** @param {CSSStyleDeclaration} style */
function isAltering(style) {
  const effects = [style.filter, style.maskImage, style.clipPath];
  const behind = style.zIndex.startsWith("-");
  return behind || style.mixBlendMode !== "normal" || effects.some((effect) => effect !== "none");
}

/**
 * @param {PaintedBox} box
 * @returns {Clipping}
 */
function clippingInside(box) {
  const { style, rect, outer } = box;
  const contained = /paint|strict|content/.test(style.contain);
  if (style.overflow === "visible" && !contained) return outer;
  if (/^(inline|contents|table-row)/.test(style.display) && !/^inline-|^svg$/.test(style.display)) {
    if (box.element.localName !== "svg") return outer;
  }
  const [across, down] = [style.overflowX, style.overflowY].map((overflow) => {
    if (overflow === "auto" || overflow === "scroll") return "scrolls";
    return overflow !== "visible" || contained ? "clips" : "";
  });
  /** @type {(kinds: string[]) => Area} */
  const bounds = (kinds) => ({
    ...EVERYWHERE,
    ...(kinds.includes(across) && { left: rect.left, right: rect.right }),
    ...(kinds.includes(down) && { top: rect.top, bottom: rect.bottom }),
  });
  const port = common(outer.port, bounds(["clips", "scrolls"]));
  const clip = common(outer.clip, bounds(["clips", "scrolls"]));
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = box.element;
  const moves = {
    ...(across === "scrolls" && scrollWidth > clientWidth && { left: -1e9, right: 1e9 }),
    ...(down === "scrolls" && scrollHeight > clientHeight && { top: -1e9, bottom: 1e9 }),
  };
  const scrolls = Object.keys(moves).length && clip.right - clip.left > 2 && clip.bottom - clip.top > 2;
  return scrolls ? { clip: { ...clip, ...moves }, port, scroller: box } : { ...outer, clip, port };
}

/**
 * A pseudo-element gives no rectangle, but a positioned one tells its place.
 * @param {PaintedBox} host
 * @param {CSSStyleDeclaration} style
 * @returns {Area}
 */
function placeOfPart(host, style) {
  if (style.position === "fixed") return host.forFixed.clip;
  if (style.position !== "absolute") return host.rect;
  let holder = host;
  while (holder.parent && holder.forAbsolute === holder.parent.forAbsolute) holder = holder.parent;
  if (style.transform !== "none" || style.translate !== "none" || style.scale !== "none") return holder.rect;
  const [left, top, right, bottom] = [style.left, style.top, style.right, style.bottom].map(
    Number.parseFloat,
  );
  const { rect } = holder;
  const place = {
    left: rect.left + left,
    top: rect.top + top,
    right: rect.right - right,
    bottom: rect.bottom - bottom,
  };
  return holder.parent && !Number.isNaN(left + top + right + bottom) ? place : rect;
}

export class BoxTree {
  /** @type {Map<Element, PaintedBox>} As they are at rest. */
  boxes = new Map();

  /**
   * @param {Window} view
   * @param {import("./sheets.js").Sheets} sheets
   * @param {import("./exempt.js").Exemptions} exemptions
   */
  constructor(view, sheets, exemptions) {
    this.view = view;
    this.exemptions = exemptions;
    this.hosts = PARTS.map((part) => /** @type {const} */ ([part, sheets.hostsOf(part)]));
    const { documentElement: root, scrollingElement, body } = view.document;
    const { scrollWidth, scrollHeight } = scrollingElement ?? root;
    const mirrored = view.getComputedStyle(body ?? root).direction === "rtl";
    const left = (mirrored ? view.innerWidth - scrollWidth : 0) - view.scrollX;
    const clip = { left, top: -view.scrollY, right: left + scrollWidth, bottom: scrollHeight - view.scrollY };
    /** @type {Clipping} */
    this.page = { clip, port: clip };
    const screen = { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };
    /** @type {Clipping} */
    this.screen = { clip: screen, port: screen };
    this.root = this.grow(root, undefined, this.boxes);
  }

  /**
   * @param {Element} element
   * @param {PaintedBox | undefined} parent
   * @param {Map<Element, PaintedBox>} [index]
   */
  grow(element, parent, index) {
    const box = UNPAINTED.has(element.localName) ? undefined : this.describe(element, "", parent);
    if (!box || box.style.contentVisibility === "hidden") return box;
    index?.set(element, box);
    for (const [part, hosts] of this.hosts) {
      const inner = hosts.has(element) && this.describe(element, part, box);
      if (inner) box.children.push(inner);
    }
    for (const node of contentsOf(element)) {
      if (node.nodeType === Node.TEXT_NODE) box.texts.push(/** @type {Text} */ (node));
      const inner =
        node.nodeType === Node.ELEMENT_NODE && this.grow(/** @type {Element} */ (node), box, index);
      if (inner) box.children.push(inner);
    }
    return box;
  }

  /**
   * An element's box as it is now, under ancestors that are read again too.
   * @param {Element[]} lineage From the root down to the element.
   * @param {Map<Element, PaintedBox | undefined>} known
   */
  regrow(lineage, known) {
    /** @type {PaintedBox | undefined} */
    let parent;
    for (const ancestor of lineage.slice(0, -1)) {
      parent = known.get(ancestor) ?? this.describe(ancestor, "", parent);
      known.set(ancestor, parent);
      if (!parent) return;
    }
    return this.grow(lineage[lineage.length - 1], parent);
  }

  /**
   * @param {Element} element
   * @param {string} part
   * @param {PaintedBox | undefined} parent
   * @returns {PaintedBox | undefined} Nothing if neither it nor anything in it is painted.
   */
  describe(element, part, parent) {
    const style = this.view.getComputedStyle(element, part);
    const { display, position, transform, boxShadow } = style;
    if (display === "none" || (/before|after/.test(part) && style.content === "none")) return;
    const boxless = display === "contents";
    const opacity = boxless ? 1 : Number(style.opacity);
    const lifted = position !== "static" && !part && element.matches(":modal, :popover-open");
    const clip = position === "static" ? "auto" : style.clip;
    if (!opacity || /^rect\(([01]px(, )?){4}\)$/.test(clip)) return;

    const above = lifted ? undefined : parent;
    const escapes = { absolute: above?.forAbsolute, fixed: above?.forFixed ?? this.screen }[position];
    const outer = escapes ?? above?.inner ?? this.page;
    const visible = style.visibility === "visible";
    const inksText = style.backgroundClip.includes("text");
    const fills = visible && !boxless && !inksText;
    const inset = boxShadow !== "none" && shadowsIn(boxShadow).some((one) => one.inset && one.reach > EDGE);
    const turned = transform === "none" ? undefined : new DOMMatrix(transform);
    /** @type {PaintedBox} */
    const box = {
      element,
      part,
      style,
      parent,
      children: [],
      texts: [],
      rect: parent && part ? placeOfPart(parent, style) : element.getBoundingClientRect(),
      visible,
      fill: (fills && rgba(style.backgroundColor)) || NO_COLOUR,
      patterned: fills && (inset || style.backgroundImage !== "none" || style.backdropFilter !== "none"),
      lift: above?.lift,
      sticky: above?.sticky,
      kin: kinOf(`${parent?.kin} ${likeness({ element, part })}`),
      inkedBy: inksText ? element : above?.inkedBy,
      opacity,
      totalOpacity: opacity * (above?.totalOpacity ?? 1),
      scale: (above?.scale ?? 1) * (turned ? Math.hypot(turned.c, turned.d) : 1),
      altered: lifted || clip !== "auto" || !!above?.altered || isAltering(style),
      blended: !!above?.blended || style.mixBlendMode !== "normal",
      exempt: part ? !!parent?.exempt : this.exemptions.covers(element, parent),
      outer,
      inner: outer,
      forAbsolute: above?.forAbsolute ?? this.page,
      forFixed: above?.forFixed ?? this.screen,
    };
    // The overflow of the root, or else of the body, is the page's own.
    const isPage = !parent || (element.localName === "body" && parent.style.overflow === "visible");
    if (!isPage && !part) box.inner = clippingInside(box);
    if (turned || position !== "static") box.forAbsolute = { ...box.inner };
    if (turned || position !== "static" || opacity < 1 || style.zIndex !== "auto") box.lift = box;
    if (position === "sticky") box.sticky = box;
    if (turned) box.forFixed = box.inner;
    return box;
  }
}

/**
 * A box and all boxes in it, in the order of the page.
 * @param {PaintedBox | undefined} box
 * @param {PaintedBox[]} found
 */
export function allBoxes(box, found = []) {
  if (box) found.push(box);
  for (const child of box?.children ?? []) allBoxes(child, found);
  return found;
}
