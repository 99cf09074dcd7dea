// Finds the declaration that gives an element a value, and the variable behind it.

/**
 * @typedef {object} Declared
 * @property {string} selector As the rule has it; "" for a style attribute.
 * @property {string[]} conditions
 * @property {CSSStyleDeclaration} style
 * @property {number} weight
 * @property {Element} element
 */

const IMPORTANT = 1e9;
const INLINE = 1e8;
const UNLAYERED = 1e7;

/**
 * Splits at the separators that are outside all brackets.
 * @param {string} text
 * @param {string} separator
 */
export function splitOutside(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number("([".includes(letter)) - Number(")]".includes(letter));
    if (letter === separator && !depth) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** @param {string} selector */
export function specificity(selector) {
  const plain = selector
    .replace(/\[[^\]]*\]/g, ".a")
    .replace(/:where\([^)]*\)/g, "")
    .replace(/:(?:is|not|has)\(([^,)]*)[^)]*\)/g, " $1")
    .replace(/\([^)]*\)/g, "");
  /** @param {RegExp} pattern */
  const count = (pattern) => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.:]/g) * 100 + count(/(?:^|[\s>+~])[a-z]/gi);
}

export class Cascade {
  /** @type {{ rule: CSSStyleRule, whole: string, conditions: string[], layered: boolean }[]} */
  rules = [];
  /** @type {Map<Element, Declared[]>} */
  known = new Map();

  /** @param {Subject["view"]} view */
  constructor(view) {
    this.view = view;
    for (const sheet of view.document.styleSheets) {
      if (!sheet.disabled && view.matchMedia(sheet.media.mediaText).matches)
        this.read(sheet.cssRules, "", [], false);
    }
  }

  /**
   * @param {CSSRuleList} list
   * @param {string} outer The selector of the rule that these are nested in.
   * @param {string[]} conditions
   * @param {boolean} layered
   */
  read(list, outer, conditions, layered) {
    const { view } = this;
    for (const rule of list) {
      if (rule instanceof view.CSSStyleRule) {
        const whole = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
        this.rules.push({ rule, whole, conditions, layered });
        this.read(rule.cssRules, whole, conditions, layered);
      } else if (rule instanceof view.CSSLayerBlockRule) {
        this.read(rule.cssRules, outer, conditions, true);
      } else if (
        (rule instanceof view.CSSMediaRule && view.matchMedia(rule.conditionText).matches) ||
        (rule instanceof view.CSSSupportsRule && CSS.supports(rule.conditionText))
      ) {
        this.read(rule.cssRules, outer, [...conditions, rule.conditionText], layered);
      }
    }
  }

  /**
   * @param {Element} element
   * @returns {Declared[]}
   */
  matching(element) {
    let found = this.known.get(element);
    if (!found) {
      found = this.rules.flatMap(({ rule, whole, conditions, layered }) => {
        if (!element.matches(whole)) return [];
        const weights = splitOutside(whole, ",").map((part) =>
          element.matches(part) ? specificity(part) : 0,
        );
        const weight = Math.max(...weights) + (layered ? 0 : UNLAYERED);
        return [{ selector: rule.selectorText, conditions, style: rule.style, weight, element }];
      });
      const { style } = /** @type {HTMLElement} */ (element);
      found.push({ selector: "", conditions: [], style, weight: INLINE, element });
      this.known.set(element, found);
    }
    return found;
  }

  /**
   * @param {Element | null} element
   * @param {string[]} names A property, then the shorthands that set it.
   * @param {boolean} inherited
   * @returns {(Declared & { value: string }) | undefined}
   */
  winner(element, names, inherited) {
    if (!element) return undefined;
    let best;
    for (const declared of this.matching(element)) {
      const name = names.find((one) => declared.style.getPropertyValue(one));
      if (!name) continue;
      const weight = declared.weight + (declared.style.getPropertyPriority(name) ? IMPORTANT : 0);
      if (weight >= (best?.weight ?? 0))
        best = { ...declared, weight, value: declared.style.getPropertyValue(name) };
    }
    const passesOn = best ? best.value === "inherit" : inherited;
    return passesOn ? this.winner(element.parentElement, names, inherited) : best;
  }

  /**
   * Follows `var()` until a variable of the root element, or one with a value of its own.
   * @param {Element} element
   * @param {string} value One component, such as `var(--tone, var(--text))`.
   * @returns {{ name: string, declared: Declared } | undefined}
   */
  variable(element, value, depth = 0) {
    const [, name, fallback] = value.trim().match(/^var\(\s*(--[^\s,)]+)\s*(?:,(.*))?\)$/s) ?? [];
    if (!name || depth > 20) return undefined;
    const declared = this.winner(element, [name], true);
    if (!declared) return fallback ? this.variable(element, fallback, depth + 1) : undefined;
    const deeper =
      declared.element.parentElement && this.variable(declared.element, declared.value, depth + 1);
    return deeper || { name, declared };
  }
}

/**
 * How specific a selector must be to win from a later sheet.
 * @param {Declared | undefined} declared
 * @param {Element} element
 */
export function specificityToBeat(declared, element) {
  return declared?.element === element ? Math.max(declared.weight - UNLAYERED, 0) : 0;
}
