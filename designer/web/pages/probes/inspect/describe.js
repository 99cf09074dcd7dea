// Measures what the Element tab shows.

import { Cascade, specificityToBeat, splitOutside } from "./cascade.js";
import { kindsOf, placeOf, shortName, strongEnough } from "./selectors.js";

const INHERITED = ["color", "fill", "stroke", "font-size", "font-weight"];
const SIDES = ["top", "bottom", "left", "right"];

/**
 * By the property that is written: the one that is read, then the shorthands that may set it.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Record<string, string[]>}
 */
function facetsOf(element, style) {
  const type = { "font-size": ["font-size", "font"], "font-weight": ["font-weight", "font"] };
  if (element.closest("svg") && element.localName !== "svg") {
    return { fill: ["fill"], stroke: ["stroke"], ...(element.localName === "text" ? type : {}) };
  }
  const side = SIDES.find((name) => style.getPropertyValue(`border-${name}-width`) !== "0px") ?? "top";
  /** @param {string} part */
  const border = (part) => [`border-${side}-${part}`, `border-${side}`, `border-${part}`, "border"];
  return {
    color: ["color"],
    "background-color": ["background-color", "background"],
    ...type,
    "padding-block": ["padding-top", "padding-block", "padding"],
    "padding-inline": ["padding-left", "padding-inline", "padding"],
    "margin-top": ["margin-top", "margin-block", "margin"],
    ...(/flex|grid/.test(style.display) ? { gap: ["column-gap", "gap"] } : {}),
    "border-radius": ["border-top-left-radius", "border-radius"],
    "border-width": border("width"),
    "border-color": border("color"),
  };
}

/**
 * Any CSS colour as sRGB, and any length in px, so that two spellings can be compared.
 * @param {string} property
 * @param {string} value
 */
function canonical(property, value) {
  const { style } = document.body;
  const isColour = /color|fill|stroke/.test(property);
  const name = isColour ? "color" : property === "font-weight" ? property : "text-indent";
  style.cssText = "";
  style.setProperty(name, isColour ? `color(from ${value} srgb r g b / alpha)` : value);
  const result = style.length ? getComputedStyle(document.body).getPropertyValue(name) : "";
  style.cssText = "";
  return result;
}

/** @param {import("./cascade.js").Declared} declared */
function originOf({ selector, conditions, element }) {
  return { selector, conditions, attribute: selector ? "" : (element.getAttribute("style") ?? "") };
}

/**
 * @param {Cascade} cascade
 * @param {Element} element
 * @param {string} property
 * @param {string[]} names
 */
function describeFacet(cascade, element, property, names) {
  /** @param {Element} owner */
  const valueOn = (owner) =>
    canonical(property, cascade.view.getComputedStyle(owner).getPropertyValue(names[0]));
  const value = valueOn(element);
  const winner = cascade.winner(element, names, INHERITED.includes(property));
  // The browser's own styles come between: a button does not inherit its font, nor a link its colour.
  const declared = winner && valueOn(winner.element) === value ? winner : undefined;
  const variable = splitOutside(declared?.value.replaceAll("/", " ") ?? "", " ")
    .map((part) => declared && cascade.variable(declared.element, part))
    .find((found) => {
      const given =
        found && cascade.view.getComputedStyle(found.declared.element).getPropertyValue(found.name);
      return given && canonical(property, given) === value;
    });
  const needed = specificityToBeat(declared, element);
  return {
    names,
    value,
    origin: declared && originOf(declared),
    inherited: !!declared && declared.element !== element,
    variable: variable?.name,
    variableOrigin: variable && originOf(variable.declared),
    selectors: kindsOf(element).map((kind) => strongEnough(kind, element, needed)),
  };
}

/**
 * The fills behind an element's text, from the page up, each with its group's opacity.
 * @param {Subject["view"]} view
 * @param {Element | null} element
 * @returns {{ fill: string, opacity: number, image: boolean }[]}
 */
function layersUnder(view, element) {
  if (!element) return [];
  const style = view.getComputedStyle(element);
  const fill = canonical("color", style.backgroundColor);
  const layer = { fill, opacity: Number(style.opacity), image: style.backgroundImage !== "none" };
  return [...layersUnder(view, element.parentElement), layer];
}

/**
 * @param {Subject["view"]} view
 * @param {Element} element
 */
export function describe(view, element) {
  const cascade = new Cascade(view);
  const facets = Object.entries(facetsOf(element, view.getComputedStyle(element)));
  return {
    place: placeOf(element),
    name: shortName(element),
    kinds: kindsOf(element),
    hasText: !!element.textContent?.trim() || element.matches("input, textarea"),
    layers: layersUnder(view, element),
    facets: Object.fromEntries(
      facets.map(([property, names]) => [property, describeFacet(cascade, element, property, names)]),
    ),
  };
}

/**
 * The variables that the page sets on its root or body, as they stand in this scheme and width.
 * @param {Subject["view"]} view
 */
export function rootVariables(view) {
  const cascade = new Cascade(view);
  const { body, documentElement } = view.document;
  const declared = [...cascade.matching(documentElement), ...cascade.matching(body)];
  const names = new Set(declared.flatMap(({ style }) => [...style]).filter((name) => name.startsWith("--")));
  return [...names].flatMap((name) => {
    const winner = cascade.winner(body, [name], true);
    return winner?.selector ? [{ name, value: winner.value, origin: originOf(winner) }] : [];
  });
}
