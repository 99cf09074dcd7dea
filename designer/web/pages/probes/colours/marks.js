// What must contrast without being text: the edges of fields, focus rings, lone icons and chart marks.

import { common, grown, hasRoom, holds } from "./areas.js";
import { SHAPES } from "./backdrop.js";
import { allBoxes } from "./boxes.js";
import { faded, NO_COLOUR, rgba, sameColour, shadowsIn } from "./css_colour.js";
import { LANGUAGE } from "./exempt.js";

// A button is known by its label, so WCAG asks nothing of its edge.
const FIELDS = `textarea, select, [role=textbox], [role=searchbox], [role=combobox], [role=switch]:empty,
  [role=checkbox]:empty, [role=radio]:empty,
  input:not([type=button], [type=submit], [type=reset], [type=image], [type=file], [type=range], [type=color])`;
const CHARTS = "figure, [role=img], [role=figure], [role=meter], [role=progressbar], [role^=graphics]";
const CHART_NAME = /chart|graph|plot|spark|(^|[\s_-])bars?($|[\s_-])/i;
const GUIDE_NAME = /grid|axis|tick|track|guide|baseline|skeleton|background|cursor/i;
const ICON_SIZE = 40;
// A wrapper that is no taller than its field by this much is drawn as the field.
const WRAPPER_SLACK = 26;
// So many fills on shapes of one size are a scale, whose pale end is pale on purpose.
const SCALE_STEPS = 5;

/** @typedef {import("./survey.js").Survey} Survey */

/**
 * @param {Survey} survey
 * @param {PaintedBox} box
 * @returns {Ink[]} Its borders and the shadows drawn round it.
 */
export function edgesOf(survey, box) {
  const { style } = box;
  const sides = ["top", "right", "bottom", "left"]
    .filter((side) => style.getPropertyValue(`border-${side}-width`) !== "0px")
    .map((side) => style.getPropertyValue(`border-${side}-color`));
  return [
    ...[...new Set(sides)].map((side) => survey.trace(box, "border", rgba(side) ?? NO_COLOUR)),
    ...shadowsIn(style.boxShadow).map(({ colour }) => survey.trace(box, "shadow", colour)),
  ].filter((ink) => ink.colour[3]);
}

/**
 * @param {Survey} survey
 * @param {PaintedBox} box
 */
function fillOf(survey, box) {
  return box.fill[3] ? [survey.trace(box, "background", box.fill)] : [];
}

/**
 * @param {Survey} survey
 * @param {Specimen["what"]} what
 * @param {PaintedBox} box
 * @param {Ink[]} inks
 * @param {PaintedBox | undefined} ground The box that it is seen against.
 * @returns {Specimen[]}
 */
function against(survey, what, box, inks, ground = box.parent) {
  const rect = common(grown(box.rect, 1), box.outer.clip);
  if (!inks.length || !ground || !hasRoom(rect, 3) || !box.visible || box.exempt) return [];
  const middle = grown(rect, (rect.left - rect.right) / 2 + 1.5, (rect.top - rect.bottom) / 2 + 1.5);
  const covered = what !== "mark" && survey.backdrops.isShared(ground, middle, undefined, box);
  const layers = covered ? null : survey.backdrops.layers(ground, middle);
  const opacity = layers ? box.totalOpacity / ground.totalOpacity : box.totalOpacity;
  return [
    { what, box, rect, layers, inks: inks.map((ink) => ({ ...ink, colour: faded(ink.colour, opacity) })) },
  ];
}

/**
 * @param {Survey} survey
 * @param {PaintedBox} field
 */
function borderOf(survey, field) {
  const { style, element } = field;
  const untouched =
    style.appearance !== "none" && !survey.sheets.declared(field, "border(?:-[a-z]+)*").length;
  if (element.matches("input, select, textarea") && untouched) return [];
  if (element.matches("[type=checkbox], [type=radio]") && style.appearance !== "none") return [];
  let [box, edges] = [field, edgesOf(survey, field)];
  const tallest = field.rect.bottom - field.rect.top + WRAPPER_SLACK;
  for (let outer = field.parent; outer && !edges.length; outer = outer.parent) {
    if (outer.rect.bottom - outer.rect.top > tallest || outer.element.localName === "body") break;
    [box, edges] = [outer, edgesOf(survey, outer)];
  }
  return edges.length ? against(survey, "border", box, [...edges, ...fillOf(survey, box)]) : [];
}

/**
 * @param {Survey} survey
 * @param {PaintedBox} shape
 */
function inksOfShape(survey, shape) {
  const { style, element } = shape;
  const inks = [];
  for (const kind of /** @type {const} */ (["fill", "stroke"])) {
    // A gradient or a pattern is no one colour.
    if (style[kind].startsWith("url")) return [];
    const colour = rgba(style[kind]);
    const shows = kind === "fill" ? element.localName !== "line" : style.strokeWidth !== "0px";
    if (!colour?.[3] || !shows) continue;
    inks.push({
      ...survey.trace(shape, kind, colour),
      colour: faded(colour, Number(style[`${kind}Opacity`])),
    });
  }
  return inks;
}

/** @param {PaintedBox} box */
function nameOf({ element }) {
  return `${element.getAttribute("class") ?? ""} ${element.id}`;
}

/**
 * Leaves out what only helps to read a chart: guides, tracks, the wash under a line, and a colour scale.
 * @param {Survey} survey
 * @param {PaintedBox} chart
 * @param {PaintedBox[]} shapes
 */
function marksOfChart(survey, chart, shapes) {
  /** @type {(box: PaintedBox) => string} */
  const size = ({ rect }) => `${Math.round(rect.right - rect.left)} ${Math.round(rect.bottom - rect.top)}`;
  /** @type {Map<string, PaintedBox[]>} */
  const fills = new Map(shapes.map((shape) => [size(shape), []]));
  for (const shape of shapes) fills.get(size(shape))?.push(shape);
  const lines = shapes.filter(({ style, rect }) => style.fill === "none" && hasRoom(rect, 1));
  const scales = [...fills.values()].filter(
    (alike) =>
      new Set(alike.map(({ style }) => style.fill + style.fillOpacity + style.opacity)).size >= SCALE_STEPS,
  );
  const inScale = new Set(scales.flat());
  const sheet = shapes.find(
    (shape) => shape.element.localName === "rect" && holds(grown(shape.rect, 2), chart.rect),
  );
  return shapes.flatMap((shape, index) => {
    const { rect, style, element } = shape;
    const named = GUIDE_NAME.test(nameOf(shape)) || GUIDE_NAME.test(nameOf(shape.parent ?? shape));
    const ruled =
      !hasRoom(rect, 1.5) ||
      (element.localName === "path" && /^(M[^A-Z]+[HV][^A-Z]+)+$/i.test(element.getAttribute("d") ?? ""));
    const guide = ruled && Number.parseFloat(style.strokeWidth) < 2;
    const washed = style.fill !== "none" && /path|polygon/.test(element.localName);
    const wash = washed && lines.some((line) => Math.abs(line.rect.top - rect.top) < 3);
    const next = shapes[index + 1];
    const track =
      next &&
      next.element.localName === element.localName &&
      holds(rect, next.rect) &&
      (style.fill !== "none" || element.localName === "circle");
    if (named || guide || wash || track || shape === sheet || inScale.has(shape)) return [];
    const marks = against(survey, "mark", shape, inksOfShape(survey, shape), chart);
    const paper = sheet ? inksOfShape(survey, sheet).slice(0, 1) : [];
    for (const mark of marks)
      mark.layers?.unshift(...paper.map(({ colour, names }) => ({ colour, names, opacity: 1 })));
    return marks;
  });
}

/**
 * @param {Survey} survey
 * @param {PaintedBox} picture
 */
function marksOfPicture(survey, picture) {
  const { element, rect } = picture;
  const shapes = () => allBoxes(picture).filter((box) => SHAPES.has(box.element.localName));
  if (Math.max(rect.right - rect.left, rect.bottom - rect.top) <= ICON_SIZE) {
    const control = element.closest("button, a[href], [role=button]");
    const alone = control && !LANGUAGE.test(/** @type {HTMLElement} */ (control).innerText ?? "");
    return alone
      ? against(
          survey,
          "icon",
          picture,
          shapes().flatMap((shape) => inksOfShape(survey, shape)),
        )
      : [];
  }
  const decorative = element.closest("[aria-hidden=true], [role=presentation], [role=none]");
  return !decorative || isInChart(picture) ? marksOfChart(survey, picture, shapes()) : [];
}

/**
 * @param {PaintedBox | undefined} box
 * @returns {boolean}
 */
function isInChart(box, levels = 4) {
  if (!box || !levels || box.element.matches("[aria-busy=true]") || /skeleton/i.test(nameOf(box)))
    return false;
  return CHART_NAME.test(nameOf(box)) || box.element.matches(CHARTS) || isInChart(box.parent, levels - 1);
}

/**
 * A bar made of an empty element, whose size is set on it because it comes from data.
 * @param {PaintedBox} box
 */
function isBar(box) {
  if (box.fill[3] === 0 || box.children.length || box.texts.some((text) => text.data.trim())) return false;
  const sized = /(^|; )(width|height|flex[\w-]*|(inline|block)-size|--[\w-]+): [\d.]/;
  const { cssText } = /** @type {HTMLElement} */ (box.element).style;
  return sized.test(cssText) && hasRoom(box.rect, 2) && !GUIDE_NAME.test(nameOf(box)) && isInChart(box);
}

/**
 * @param {Survey} survey
 * @param {PaintedBox} box
 * @returns {Specimen[]}
 */
export function marksOf(survey, box) {
  const { element, part } = box;
  if (part || box.exempt) return [];
  if (element.localName === "svg")
    return box.parent?.element.closest("svg") ? [] : marksOfPicture(survey, box);
  if (element.matches(FIELDS)) return borderOf(survey, box);
  return isBar(box) ? against(survey, "mark", box, [...fillOf(survey, box), ...edgesOf(survey, box)]) : [];
}

/**
 * What a box draws round itself only while something has the focus.
 * @param {Survey} survey
 * @param {PaintedBox} box
 * @param {Ink[]} atRest Its edges before.
 * @returns {Specimen[]}
 */
export function ringOf(survey, box, atRest) {
  const { style } = box;
  /** @type {(ink: Ink) => boolean} */
  const isNew = (ink) => !atRest.some((old) => sameColour(old.colour, ink.colour));
  const inks = edgesOf(survey, box).filter(isNew);
  // The browser's own ring has two tones, one of which always shows.
  if (style.outlineStyle === "auto") return [];
  const outlined = style.outlineStyle !== "none" && style.outlineWidth !== "0px";
  const colour = outlined ? rgba(style.outlineColor) : undefined;
  if (colour?.[3]) inks.unshift(survey.trace(box, "outline", colour));
  const within =
    colour?.[3] && Number.parseFloat(style.outlineOffset) < -Number.parseFloat(style.outlineWidth) + 0.5;
  return against(survey, "ring", box, inks, within ? box : box.parent);
}
