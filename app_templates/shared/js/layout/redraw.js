// For the views that are drawn whole, as the templates draw them.
import { rememberPlace } from "../page/render.js";
import { effect, signal } from "./reactive.js";

let instances = 0;

/**
 * Fills the element, and again when something that `draw` read changes, or when it calls `redraw`.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {(redraw: () => void) => (Node | false)[]} draw
 */
export function redrawn(element, draw) {
  const turn = signal({});
  const instance = ++instances;
  effect(() => {
    turn.get();
    const restorePlace = element.contains(document.activeElement) && rememberPlace();
    element.replaceChildren(...draw(() => turn.set({})).filter((node) => node instanceof Node));
    // The focus is found again by its key, which another instance must not share.
    /** @type {HTMLElement} */ for (const keyed of element.querySelectorAll("[data-key]"))
      keyed.dataset.key += ` ${instance}`;
    if (restorePlace) restorePlace();
  });
  return element;
}
