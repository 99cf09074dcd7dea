// The page's half of a step: it finds the control, waits for the real input, and lets the app answer.

import { finishAnimations, nextFrame, visibleText } from "../pane/look.js";
import { afterPendingMessages, ownTime, pause } from "../pane/own_time.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { ancestorsOf, contentsOf, isShown } from "./lib/tree.js";
import {
  controlsNamed,
  controlsOf,
  FIELDS,
  focusedIn,
  isControl,
  isDisabled,
  isWithin,
  nameOf,
  surfaceOf,
  TICKS,
  tidy,
} from "./press/controls.js";
import { shapesOf, signatureOf, watchEffects } from "./press/effects.js";
import { movesOf } from "./press/moves.js";

// For input that never arrives, as when it lands in a frame of the app's own.
const MAX_INPUT_WAITS = 1500;
const MAX_TIMERS = 300;
const MAX_FRAMES = 10;
const WALL_QUIET_MS = 250;
const TYPED =
  "textarea, [contenteditable], input:not([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=range], [type=color])";

/** @type {{ control?: Element, arrived: number, hadFocus: boolean, left: boolean, stop: AbortController, acted: () => boolean } | undefined} */
let current;

/**
 * @param {Subject} subject
 * @param {Element} [control]
 */
function listen(subject, control) {
  current?.stop.abort();
  const stop = new AbortController();
  const step = { control, arrived: 0, hadFocus: false, left: false, stop, acted: () => true };
  const options = { capture: true, signal: stop.signal };
  const { view, page } = subject;
  const count = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    step.arrived += 1;
    step.hadFocus = !!control && focusedIn(page) === control;
  };
  for (const type of ["pointerup", "keyup"]) view.addEventListener(type, count, options);
  view.addEventListener("blur", ({ target }) => (step.left ||= target === view && !control), options);
  current = step;
  return step;
}

/**
 * A point at which a click lands on the element, and not on a control inside it.
 * @param {Element} surface
 */
function pointOn(surface) {
  const root = /** @type {Document} */ (surface.getRootNode());
  const points = [...surface.getClientRects()].slice(0, 3).flatMap((box) =>
    [0.5, 0.1, 0.9].flatMap((down) =>
      [0.5, 0.1, 0.9].map((across) => ({
        x: box.left + box.width * across,
        y: box.top + box.height * down,
      })),
    ),
  );
  return points.find(({ x, y }) => {
    const hit = root.elementFromPoint(x, y);
    const chain = hit ? [hit, ...ancestorsOf(hit)] : [];
    const inner = chain.slice(0, chain.indexOf(surface));
    return chain.includes(surface) && (surface.localName === "label" || !inner.some(isControl));
  });
}

/**
 * Fields that open a picker of the system's are set as the picker would set them.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function choose(field, text) {
  let value = text;
  if (field.localName === "select") {
    const options = [.../** @type {HTMLSelectElement} */ (/** @type {Element} */ (field)).options];
    const option =
      options.find((one) => tidy(one.text) === tidy(text)) ?? options.find((one) => one.value === text);
    if (!option) return { fault: "option", names: options.map((one) => one.text) };
    value = option.value;
  }
  field.value = value;
  if (value && !field.value) return { fault: "value" };
  for (const type of ["input", "change"])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return {};
}

/**
 * Gets ready for a step, and says which input it takes: a click at a point, typing, or none.
 * @param {Subject} subject
 * @param {{ kind: string, name: string, value: string, nth: number }} step
 */
async function begin(subject, { kind, name, value, nth }) {
  const { view, page, frame } = subject;
  frame.quiet.driven = !!ownTime(view, "hold");
  if (!page.hasFocus()) view.focus();
  if (kind === "press") return listen(subject) && {};
  const control = controlsNamed(page, name, kind === "fill")[nth - 1];
  if (!control) return { fault: "missing", names: [...new Set(controlsOf(page).map(nameOf))].slice(0, 300) };
  const selector = selectorOf(control);
  const field = /** @type {HTMLInputElement} */ (control);
  if (isDisabled(control) || (kind === "fill" && field.readOnly)) return { fault: "disabled", selector };
  if (kind === "fill" && control.matches(TICKS) && field.checked === !/^(false|no|off|0|)$/i.test(value))
    return listen(subject) && {};
  if (control.matches(FIELDS)) {
    field.focus();
    listen(subject);
    if (kind !== "fill") return {};
    if (!control.matches(TYPED)) return { selector, ...choose(field, value) };
    if (field.select) field.select();
    else view.getSelection()?.selectAllChildren(control);
    return { types: true };
  }
  const surface = surfaceOf(control) ?? control;
  if (!pointOn(surface)) {
    surface.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    await nextFrame();
  }
  const point = pointOn(surface);
  if (!point) return { fault: "covered", selector };
  listen(subject, control).acted = watchEffects(subject);
  const box = frame.element.getBoundingClientRect();
  return { point: { x: point.x + box.left, y: point.y + box.top } };
}

/**
 * @param {Subject} _subject
 * @param {number} inputs
 */
async function arrival(_subject, inputs) {
  for (let waits = 0; current && current.arrived < inputs && !current.left; waits += 1) {
    if (waits === MAX_INPUT_WAITS) return false;
    await pause(waits < 20 ? 2 : 10);
  }
  await afterPendingMessages();
  return true;
}

/**
 * Runs the app's timers up to `until` of its own time. False if it stopped early, for the host to answer.
 * @param {Subject} subject
 * @param {{ until: number, restart: boolean }} span
 */
async function pass({ view, page, frame }, { until, restart }) {
  const asked = frame.requests;
  if (restart) frame.quiet.driven = !!ownTime(view, "hold");
  await afterPendingMessages();
  if (!ownTime(view)) await frame.quiet.after(WALL_QUIET_MS);
  for (let [timers, frames] = [0, 0]; timers < MAX_TIMERS; ) {
    await afterPendingMessages();
    if (frame.requests !== asked) return false;
    const time = ownTime(view);
    if (!frames || (time?.frame !== undefined && frames < MAX_FRAMES)) {
      frames += 1;
      finishAnimations(page);
      frame.measure();
      await (frame.rendered ? nextFrame() : frame.firstRendering());
    } else if (time?.timer !== undefined && time.timer <= until) {
      timers += 1;
      ownTime(view, "next");
    } else break;
  }
  finishAnimations(page);
  frame.measure();
  return true;
}

/** @param {Subject} subject */
function outcome({ view, page }) {
  ownTime(view, "release");
  const { control, hadFocus, acted } = current ?? {};
  const focused = focusedIn(page);
  const isGone = !!control && !(control.isConnected && isShown(control));
  const hasMoved = !!focused && !!control && !isWithin(control, focused) && !isWithin(focused, control);
  const canHoldFocus = () => controlsOf(page).some((one) => !isDisabled(one));
  return {
    acted: (acted?.() ?? true) || hasMoved,
    lostFocus: hadFocus && isGone && !focused?.checkVisibility() && canHoldFocus(),
  };
}

/** @param {Subject} subject */
function survey({ page }) {
  return { moves: movesOf(page), shapes: shapesOf(page), signature: signatureOf(page) };
}

/**
 * What is on show, fields included.
 * @param {Subject} subject
 */
function text({ page }) {
  const fields = contentsOf(page.documentElement).elements.filter(
    (one) => one.matches("input:not([type=password]), textarea") && one.matches(FIELDS) && isShown(one),
  );
  return [visibleText(page), ...fields.map((one) => /** @type {HTMLInputElement} */ (one).value)].join("\n");
}

/**
 * Puts the focus on a control that keeps Tab for itself or takes the focus back. Real keys then tell if it is a trap.
 * @param {Subject} subject
 */
async function focusSuspect({ view, page }) {
  view.focus();
  const before = /** @type {HTMLElement | null} */ (focusedIn(page));
  const all = /** @type {HTMLElement[]} */ (controlsOf(page).filter((one) => !isDisabled(one)));
  const stops = all.length > 40 ? [...all.slice(0, 30), ...all.slice(-10)] : all;
  ownTime(view, "hold");
  try {
    for (const stop of stops) {
      stop.focus({ preventScroll: true });
      if (focusedIn(page) !== stop) continue;
      const init = {
        key: "Tab",
        code: "Tab",
        keyCode: 9,
        which: 9,
        bubbles: true,
        cancelable: true,
        composed: true,
      };
      const isKept = !stop.dispatchEvent(new KeyboardEvent("keydown", init));
      if (!isKept) stop.blur();
      if (!isKept && (ownTime(view)?.timer ?? Infinity) <= (ownTime(view)?.now ?? 0) + 20)
        ownTime(view, "next");
      if (!isKept && !focusedIn(page)) continue;
      stop.focus({ preventScroll: true });
      return { kind: kindOf(stop), selector: selectorOf(stop) };
    }
    before?.focus({ preventScroll: true });
    return null;
  } finally {
    ownTime(view, "release");
  }
}

/**
 * Where the focus is after a key; nothing once it has left the app.
 * @param {Subject} subject
 */
function focus({ page }) {
  const focused = page.hasFocus() ? focusedIn(page) : null;
  const isButton = focused?.matches("button, [role=button], [type=button], [type=submit], a[href]");
  return focused && { selector: selectorOf(focused), isButton };
}

/**
 * Runs a few of the timers that are due in the next seconds, and says whether there were any.
 * @param {Subject} subject
 */
async function tick({ view }) {
  let ran = 0;
  for (let time = ownTime(view, "hold"); ran < 2 && (time?.timer ?? Infinity) <= 5000; time = ownTime(view)) {
    ownTime(view, "next");
    await afterPendingMessages();
    ran += 1;
  }
  ownTime(view, "release");
  return ran > 0;
}

defineProbe("press", {
  begin,
  arrival,
  pass,
  outcome,
  survey,
  text,
  focusSuspect,
  focus,
  tick,
  focusOn: ({ page }, selector) =>
    /** @type {HTMLElement | undefined} */ (
      controlsOf(page).find((one) => selectorOf(one) === selector)
    )?.focus(),
  signature: ({ page }) => signatureOf(page),
  keys: ({ page }) => movesOf(page).map(({ key }) => key),
});
