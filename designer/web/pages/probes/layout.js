// Sets the app's frame to one width after another, and notes what overflows or is cut off at each.

import { finishAnimations } from "../pane/look.js";
import { findCutText, possibleClippers } from "./lib/clipping.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { findOverflow } from "./lib/overflow.js";
import { readSheets, skipTo } from "./lib/sheets.js";
import { contentsOf, renderedParent, treeRoots } from "./lib/tree.js";

// The window's heartbeat must be answered during a long sweep.
const BREATH_MS = 500;
const MAX_CAUSES = 40;

/**
 * How the app learns of a new width: not at all, from a resize event sent at once, or in real frames.
 * @typedef {{ widths: number[], pace: "still" | "events" | "frames", delay: number }} Plan
 * @typedef {{ rule: string, kind: string, selector: string, text: string, by: number, widths: number[] }} Sighting
 */

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** One frame tells the app of its size, and it may put off its drawing to the next. */
async function twoFrames() {
  const frames = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  await Promise.race([frames, pause(1000)]);
  await new Promise((resolve) => setTimeout(resolve));
}

/**
 * Runs `work` with a way to set the width, and puts everything back.
 * @template T
 * @param {Subject} subject
 * @param {Omit<Plan, "widths">} plan
 * @param {(resize: (width: number) => void) => Promise<T>} work
 */
async function resizing({ view, page, frame }, { pace, delay }, work) {
  const { style } = frame.element;
  const before = style.width;
  const resume = skipTo(view, treeRoots(page, contentsOf(page.documentElement).elements), [
    "transition",
    "animation",
  ]);
  /** @param {string} width */
  const resize = (width) => {
    style.width = width;
    frame.height.expectChange();
    if (pace === "still") return;
    frame.element.getBoundingClientRect();
    if (pace === "events") view.dispatchEvent(new view.Event("resize"));
  };
  try {
    return await work((width) => resize(`${width}px`));
  } finally {
    resize(before);
    if (pace !== "still") await twoFrames().then(() => pause(delay));
    resume();
    finishAnimations(page, { holdEndless: true });
  }
}

/**
 * The slowest pace at which the app was seen to redraw; "late" if that was only after the delay.
 * @param {Subject} subject
 * @param {{ widths: number[], delay: number }} plan
 */
function scout(subject, { widths, delay }) {
  const markup = () => {
    const roots = treeRoots(subject.page, contentsOf(subject.page.documentElement).elements);
    // The official SDK sets and clears a style on the root to measure it.
    const root = subject.page.documentElement.outerHTML.replace(' style=""', "");
    return root + roots.map((one) => ("host" in one ? one.innerHTML : "")).join();
  };
  return resizing(subject, { pace: "events", delay }, async (resize) => {
    let pace = "still";
    for (const width of widths) {
      const before = markup();
      resize(width);
      const atOnce = markup();
      await twoFrames();
      if (markup() !== atOnce) return "frames";
      if (delay && (await pause(delay).then(markup)) !== atOnce) return "late";
      if (atOnce !== before) pace = "events";
    }
    return pace;
  });
}

/** @param {Element} element */
function causeOf(element) {
  const parent = renderedParent(element);
  const unnamed = !element.classList.length && parent;
  if (element.id && !/\d/.test(element.id)) return `#${element.id}`;
  return unnamed ? `${kindOf(parent)} > ${kindOf(element)}` : kindOf(element);
}

/**
 * @param {Subject} subject
 * @param {Plan} plan
 */
function sweep(subject, plan) {
  const { page } = subject;
  /** @type {Map<string, Sighting>} */
  const found = new Map();
  /**
   * @param {number} width
   * @param {Element} element
   * @param {{ rule: string, text: string, by: number }} fault
   */
  const note = (width, element, fault) => {
    const kind = causeOf(element);
    const key = `${fault.rule} ${kind}`;
    if (!found.has(key) && found.size < MAX_CAUSES) {
      found.set(key, { ...fault, kind, selector: selectorOf(element), widths: [] });
    }
    const sighting = found.get(key);
    if (sighting && sighting.widths.at(-1) !== width) sighting.widths.push(width);
    if (sighting) sighting.by = Math.max(sighting.by, fault.by);
  };
  const survey = () => {
    const { elements } = contentsOf(page.documentElement);
    return possibleClippers(elements, readSheets(treeRoots(page, elements)).rules);
  };
  return resizing(subject, plan, async (resize) => {
    let clippers = survey();
    let breathed = performance.now();
    for (const width of plan.widths) {
      if (performance.now() - breathed > BREATH_MS) {
        await pause(0);
        breathed = performance.now();
        clippers = survey();
      }
      resize(width);
      if (plan.pace === "frames") {
        await twoFrames();
        if (plan.delay) await pause(plan.delay);
        finishAnimations(page, { holdEndless: true });
      }
      if (plan.pace !== "still") clippers = survey();
      const overflow = findOverflow(page);
      for (const element of overflow?.elements ?? []) {
        note(width, element, { rule: "overflow", text: "", by: overflow?.by ?? 0 });
      }
      for (const clipper of clippers) {
        const text = findCutText(clipper)?.data.trim().slice(0, 200);
        if (text) note(width, clipper, { rule: "clipped-text", text, by: 0 });
      }
    }
    return [...found.values()];
  });
}

defineProbe("layout", { scout, sweep });
