// Every colour that a box paints with.

import { hasRoom } from "./areas.js";
import { SHAPES } from "./backdrop.js";
import { coloursIn } from "./css_colour.js";
import { isDrawnText } from "./text.js";

/**
 * @param {PaintedBox} box
 * @returns {["color" | "background" | "border" | "outline" | "shadow" | "fill" | "stroke", string][]}
 */
function valuesOf(box) {
  const { style, element, texts, part } = box;
  const writes = texts.some((text) => text.data.trim());
  if (SHAPES.has(element.localName) || (isDrawnText(box) && writes)) {
    const flat = element.localName === "line" || !hasRoom(box.rect);
    return [
      ["fill", flat ? "" : style.fill],
      ["stroke", style.stroke],
    ];
  }
  if (!hasRoom(box.rect, 1) && !writes) return [];
  const says = part ? /"[^"]/.test(style.content.slice(0, 2)) || part === "::placeholder" : "form" in element;
  const sides = style.borderWidth === "0px" ? [] : ["top", "right", "bottom", "left"];
  const borders = sides
    .filter((side) => style.getPropertyValue(`border-${side}-width`) !== "0px")
    .map((side) => style.getPropertyValue(`border-${side}-color`));
  return [
    ["color", writes || says ? style.color : ""],
    ["background", box.fill[3] ? style.backgroundColor : ""],
    ["background", box.patterned ? (style.backgroundImage.match(/\w+\([^()]*\)/g) ?? []).join() : ""],
    ["border", [...new Set(borders)].join()],
    ["outline", /none|auto/.test(style.outlineStyle) ? "" : style.outlineColor],
    ["shadow", style.boxShadow === "none" ? "" : style.boxShadow],
  ];
}

/**
 * @param {import("./survey.js").Survey} survey
 * @param {PaintedBox} box
 * @returns {{ ink: Ink, property: string }[]}
 */
export function paintsOf(survey, box) {
  return (box.visible ? valuesOf(box) : []).flatMap(([property, value]) =>
    (value ? coloursIn(value) : [])
      .filter((colour) => colour[3])
      .map((colour) => ({ ink: survey.trace(box, property, colour), property })),
  );
}
