// Sets the app's frame to one width after another, and notes what overflows or is cut off at each.

import { finishAnimations } from "../pane/look.js";
import { findCutText, possibleClippers } from "./lib/clipping.js";
import { drawnData, setAside } from "./lib/drawn_data.js";
import { signatureReader } from "./lib/layout_signature.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { findOverflow, ownOverflow } from "./lib/overflow.js";
import { readSheets, skipTo } from "./lib/sheets.js";
import { ancestorsOf, contentsOf, renderedParent, treeRoots } from "./lib/tree.js";

// The window's heartbeat must be answered during a long sweep.
const BREATH_MS = 500;
const MAX_CAUSES = 40;
const SIGNATURE_STRIDE = 20;
// Real frames are slow, and slower for an app that waits until resizing has stopped.
const FRAME_STRIDE = 4;
const DEBOUNCED_STRIDE = 25;
const MAX_REMEMBERED = 16;

/** @type {Map<string, Map<number, string>>} For drawn data that had no fault: its left and right at each width. */
const faultless = new Map();

/**
 * How the app learns of a new width: not at all, from a resize event sent at once, or in real frames.
 * @typedef {{ widths: number[], pace: "still" | "events" | "frames", delay: number }} Plan
 * @typedef {Plan & { marks: number[], everyWidth: boolean, data?: string | null }} SweepPlan
 * @typedef {{ rule: string, kind: string, selector: string, text: string, by: number, widths: number[] }} WidthFault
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
 * What is wrong at the present width, by cause.
 * @param {Document} page
 * @param {Element[]} clippers
 */
function faultsNow(page, clippers) {
  const overflow = findOverflow(page);
  const wide = overflow?.elements.map((element) => ({
    rule: "overflow",
    element,
    text: "",
    by: overflow.elements.length > 1 ? ownOverflow(element, overflow.by) : overflow.by,
  }));
  const cut = clippers.flatMap((element) => {
    const text = findCutText(element)?.data.trim().slice(0, 200);
    return text ? { rule: "clipped-text", element, text, by: 0 } : [];
  });
  const faults = [...(wide ?? []), ...cut].map((fault) => ({ ...fault, kind: causeOf(fault.element) }));
  // Of those with one cause, the widest is kept, and of those the first in the page.
  faults.reverse().sort((one, other) => one.by - other.by);
  return new Map(faults.map((fault) => [`${fault.rule} ${fault.kind}`, fault]));
}

/**
 * Lays the page out at every so many widths, and then between any two that differ in their faults or their signature.
 * @param {Subject} subject
 * @param {SweepPlan} plan
 * @param {() => void} [visit] Is called at each width that is laid out.
 * @param {Element} [aside] What is in it is not looked at.
 */
function sweepPage(subject, plan, visit, aside) {
  const { page, view } = subject;
  const { widths, pace, delay } = plan;
  const survey = () => {
    const elements = contentsOf(page.documentElement).elements.filter((one) => !aside?.contains(one));
    const sheets = readSheets(treeRoots(page, elements));
    const signature =
      pace === "events" || plan.everyWidth ? undefined : signatureReader(view, elements, sheets);
    return { clippers: possibleClippers(elements, sheets.rules), signature };
  };
  return resizing(subject, plan, async (resize) => {
    let known = survey();
    let breathed = performance.now();
    /** @type {Map<string, WidthFault>} */
    const found = new Map();
    /** @param {number} at */
    const tryAt = async (at) => {
      const isDue = performance.now() - breathed > BREATH_MS;
      if (isDue) await pause(0);
      if (isDue) breathed = performance.now();
      resize(widths[at]);
      if (pace === "frames") {
        await twoFrames().then(() => delay && pause(delay));
        finishAnimations(page, { holdEndless: true });
      }
      if (isDue || pace !== "still") known = survey();
      const faults = faultsNow(page, known.clippers);
      visit?.();
      for (const [cause, { element, ...fault }] of faults) {
        const earlier = found.get(cause);
        if (earlier) earlier.by = Math.max(earlier.by, fault.by);
        else if (found.size < MAX_CAUSES)
          found.set(cause, { ...fault, selector: selectorOf(element), widths: [] });
      }
      return { at, causes: [...faults.keys()].sort(), signature: known.signature?.() };
    };
    /** @typedef {Awaited<ReturnType<typeof tryAt>>} Trial */
    /**
     * Settles the widths after `low`, up to and with `high`.
     * @param {Trial} low
     * @param {Trial} high
     */
    const settle = async (low, high) => {
      if (high.at - low.at > 1 && `${low.causes} ${low.signature}` !== `${high.causes} ${high.signature}`) {
        const middle = await tryAt((low.at + high.at) >> 1);
        await settle(low, middle);
        await settle(middle, high);
        return;
      }
      for (const cause of high.causes)
        found.get(cause)?.widths.push(...widths.slice(low.at + 1, high.at + 1));
    };
    const stride =
      pace === "frames" ? (delay ? DEBOUNCED_STRIDE : FRAME_STRIDE) : known.signature ? SIGNATURE_STRIDE : 1;
    const marks = pace === "frames" ? plan.marks : [];
    /** @type {Trial} */
    let last = { at: -1, causes: [], signature: undefined };
    for (const [at, width] of widths.entries()) {
      if (at % stride && at < widths.length - 1 && !marks.includes(width)) continue;
      const next = await tryAt(at);
      await settle(last, next);
      last = next;
    }
    return [...found.values()];
  });
}

/**
 * Leaves out a template's drawn data if that had no fault in another state, and has the same room at each width.
 * @param {Subject} subject
 * @param {SweepPlan} plan
 */
async function sweep(subject, plan) {
  const { page, view } = subject;
  const holder = drawnData(page);
  if (!plan.data || plan.pace !== "still" || !holder) return sweepPage(subject, plan);
  const key = `${plan.data} ${plan.widths} ${plan.everyWidth}`;
  /** @type {Map<number, string>} */
  const places = new Map();
  const notePlace = () => {
    const { left, right } = holder.getBoundingClientRect();
    places.set(view.innerWidth, `${left} ${right}`);
  };
  const before = faultless.get(key);
  if (before && !possibleClippers(ancestorsOf(holder), readSheets([page]).rules).length) {
    const putBack = setAside(holder);
    const faults = await sweepPage(subject, plan, notePlace, holder).finally(putBack);
    const hasMoved = [...places].some(([width, place]) => (before.get(width) ?? place) !== place);
    if (!faults.length && !hasMoved) return faults;
  }
  const faults = await sweepPage(subject, plan, notePlace);
  if (faultless.size > MAX_REMEMBERED) faultless.clear();
  if (!faults.length) faultless.set(key, places);
  return faults;
}

defineProbe("layout", { scout, sweep });
