// The text that a box paints.

import { common, grown, hasRoom } from "./areas.js";
import { faded, NO_COLOUR, rgba } from "./css_colour.js";
import { isLanguage } from "./exempt.js";

const WORDLESS = /^(checkbox|radio|range|color|hidden|image|password)$/;
const DEFAULT_WORDS = /^(submit|reset|file|date|time|month|week|datetime-local)$/;
const LARGE = 24;
const LARGE_IF_BOLD = 18.66;
const SAMPLE_LENGTH = 40;

/** @param {PaintedBox} box */
export function isDrawnText({ element }) {
  return "getComputedTextLength" in element;
}

/**
 * What a control or a pseudo-element says, which is in no text node of its own.
 * @param {PaintedBox} box
 */
function wordsOf({ element, part, style, parent }) {
  const field = /** @type {HTMLInputElement & HTMLSelectElement} */ (element);
  if (part === "::placeholder") return field.placeholder;
  if (part.startsWith("::first"))
    return style.color === parent?.style.color ? "" : (element.textContent ?? "");
  if (part === "::marker" && style.content === "normal") {
    const counts =
      parent?.style.display === "list-item" && /decimal|roman|alpha|latin/.test(style.listStyleType);
    return counts ? "1" : "";
  }
  if (part) {
    const content = style.content.replace(/url\(".*?"\)| \/ ".*"$/g, "").replace(/counters?\(.*?\)/g, '"1"');
    return (content.match(/"(?:[^"\\]|\\.)*"/g) ?? []).join("").replace(/"|\\[\da-f]+ ?/g, "");
  }
  switch (element.localName) {
    case "input":
      return WORDLESS.test(field.type)
        ? ""
        : field.value || (DEFAULT_WORDS.test(field.type) ? field.type : "");
    case "textarea":
      return field.value;
    case "select":
      return field.multiple || field.size > 1 ? "" : (field.selectedOptions[0]?.label ?? "");
    case "option":
      return element.textContent ?? "";
    default:
      return "";
  }
}

/**
 * @param {PaintedBox} box
 * @returns {{ kind: "color" | "fill" | "stroke", colour: Rgba | undefined }} No colour for a gradient.
 */
export function inkOf(box) {
  const { style } = box;
  if (isDrawnText(box)) {
    const kind = style.fill === "none" ? "stroke" : "fill";
    const colour = style[kind] === "none" ? NO_COLOUR : rgba(style[kind]);
    return { kind, colour: colour && faded(colour, Number(style[`${kind}Opacity`])) };
  }
  const fill = rgba(style.webkitTextFillColor) ?? NO_COLOUR;
  if (!fill[3] && style.webkitTextStrokeWidth !== "0px") {
    return { kind: "color", colour: rgba(style.webkitTextStrokeColor) };
  }
  return { kind: "color", colour: box.inkedBy && fill[3] < 1 ? undefined : fill };
}

/** @param {PaintedBox} box */
export function sizeOf(box) {
  const drawn = isDrawnText(box) && /** @type {SVGTextElement} */ (box.element).getScreenCTM();
  const scale = drawn ? Math.hypot(drawn.c, drawn.d) : box.scale * box.element.currentCSSZoom;
  return Number.parseFloat(box.style.fontSize) * scale;
}

/** @param {PaintedBox} box A control or a pseudo-element. */
function contentOf({ rect, style, part }) {
  if (part) return rect;
  const [left, right] = [style.paddingLeft, style.paddingRight].map(Number.parseFloat);
  return { left: rect.left + left, top: rect.top, right: rect.right - right, bottom: rect.bottom };
}

/**
 * A line's rectangle is taller than its letters, and may stand out of the box that they are in.
 * @param {Area} rect
 * @param {number} size
 */
function lettersIn(rect, size) {
  return grown(
    rect,
    -Math.min(1, (rect.right - rect.left) / 4),
    -Math.min(size / 5, (rect.bottom - rect.top) / 4),
  );
}

/**
 * @param {import("./survey.js").Survey} survey
 * @param {PaintedBox} box
 * @returns {Specimen[]}
 */
export function textsOf(survey, box) {
  if (!box.visible || box.exempt) return [];
  const { element, style } = box;
  const hasHint = !box.part && "placeholder" in element && element.matches(":placeholder-shown");
  const hint = hasHint && survey.tree.describe(element, "::placeholder", box);
  if (hint) return textsOf(survey, hint);
  const words = wordsOf(box);
  if (!words && !box.texts.length) return [];
  const runs = [{ text: words, node: undefined }, ...box.texts.map((node) => ({ text: node.data, node }))]
    .map(({ text, node }) => ({ text: text.trim(), node }))
    .filter(({ text }) => text && isLanguage(text, element));
  if (!runs.length) return [];
  const { kind, colour } = inkOf(box);
  const size = sizeOf(box);
  if (colour?.[3] === 0 || size < 1) return [];
  const large = size >= (Number(style.fontWeight) >= 700 ? LARGE_IF_BOLD : LARGE);
  const outlined = isDrawnText(box) ? style.stroke !== "none" : style.webkitTextStrokeWidth !== "0px";
  const plain = colour && !outlined && style.textShadow === "none";

  return runs.flatMap(({ text, node }) => {
    if (node) survey.range.selectNodeContents(node);
    const rect = common(node ? survey.range.getBoundingClientRect() : contentOf(box), box.inner.clip);
    if (!hasRoom(rect, 2) || (!node && !box.part && style.textIndent.match(/^-\d{3}/))) return [];
    const letters = lettersIn(rect, size);
    // These parts cannot be painted another way for a picture.
    const unpaintable = /marker|first/.test(box.part);
    const flat = unpaintable || (plain && !survey.backdrops.isShared(box, letters));
    const layers = flat ? survey.backdrops.layers(box, letters) : null;
    if (unpaintable && !(layers && colour)) return [];
    const inks = colour ? [survey.trace(box, kind, colour)] : [];
    const what = box.part === "::placeholder" ? "placeholder" : "text";
    return [{ what, box, rect, inks, layers, node, large, text: text.slice(0, SAMPLE_LENGTH) }];
  });
}
