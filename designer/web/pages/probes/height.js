// Tells a height that never settles from one that only took a few steps, and looks for the CSS behind it.

import { selectorOf } from "./lib/names.js";
import { elementsOf, readSheets } from "./lib/sheets.js";
import { contentsOf, treeRoots } from "./lib/tree.js";

const ROUNDS = 6;
const ANSWER_MS = 1000;
const NUDGE = 40;
const ROOMY_HEIGHT = 1000;
const PROPERTIES = ["min-height", "height", "min-block-size", "block-size", "padding-top", "padding-bottom"];
const VIEWPORT_UNIT = /\d[dsl]?v(?:h|b|min|max)\b/;

/**
 * The first declaration that ties an element's height to the frame's.
 * @param {Subject} subject
 */
function likelyRule({ page, frame }) {
  const { elements } = contentsOf(page.documentElement);
  const heights = () => elements.map((element) => element.getBoundingClientRect().height);
  const [height, before] = [frame.height.value, heights()];
  frame.height.setFrame(height + NUDGE);
  const after = heights();
  frame.height.setFrame(height);
  const following = elements.filter((_, at) => before[at] !== after[at]);
  const declared = [
    ...following.map((element) => {
      return { selector: selectorOf(element), style: /** @type {HTMLElement} */ (element).style, element };
    }),
    ...readSheets(treeRoots(page, elements)).rules.flatMap((rule) => {
      const element = elementsOf(rule).find((one) => following.includes(one));
      return element ? { ...rule, element } : [];
    }),
  ].flatMap(({ selector, style, element }) =>
    PROPERTIES.map((property) => ({ selector, element, property, value: style.getPropertyValue(property) })),
  );
  const found =
    declared.find(({ value }) => VIEWPORT_UNIT.test(value)) ??
    declared.find(({ value }) => value.includes("%"));
  return found && { ...found, element: selectorOf(found.element) };
}

/**
 * Where the pane has held a height back, it now grants each one for a while, as a real host does.
 * @param {Subject} subject
 */
async function trial(subject) {
  const { height } = subject.frame;
  if (height.suspect === undefined) return null;
  const start = height.value;
  const steps = [];
  const hasRoom = height.suspect > 100 && height.suspect < 5000 && height.suspect !== start;
  height.setFrame(hasRoom ? height.suspect : ROOMY_HEIGHT);
  while (steps.length < ROUNDS) {
    const asked = await height.nextRequest(ANSWER_MS);
    if (asked === undefined || asked === height.value) break;
    steps.push(asked - height.value);
    height.setFrame(asked);
    // It has run into the pane's own limits.
    if (height.value !== asked && steps.length > 2) steps.push(...Array(ROUNDS).fill(steps.at(-1)));
  }
  const rule = likelyRule(subject);
  height.setFrame(start);
  if (steps.length < ROUNDS) height.suspect = undefined;
  return steps.length >= ROUNDS ? { steps: steps.slice(1, ROUNDS), rule } : null;
}

defineProbe("height", { trial });
