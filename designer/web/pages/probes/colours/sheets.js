// The page's style rules, and through which custom properties a colour reached an element.

import { readSheets } from "../lib/sheets.js";
import { coloursIn, sameColour } from "./css_colour.js";

export const STATE_CLASS = /(?<!\\):(hover|focus-visible|focus-within|focus)(?![\w-])/g;
const PSEUDO_ELEMENT = /::[\w-]+(?=\s*(?:,|$))/g;
const DERIVED = /color-mix\(|\(from |\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\([^()]*var\(/;
/** The declarations that can give each kind of paint its colour. */
const SOURCES = {
  color: "color|-webkit-text-fill-color",
  background: "background(?:-color|-image)?",
  border: "border(?:-[a-z]+)*",
  outline: "outline(?:-[a-z]+)?",
  shadow: "(?:box|text)-shadow",
  fill: "fill",
  stroke: "stroke",
};
const INHERITED = ["color", "fill", "stroke"];
const MAX_ALIASES = 8;
export const VARIABLE = /var\(\s*(--[^\s,)]+)/g;
/** @type {Map<string, RegExp>} */
const patterns = new Map();

/** @typedef {{ selector: string, written: string, text: string }} FlatRule */

/**
 * An attribute stands in for each state, so that it can be put on and a real pointer or focus changes nothing.
 * @param {string} selector
 */
function forcible(selector) {
  return selector.replace(STATE_CLASS, (_, name) => `[data-designer-${name.replace("-visible", "")}]`);
}

export class Sheets {
  /** @type {Map<Node, FlatRule[]>} */
  rules = new Map();
  /** @type {[CSSStyleRule, string][]} */
  stateful = [];
  rewritten = false;
  /** @type {Map<string, Map<Node, { selector: string, values: string[] }[]>>} */
  declaring = new Map();

  /**
   * @param {Window} view
   * @param {(Document | ShadowRoot)[]} roots
   */
  constructor(view, roots) {
    const { rules, media } = readSheets(roots);
    const off = new Set([...media].filter((query) => !view.matchMedia(query).matches));
    for (const root of roots) this.rules.set(root, []);
    for (const { root, selector: written, style, conditions } of rules) {
      if (conditions.some((condition) => off.has(condition))) continue;
      const rule = /** @type {CSSStyleRule} */ (style.parentRule);
      const selector = forcible(written);
      if (selector !== written && rule.selectorText) this.stateful.push([rule, rule.selectorText]);
      this.rules.get(root)?.push({ selector, written, text: style.cssText });
    }
  }

  /** Makes the page obey the attributes that stand in for states. */
  rewrite() {
    for (const [rule, selector] of this.rewritten ? [] : this.stateful)
      rule.selectorText = forcible(selector);
    this.rewritten = true;
  }

  restore() {
    for (const [rule, selector] of this.rewritten ? this.stateful : []) rule.selectorText = selector;
  }

  /**
   * The elements that some rule gives a pseudo-element, since asking every element for one is slow.
   * @param {string} part
   */
  hostsOf(part) {
    const hosts = [...this.rules].flatMap(([root, rules]) =>
      rules.flatMap(({ written }) => (written.includes(part) ? subjectsOf(root, written) : [])),
    );
    return new Set(hosts);
  }

  /**
   * The values that apply to a box, the last written first. Its computed style tells which of them won.
   * @param {PaintedBox} box
   * @param {string} properties A pattern.
   */
  declared({ element, part }, properties) {
    const root = element.getRootNode();
    const byRoot = this.declaring.get(properties) ?? new Map();
    this.declaring.set(properties, byRoot);
    if (!byRoot.has(root)) {
      const rules = (this.rules.get(root) ?? []).map(({ selector, text }) => ({
        selector,
        values: valuesIn(text, properties),
      }));
      byRoot.set(root, rules.filter(({ values }) => values.length).reverse());
    }
    const inline = part ? "" : /** @type {HTMLElement} */ (element).style?.cssText;
    const found = inline ? valuesIn(inline, properties) : [];
    for (const { selector, values } of byRoot.get(root)) {
      if (part ? selector.includes(part) && applies(element, bare(selector)) : applies(element, selector)) {
        found.push(...values);
      }
    }
    const attribute = part || !INHERITED.includes(properties) ? null : element.getAttribute(properties);
    return attribute ? [...found, attribute] : found;
  }

  /**
   * @param {PaintedBox} box
   * @param {keyof typeof SOURCES} kind
   * @param {Rgba} colour
   * @returns {Ink}
   */
  trace(box, kind, colour) {
    /** @type {PaintedBox | undefined} */
    let holder = box;
    for (; holder; holder = INHERITED.includes(kind) ? holder.parent : undefined) {
      const values = this.declared(holder, SOURCES[kind]);
      const ink = this.explain(holder, values, colour, MAX_ALIASES);
      if (ink) return ink;
      if (kind !== "color" && values.some((value) => /currentcolor/i.test(value))) break;
    }
    const current = kind !== "color" && coloursIn(box.style.color).some((own) => sameColour(own, colour));
    return current ? this.trace(box, "color", colour) : { colour, names: [], origin: "unknown" };
  }

  /**
   * @param {PaintedBox} box
   * @param {string[]} values
   * @param {Rgba} colour
   * @param {number} hops
   * @returns {Ink | undefined}
   */
  explain(box, values, colour, hops) {
    /** @param {string} value */
    const gives = (value) => coloursIn(value).some((found) => sameColour(found, colour));
    for (const value of hops ? values : []) {
      for (const [, name] of value.matchAll(VARIABLE)) {
        if (!gives(box.style.getPropertyValue(name))) continue;
        const further = this.explainVariable(box, name, colour, hops - 1)?.names ?? [];
        return { colour, names: [name, ...further], origin: "variable" };
      }
      if (gives(value)) return { colour, names: [], origin: "literal" };
    }
    const derived = values.some((value) => this.isDerived(box, value));
    return derived ? { colour, names: [], origin: "derived" } : undefined;
  }

  /**
   * @param {PaintedBox} box
   * @param {string} value
   */
  isDerived(box, value) {
    const held = [...value.matchAll(VARIABLE)].map(([, name]) => box.style.getPropertyValue(name));
    return [value, ...held].some((text) => DERIVED.test(text));
  }

  /**
   * @param {PaintedBox} box
   * @param {string} name
   * @param {Rgba} colour
   * @param {number} hops
   */
  explainVariable(box, name, colour, hops) {
    /** @type {PaintedBox | undefined} */
    let holder = box;
    for (; holder; holder = holder.parent) {
      const values = this.declared(holder, name.replace(/[^\w-]/g, "."));
      if (values.length) return this.explain(holder, values, colour, hops);
    }
  }
}

/**
 * @param {string} text
 * @param {string} properties
 */
function valuesIn(text, properties) {
  const pattern = patterns.get(properties) ?? new RegExp(`(?:^|; )(?:${properties}): ([^;]*)`, "g");
  patterns.set(properties, pattern);
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)].map((found) => found[1]);
}

/** @param {string} selector */
function bare(selector) {
  return selector.replace(PSEUDO_ELEMENT, ":is(*)");
}

/**
 * @param {Element} element
 * @param {string} selector
 */
export function applies(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    // A sheet may hold what `matches` refuses, such as a namespace.
    return false;
  }
}

/**
 * The selector as it would match in any state.
 * @param {string} selector
 */
export function stateless(selector) {
  const positive = selector.replace(/:not\(:(hover|focus[\w-]*)\)/g, ":is(*)");
  return bare(positive.replace(STATE_CLASS, ":is(*)"));
}

/**
 * The elements that a rule styles in some state, or whose pseudo-elements it styles.
 * @param {Node} root
 * @param {string} selector
 * @returns {Element[]}
 */
export function subjectsOf(root, selector) {
  const { host } = /** @type {ShadowRoot} */ (root);
  try {
    const inside = [.../** @type {Document} */ (root).querySelectorAll(stateless(selector))];
    return host && selector.includes(":host") ? [host, ...inside] : inside;
  } catch {
    return [];
  }
}
