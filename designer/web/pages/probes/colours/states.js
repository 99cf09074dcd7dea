// Hover and focus, put on by attribute for one element of each kind.

import { ancestorsOf } from "../lib/tree.js";
import { applies, STATE_CLASS, stateless, subjectsOf } from "./sheets.js";

const FOCUSABLE = `:is(a[href], button, input, select, textarea, summary, [contenteditable], [tabindex])
  :not(:disabled, [tabindex^="-"]:not([role], button, a))`.replace("\n  ", "");
const PAINTING =
  /color|background|opacity|filter|fill|stroke|display|visibility|shadow|outline|border|clip|--|top|left/;
const REVEALING = /display|visibility|opacity: 1/;

/** @param {Element} element */
export function lineageOf(element) {
  return [element, ...ancestorsOf(element)].reverse();
}

/** @param {Document | ShadowRoot} root */
export function finishTransitions(root) {
  for (const animation of root.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) {
      animation.finish();
    }
  }
}

/**
 * @param {Forcing} forcing
 * @param {boolean} on
 */
export function force({ state, triggers }, on) {
  const inherited = state === "hover" ? "data-designer-hover" : "data-designer-focus-within";
  for (const trigger of triggers) {
    for (const element of lineageOf(trigger)) element.toggleAttribute(inherited, on);
    if (state === "focus") trigger.toggleAttribute("data-designer-focus", on);
  }
}

/**
 * The compound selector that ends in the state at an offset: `a.b` of `nav a.b:hover span`.
 * @param {string} selector
 * @param {number} end
 */
function compoundBefore(selector, end) {
  let depth = 0;
  for (let at = end - 1; at >= 0; at -= 1) {
    const sign = selector[at - 1] === "\\" ? "" : selector[at];
    if (sign === ")" || sign === "]") depth += 1;
    else if (depth && (sign === "(" || sign === "[")) depth -= 1;
    else if (!depth && sign && " >+~,(".includes(sign)) return selector.slice(at + 1, end) || "*";
  }
  return selector.slice(0, end) || "*";
}

/**
 * The element whose state a rule asks for: its subject, an ancestor, an earlier sibling or a descendant.
 * @param {Element} subject
 * @param {string} compound
 * @param {string} selector
 */
function triggerOf(subject, compound, selector) {
  const lineage = lineageOf(subject).reverse();
  const siblings = /[+~]/.test(selector) ? lineage.flatMap(earlierSiblings) : [];
  const inside = selector.includes(":has(") ? [...subject.querySelectorAll("*")] : [];
  return [...lineage, ...siblings, ...inside].find((element) => applies(element, compound));
}

/** @param {Element} element */
function earlierSiblings(element) {
  const before = element.previousElementSibling;
  return [before, before?.previousElementSibling].flatMap((sibling) => sibling ?? []);
}

/**
 * @typedef {object} Trial
 * @property {Interaction} state
 * @property {Element} trigger
 * @property {Set<Element>} scopes
 * @property {Set<string>} rules
 * @property {boolean} [reveals] It may bring up something, such as a tooltip, that would cover its like.
 */

/**
 * Every element that can be hovered or focused to some effect, with the elements that then change.
 * @param {import("./sheets.js").Sheets} sheets
 * @returns {Trial[]}
 */
export function trialsOf(sheets) {
  /** @type {Record<string, Map<Element, Trial>>} */
  const trials = { hover: new Map(), focus: new Map() };
  for (const [root, rules] of sheets.rules) {
    for (const { selector, written, text } of rules) {
      if (selector === written || !PAINTING.test(text)) continue;
      const subjects = subjectsOf(root, written);
      for (const found of written.matchAll(STATE_CLASS)) {
        const state = found[1] === "hover" ? "hover" : "focus";
        const own = found[1] === "hover" || found[1] === "focus-within" ? "" : FOCUSABLE;
        const compound = stateless(compoundBefore(written, found.index)) + own;
        for (const subject of subjects) {
          let trigger = own && compound.startsWith("*") ? subject : triggerOf(subject, compound, written);
          if (state === "focus" && trigger && !trigger.matches(FOCUSABLE)) {
            trigger = own ? undefined : (trigger.querySelector(FOCUSABLE) ?? undefined);
          }
          if (!trigger) continue;
          /** @type {Trial} */
          const trial = trials[state].get(trigger) ?? { state, trigger, scopes: new Set(), rules: new Set() };
          trial.scopes.add(subject);
          trial.rules.add(written + text);
          trial.reveals ||= subject !== trigger && REVEALING.test(text);
          trials[state].set(trigger, trial);
        }
      }
    }
  }
  return [...trials.hover.values(), ...trials.focus.values()];
}
