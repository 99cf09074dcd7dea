// Runs axe-core on the app. It is loaded once in the pane, and serves each page that the pane shows.

import { followsActiveDescendant } from "./lib/active_descendant.js";
import { drawnData } from "./lib/drawn_data.js";
import { selectorOf } from "./lib/names.js";

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
// Contrast is judged from pixels.
const LEFT_OUT = ["color-contrast"];

const LONG_LIST = 200;

/** @type {any} */
let axe;

/**
 * @param {Subject} _subject
 * @param {number} waitMs
 */
async function isLoaded(_subject, waitMs) {
  const holder = /** @type {any} */ (globalThis);
  for (const until = performance.now() + waitMs; !holder.axeHome?.axe && performance.now() < until; ) {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  axe = holder.axeHome?.axe;
  return !!axe;
}

/**
 * All of the page, but of a very long list only one item of each shape: axe would take minutes over the rest.
 * @param {Document} page
 * @param {boolean} withoutData
 */
function scopeOf(page, withoutData) {
  if (withoutData)
    return { include: [page.documentElement], exclude: [drawnData(page)], ownerDocument: page };
  const lists = [...page.querySelectorAll("body *")].filter((list) => list.childElementCount > LONG_LIST);
  if (!lists.length) return page.documentElement;
  const samples = lists.flatMap((list) => [
    ...new Map([...list.children].map((item) => [shapeOf(item), item])).values(),
  ]);
  // axe takes its document from the element that it is run on.
  return {
    include: [page.documentElement, ...samples.slice(0, LONG_LIST)],
    exclude: lists,
    ownerDocument: page,
  };
}

/**
 * Whether it runs under the button that shows the rest of a folded app, and so is whole once that is pressed.
 * @param {Element} element
 */
function isAtFold(element) {
  const button = element.closest("main")?.nextElementSibling;
  if (!button?.matches("[aria-expanded=false]") || !button.checkVisibility()) return false;
  return element.getBoundingClientRect().bottom > button.getBoundingClientRect().top;
}

/** @param {Element} item */
function shapeOf(item) {
  const parts = [item, ...item.querySelectorAll("*")].map((element) => {
    const attributes = [...element.attributes].map(
      ({ name, value }) => name + (/^(?:role|class|type)$/.test(name) ? value : !value),
    );
    return [element.localName, attributes, !element.textContent?.trim()];
  });
  return parts.join();
}

/**
 * @param {Subject} subject
 * @param {{ only?: string[], without?: string[], withoutData?: boolean }} choice
 */
async function run({ page }, { only, without = [], withoutData = false }) {
  const wcag = axe
    .getRules(TAGS)
    .filter((/** @type {any} */ rule) => !/experimental|deprecated/.test(rule.tags.join()));
  const ids = wcag.map((/** @type {any} */ rule) => rule.ruleId);
  const values = only ?? ids.filter((/** @type {string} */ id) => ![...LEFT_OUT, ...without].includes(id));
  const options = {
    runOnly: { type: "rule", values },
    iframes: false,
    preload: false,
    selectors: false,
    elementRef: true,
  };
  const { violations } = await axe.run(scopeOf(page, withoutData), {
    ...options,
    resultTypes: ["violations"],
    reporter: "no-passes",
  });
  return violations.flatMap((/** @type {any} */ { id, help, helpUrl, impact, nodes: all }) => {
    const nodes = all.filter(
      (/** @type {any} */ node) =>
        (id !== "scrollable-region-focusable" || !followsActiveDescendant(node.element)) &&
        (id !== "target-size" || !isAtFold(node.element)),
    );
    const [first] = nodes;
    if (!first) return [];
    const [check] = [...first.any, ...first.all, ...first.none];
    const url = helpUrl.split("?")[0];
    return {
      id,
      help,
      url,
      impact,
      detail: check?.message ?? "",
      selector: selectorOf(first.element),
      elements: nodes.length,
    };
  });
}

defineProbe("axe", { isLoaded, run });
