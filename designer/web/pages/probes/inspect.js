// Hover, select and rewrite; and the outline of a finding's elements.

import { describe, rootVariables } from "./inspect/describe.js";
import { Overlay } from "./inspect/overlay.js";
import { placeOf, shortName } from "./inspect/selectors.js";
import { scrollAround } from "./lib/scrolling.js";

/** @typedef {{ picking: boolean, selected: string, marked: string }} Wanted */

const MAX_MARKED = 200;
const overlay = new Overlay();
/** @type {Wanted} */
const wanted = { picking: false, selected: "", marked: "" };
/** @type {Subject} */
let subject;
/** @type {Element | undefined} */
let hovered;

/** @param {string} selector */
function findAll(selector) {
  try {
    return selector ? [...subject.page.querySelectorAll(selector)].slice(0, MAX_MARKED) : [];
  } catch {
    // A finding may name an element in a shadow tree, in a form that is no selector.
    return [];
  }
}

function draw() {
  const [selected] = findAll(wanted.selected);
  overlay.draw({
    hovered,
    name: hovered ? shortName(hovered) : "",
    selected,
    marked: findAll(wanted.marked),
  });
}

/** @param {MouseEvent} event */
function under({ clientX, clientY }) {
  const hit = subject.page.elementFromPoint(clientX, clientY) ?? undefined;
  // A row or a card may be one stretched button, which would hide everything on it from the pointer.
  const isHere = (/** @type {Element} */ element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
  };
  return hit && !isHere(hit) ? subject.page.elementsFromPoint(clientX, clientY).find(isHere) : hit;
}

/**
 * A click on a button's words means the button, which has the fill and the border.
 * @param {MouseEvent} event
 */
function meant(event) {
  const hit = under(event);
  return hit?.matches("button > span:not([class], [id], [style])") ? (hit.parentElement ?? hit) : hit;
}

/**
 * The first run of words in an element, beside or inside whatever icons it has.
 * @param {Element} element
 */
function wordsOf(element) {
  const inner = element.matches("button, a, label") ? element.querySelectorAll("*") : [];
  return [element, ...inner]
    .flatMap((part) => [...part.childNodes])
    .find((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim());
}

/** @param {Element | undefined} element */
function rewrite(element) {
  const words = element && wordsOf(element);
  const start = words?.parentElement ?? element;
  const marked = start?.closest("[data-option], [data-field]");
  const holder = marked ?? start;
  const before = (marked ?? words)?.textContent?.replace(/\s+/g, " ").trim();
  if (!holder || !before) return;
  const source = {
    option: holder.getAttribute("data-option"),
    field: holder.getAttribute("data-field"),
    status: holder.closest(".badge[data-tone]")?.getAttribute("title") ?? null,
  };
  subject.tell({ type: "rewriting", ...source, before, text: before });
  overlay.rewrite(holder, before, (text) => subject.tell({ type: "rewritten", ...source, before, text }));
}

overlay.shield.onpointermove = (event) => {
  hovered = meant(event);
  draw();
};
overlay.shield.onpointerleave = () => {
  hovered = undefined;
  draw();
};
overlay.shield.onclick = (event) => {
  const element = meant(event);
  if (element) subject.tell({ type: "selected", place: placeOf(element) });
};
overlay.shield.ondblclick = (event) => rewrite(under(event));
overlay.shield.addEventListener("wheel", (event) => scrollAround(under(event), event), { passive: false });
addEventListener("resize", () => subject && draw());

defineProbe("inspect", {
  /** @param {Wanted & { reveal: boolean, scale: number }} changes */
  show(shown, changes) {
    if (shown.page !== subject?.page) {
      hovered = undefined;
      for (const type of ["scroll", "animationend", "transitionend", "click"]) {
        shown.view.addEventListener(type, () => requestAnimationFrame(draw), true);
      }
    }
    subject = shown;
    Object.assign(wanted, changes);
    overlay.outlines.style.setProperty("--scale", String(changes.scale));
    overlay.shield.hidden = !wanted.picking;
    if (!wanted.picking) hovered = undefined;
    if (changes.reveal) findAll(wanted.marked)[0]?.scrollIntoView({ block: "center", inline: "nearest" });
    draw();
  },
  describe({ view, page }, place) {
    const element = place && page.querySelector(place);
    return { element: element ? describe(view, element) : null, variables: rootVariables(view) };
  },
  /**
   * @param {Subject} subject
   * @param {{ place: string, way: "parent" | "child" | "previous" | "next" }} move
   */
  step({ page }, move) {
    const { place, way } = move;
    const element = (place && page.querySelector(place)) || page.body;
    const siblings = [...(element.parentElement?.children ?? [])];
    const position = siblings.indexOf(element);
    const candidates = {
      parent: element === page.body ? [] : [element.parentElement],
      child: [...element.children],
      previous: siblings.slice(0, position).reverse(),
      next: siblings.slice(position + 1),
    }[way];
    return placeOf(candidates.find((other) => other?.checkVisibility()) ?? element);
  },
  stopRewriting: () =>
    document.querySelector(".rewrite")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })),
  rewrite: ({ page }, place) => rewrite(page.querySelector(place) ?? undefined),
});
