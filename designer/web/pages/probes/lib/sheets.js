// Reads a page's style sheets, and turns off its transitions.

/**
 * `selector` stands alone, even for a nested rule. `conditions` are those of the at-rules round it.
 * @typedef {{ root: Document | ShadowRoot, selector: string, style: CSSStyleDeclaration, conditions: string[] }} StyleRule
 */

/** @param {(Document | ShadowRoot)[]} roots */
export function readSheets(roots) {
  /** @type {{ rules: StyleRule[], keyframes: CSSKeyframesRule[], media: Set<string>, mediaLists: MediaList[] }} */
  const found = { rules: [], keyframes: [], media: new Set(), mediaLists: [] };
  /**
   * @param {any} rule A sheet or any kind of rule.
   * @param {Omit<StyleRule, "style">} place
   */
  const visit = (rule, { root, selector, conditions }) => {
    if (rule.findRule) return found.keyframes.push(rule);
    const media = rule.media?.mediaText;
    if (media) {
      found.media.add(media);
      found.mediaLists.push(rule.media);
    }
    const condition = media || rule.conditionText;
    const own = rule.selectorText?.replaceAll("&", selector ? `:is(${selector})` : ":root");
    const place = {
      root,
      selector: own ?? selector,
      conditions: condition ? [...conditions, condition] : conditions,
    };
    if (rule.style && place.selector) found.rules.push({ ...place, style: rule.style });
    for (const inner of rulesOf(rule.styleSheet ?? rule)) visit(inner, place);
  };
  for (const root of roots) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      visit(sheet, { root, selector: "", conditions: [] });
    }
  }
  return found;
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    return sheet.cssRules ?? [];
  } catch {
    // A sheet from another origin keeps its rules to itself.
    return [];
  }
}

/** @param {StyleRule} rule */
export function elementsOf({ root, selector }) {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    // Not all that a sheet may select can be queried, as in @page and @scope.
    return [];
  }
}

/**
 * The elements that it styles, or whose ::before or ::after it does.
 * @param {StyleRule} rule
 */
export function subjectsOf(rule) {
  return elementsOf({ ...rule, selector: rule.selector.replace(/::?(?:before|after)/g, ":is(*)") });
}

/**
 * Makes every change of style take effect at once, until the function that it returns is called.
 * @param {Subject["view"]} view
 * @param {(Document | ShadowRoot)[]} roots
 * @param {("transition" | "animation")[]} kinds
 */
export function skipTo(view, roots, kinds) {
  const sheet = new view.CSSStyleSheet();
  const declarations = kinds.map((kind) => `${kind}-duration: 0s !important; ${kind}-delay: 0s !important`);
  // Only where a rule asks for one, which spares the engine from styling the whole page twice over.
  const asking = readSheets(roots).rules.filter(({ style }) =>
    kinds.some((kind) => style.cssText.includes(kind)),
  );
  const selectors = new Set([
    ...asking.map((rule) => rule.selector),
    ...kinds.map((kind) => `[style*=${kind}]`),
  ]);
  sheet.replaceSync([...selectors].map((selector) => `${selector} { ${declarations.join(";")} }`).join(""));
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    // What was changed last must be in force before transitions are back.
    view.document.documentElement.getBoundingClientRect();
    for (const root of roots)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => one !== sheet);
  };
}
