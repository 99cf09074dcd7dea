// Tells whether a press did anything, and whether what it shows is of a kind that has been seen.

import { ownTime } from "../../pane/own_time.js";
import { digest } from "../lib/digest.js";
import { kindOf } from "../lib/names.js";
import { contentsOf, isShown, renderedParent, treeRoots } from "../lib/tree.js";

const EVENTS = ["invalid", "toggle", "close", "scroll", "copy", "reset", "play", "pause"];
const MAX_CANVASES = 4;

/**
 * The same for two moments at which the page is the same.
 * @param {Document} page
 */
export function signatureOf(page) {
  const { elements } = contentsOf(page.documentElement);
  const states = elements.map((one) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (one);
    return [value, checked, one.shadowRoot?.innerHTML, one.matches(":popover-open")].join();
  });
  return digest([page.body?.outerHTML, ...states]);
}

/**
 * Each kind of element on show, with its colours. Its words and its figures do not count.
 * @param {Document} page
 */
export function shapesOf(page) {
  const shapes = contentsOf(page.documentElement)
    .elements.filter(isShown)
    .map((one) => {
      const [style, parent] = [getComputedStyle(one), renderedParent(one)];
      const attributes = one.getAttributeNames().filter((name) => !name.startsWith("data-"));
      const paint = [style.color, style.backgroundColor, style.opacity];
      const id = one.getAttribute("id")?.replace(/\d+/g, "");
      return [parent && kindOf(parent), kindOf(one), id, attributes, paint, !one.textContent].join();
    });
  return [...new Set(shapes)].map((shape) => digest([shape]));
}

/** @param {Subject} subject */
function tracesOf({ view, page, frame }) {
  const pictures = [...page.querySelectorAll("canvas")].slice(0, MAX_CANVASES).map((canvas) => {
    try {
      return canvas.toDataURL();
    } catch {
      // It holds a picture from another origin.
      return Math.random();
    }
  });
  const stored = [localStorage, sessionStorage].map((storage) => JSON.stringify({ ...storage }));
  const counts = [frame.mutations, frame.requests, ownTime(view)?.effects];
  return digest([signatureOf(page), ...pictures, ...stored, ...counts, view.getSelection()?.toString()]);
}

/**
 * Starts watching. The function that it returns stops, and says whether anything happened.
 * @param {Subject} subject
 */
export function watchEffects(subject) {
  const { view, page } = subject;
  const [before, stop] = [tracesOf(subject), new AbortController()];
  let happened = false;
  const note = () => {
    happened = true;
  };
  const observer = new MutationObserver(note);
  for (const root of treeRoots(page, contentsOf(page.documentElement).elements)) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of EVENTS) root.addEventListener(type, note, { capture: true, signal: stop.signal });
  }
  view.navigation.addEventListener(
    "navigate",
    (event) => event.destination.url.endsWith("#") || note(),
    stop,
  );
  return () => {
    observer.disconnect();
    stop.abort();
    return happened || tracesOf(subject) !== before;
  };
}
