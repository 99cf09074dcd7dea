// Measures what the directories' guidelines ask about. check/guidelines/page.py decides.

import { rgba } from "./colours/css_colour.js";
import { findCutText, possibleClippers } from "./lib/clipping.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { findOverflow } from "./lib/overflow.js";
import { readSheets } from "./lib/sheets.js";
import { ancestorsOf, contentsOf, isForEyes, renderedParent, treeRoots } from "./lib/tree.js";

const BUTTONS = "button:not([role], [aria-pressed], [aria-expanded]), [role=button], input[type=submit]";
const CONTROLS = `a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=tab],
  [role=checkbox], [role=radio], [role=switch], [role=menuitem], [role=option], [role=slider]`;
const MENUS =
  "select:not([size], [multiple]), [role=menu], [popovertarget], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])";
const TARGET = 44;
const MAX_KINDS = 12;

/** @typedef {{ element: Element, detail?: string }} Found */

/**
 * One for each kind of element.
 * @param {(Element | Found)[]} items
 */
function listed(items) {
  const found = items.map((item) => ("element" in item ? item : { element: item, detail: "" }));
  const kinds = new Map(found.reverse().map((one) => [kindOf(one.element), one]));
  return [...kinds]
    .slice(-MAX_KINDS)
    .map(([kind, { element, detail }]) => ({ kind, detail, selector: selectorOf(element) }));
}

/**
 * A label takes the touch for its input, and a positioned pseudo-element can stretch a target.
 * @param {Element} control
 * @returns {Found[]}
 */
function smallTarget(control) {
  const isInSentence =
    getComputedStyle(control).display === "inline" &&
    [...(control.parentNode?.childNodes ?? [])].some(
      (node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim(),
    );
  if (isInSentence) return [];
  const labels = Array.from(/** @type {HTMLInputElement} */ (control).labels ?? []);
  const isTicked = control.matches("[type=checkbox], [type=radio]");
  const stretches = ["::before", "::after"]
    .map((pseudo) => getComputedStyle(control, pseudo))
    .filter((style) => style.position === "absolute" && style.content !== "none")
    .map((style) => ({ width: Number.parseFloat(style.width), height: Number.parseFloat(style.height) }));
  const parts = [control, ...labels.filter((label) => isTicked || label.contains(control))];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  if ([...boxes, ...stretches].some(({ width, height }) => Math.min(width, height) >= TARGET - 0.5))
    return [];
  return [{ element: control, detail: `${Math.round(boxes[0].width)} by ${Math.round(boxes[0].height)}` }];
}

/** @param {Element} element */
function scrollsDown(element) {
  return (
    !element.matches("html, textarea, select") &&
    element.scrollHeight > element.clientHeight + 1 &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}

/** @param {Element} element */
function isInRow(element) {
  return ancestorsOf(element).some(
    (one) =>
      one.matches("li, tr, [role=row], [role=listitem], [role=group], [role=radiogroup]") ||
      (one.className &&
        [one.previousElementSibling, one.nextElementSibling].some(
          (other) => other && kindOf(other) === kindOf(one) && other.querySelector(BUTTONS),
        )),
  );
}

/**
 * The cards of a row that scrolls sideways; none if it is something else, such as a table or a row of chips.
 * @param {Element} element
 */
function cardsOf(element) {
  if (element.scrollWidth <= element.clientWidth + 1) return [];
  if (!/auto|scroll/.test(getComputedStyle(element).overflowX)) return [];
  const track = element.childElementCount === 1 ? element.children[0] : element;
  const cards = [...track.children].filter((card) => card.getBoundingClientRect().height >= 100);
  const tops = new Set(cards.map((card) => Math.round(card.getBoundingClientRect().top)));
  return cards.length > 1 && tops.size === 1 ? cards : [];
}

/** @param {Element[]} cards */
function contentFault(cards) {
  if (cards.length < 3 || cards.length > 8) return `has ${cards.length} items`;
  if (cards.some((card) => card.querySelectorAll(BUTTONS).length > 1))
    return "has several actions on one card";
  /** @param {Element} one */
  const isPicture = (one) =>
    one.matches("img, svg, canvas") || getComputedStyle(one).backgroundImage !== "none";
  return cards.every((card) => contentsOf(card).elements.some(isPicture)) ? "" : "has a card with no picture";
}

/**
 * @param {Element} carousel
 * @param {Element[]} cards
 */
function shapeFault(carousel, cards) {
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const { right, left } = carousel.getBoundingClientRect();
  const differs = (/** @type {DOMRect} */ box) =>
    Math.abs(box.width - boxes[0].width) > 1 || Math.abs(box.height - boxes[0].height) > 1;
  if (boxes.some(differs)) return "the cards differ in size";
  const peeks = boxes
    .slice(1)
    .some((box) => [left, right].some((edge) => box.left < edge && box.right > edge));
  return peeks ? "" : "the next card does not show at the edge";
}

/** @param {Document} page */
function spinners(page) {
  return page.getAnimations().flatMap(({ effect }) => {
    const keyed = /** @type {KeyframeEffect} */ (effect);
    const turns = keyed.getKeyframes().some((frame) => frame.rotate || /rotate/.test(`${frame.transform}`));
    return turns && keyed.getTiming().iterations === Infinity && isForEyes(keyed.target)
      ? (keyed.target ?? [])
      : [];
  });
}

/**
 * Whether the colours change when the host's variables do. An animation sets them without the app noticing.
 * @param {Document} page
 * @param {string[]} names
 * @param {() => string} colours
 */
function followsVariables(page, names, colours) {
  const before = colours();
  const other = Object.fromEntries(names.map((name) => [name, "rgb(1, 2, 3)"]));
  const trials = [page.documentElement, page.body].map((one) =>
    one.animate([other, other], { fill: "both" }),
  );
  const follows = colours() !== before;
  for (const trial of trials) trial.cancel();
  return follows || !names.length;
}

/**
 * @param {Subject} subject
 * @param {{ insets: Record<string, number>, hostColours: string[] }} host
 */
function survey({ page, view, frame }, { insets, hostColours }) {
  const { elements: all, texts } = contentsOf(page.documentElement);
  const elements = all.filter(isForEyes);
  const matching = (/** @type {string} */ selector) => elements.filter((one) => one.matches(selector));
  const holders = [...new Set(texts.flatMap((text) => renderedParent(text) ?? []))].filter(isForEyes);
  const styles = holders.map((holder) => getComputedStyle(holder));
  const colours = () =>
    styles
      .slice(0, 200)
      .map((style) => style.color + style.backgroundColor)
      .join();
  const controls = matching(CONTROLS);
  const actions = matching(BUTTONS).filter(
    (button) => /\p{L}/u.test(button.textContent ?? "") && !isInRow(button),
  );
  const carousels = elements
    .map((element) => ({ element, cards: cardsOf(element) }))
    .filter((one) => one.cards.length);
  /** @param {Element} control */
  const isUnsafe = (control) => {
    const box = control.getBoundingClientRect();
    const isScrolled = ancestorsOf(control).some((one) => one.scrollWidth > one.clientWidth + 1);
    const margins = [
      box.top - insets.top,
      box.left - insets.left,
      view.innerWidth - insets.right - box.right,
    ];
    return !isScrolled && Math.min(...margins) < -0.5;
  };
  const clippers = possibleClippers(all, readSheets(treeRoots(page, all)).rules);
  const loaded = [...page.fonts].filter((font) => font.status !== "unloaded");
  const scrollable = frame.height.scrollable();
  return {
    height: scrollable > view.innerHeight ? scrollable : frame.height.content(),
    sizes: [...new Set(styles.map((style) => style.fontSize))].sort(),
    weights: [...new Set(styles.map((style) => style.fontWeight))].sort(),
    fonts: [...new Set(loaded.map((font) => font.family))],
    colours: colours(),
    usesHostColours: followsVariables(page, hostColours, colours),
    elements: {
      "touch-target": listed(controls.flatMap(smallTarget)),
      "safe-area": listed(controls.filter(isUnsafe)),
      "nested-scroll": listed(elements.filter(scrollsDown)),
      actions: listed(actions.length > 2 ? [{ element: actions[2], detail: `${actions.length}` }] : []),
      navigation: listed(matching("[role=tablist], nav[aria-label*=breadcrumb i], [class*=breadcrumb]")),
      menus: listed(matching(MENUS)),
      "chat-input": listed(
        matching("textarea, input").filter((one) =>
          /^(ask|chat|(type|send) (a|your) message)\b/i.test(one.getAttribute("placeholder") ?? ""),
        ),
      ),
      carousel: listed(
        carousels
          .map(({ element, cards }) => ({ element, detail: contentFault(cards) }))
          .filter((one) => one.detail),
      ),
      "carousel-cards": listed(
        carousels
          .map(({ element, cards }) => ({ element, detail: shapeFault(element, cards) }))
          .filter((one) => one.detail),
      ),
      logo: listed(
        matching(
          ":is(img, svg):is([alt*=logo i], [class*=logo i], [aria-label*=logo i], [src*=logo i]:not([src^='data:']))",
        ),
      ),
      "transparent-background": listed(
        matching("html, body").filter((one) => rgba(getComputedStyle(one).backgroundColor)?.[3]),
      ),
      spinner: listed(spinners(page)),
      "enlarged-text": listed([
        ...(findOverflow(page)?.elements ?? []).map((element) => ({ element, detail: "is too wide" })),
        ...clippers
          .filter((one) => findCutText(one))
          .map((element) => ({ element, detail: "cuts off text" })),
      ]),
    },
  };
}

defineProbe("guidelines", { survey });
