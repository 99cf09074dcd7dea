// For the views that are drawn whole, as the templates draw them.
import { h } from "../core/dom.js";
import { placeChildren, rememberPlace } from "../page/render.js";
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
    placeChildren(
      element,
      draw(() => turn.set({})).filter((node) => node instanceof Node),
    );
    // The focus is found again by its key, which another instance must not share.
    for (const keyed of element.querySelectorAll("[data-key]"))
      keyed.setAttribute(
        "data-key",
        `${keyed.getAttribute("data-key")}`.replace(/( @\d+)?$/, ` @${instance}`),
      );
    if (restorePlace) restorePlace();
  });
  return element;
}

/**
 * A view of rows that keeps its own state, and runs `on_click` with the `row`.
 * @param {import("./draw.js").Props} props
 * @param {(view: import("../views/list-view.js").ListView) => (Node | false)[]} draw
 */
export function listComponent(props, draw) {
  const root = h("div", { class: "stack" });
  const state = {};
  const onOpen = "on_click" in props && ((/** @type {any} */ row) => props.on_click({ row }));
  const keyOf = (/** @type {any} */ row) => JSON.stringify(row?.id ?? row);
  return redrawn(root, (redraw) => draw({ settings: props, state, root, redraw, onOpen, keyOf }));
}
