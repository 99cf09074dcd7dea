// Lines panes up for a picture, in the headless layout.

import { tellPython } from "./bridge.js";

/** @param {import("./pane_view.js").PaneView[]} panes */
export async function freezePanes(panes) {
  tellPython("frozen", { panes: await Promise.all(panes.map((pane) => pane.freeze())) });
}

/**
 * @param {import("./pane_view.js").PaneView[]} all
 * @param {{ ids: string[], top: number, marker: string }} wanted
 */
export function exposePanes(all, { ids, top, marker }) {
  let left = 0;
  for (const pane of all) {
    const exposed = ids.includes(pane.spec.id);
    pane.root.style.inset = exposed ? `${-top}px auto auto ${left}px` : "";
    pane.root.style.opacity = exposed ? "" : "0";
    if (exposed) left += pane.spec.width;
  }
  /** @type {HTMLElement} */ (document.getElementById("marker")).style.background = marker;
}
