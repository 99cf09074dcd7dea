// The only place that makes elements. Text stays text, and a string never becomes a handler.

import { uses } from "./config.js";
import { language } from "./words.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, any>} Attributes */

/** @param {any} url */
export function isSafeUrl(url) {
  return /^(https?:\/\/|mailto:)\S+$/i.test(url);
}

/**
 * A picture, a sound or a film may also be relative, or be held in its address.
 * @param {any} url
 */
export function isSafeSource(url) {
  return /^(https?:|blob:|data:(image|audio|video)\/|[^:/?#]*([/?#]|$))/i.test(url);
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (/^on/i.test(name)) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      for (const property in value) element.style.setProperty(property, value[property]);
    } else if (
      uses("own_script") &&
      /^(img|image|source|audio|video) (src|srcset|href)$/.test(`${element.localName} ${name}`)
    ) {
      if (isSafeSource(value)) element.setAttribute(name, value);
    } else if (!/href|src|action/i.test(name) || name.startsWith("data-") || isSafeUrl(value)) {
      element.setAttribute(name, value);
    }
  }
  if (uses("languages") && !language.tag) language.made.push(element);
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * An HTML element. `onclick` and the like take functions, and `style` takes an object.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fillElement(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  return fillElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} selector A constant: data never goes into a selector.
 * @returns {HTMLElement[]}
 */
export function findAll(selector) {
  return Array.from(document.querySelectorAll(selector));
}

/**
 * A part of the static page. One that a user's block left out is a detached stand-in.
 * @param {string} id
 */
export function part(id) {
  // A layout's node may have the same id.
  return (uses("ids") ? findAll(`#${id}:not([data-id])`)[0] : document.getElementById(id)) ?? h("div");
}
