// Brings the element of a finding into view, in the state in which it was found.

import { common, hasRoom } from "./colours/areas.js";
import { Sheets } from "./colours/sheets.js";
import { finishTransitions, force } from "./colours/states.js";

/** @type {(() => void) | undefined} */
let undo;

/**
 * @param {Document} page
 * @param {string} selector
 */
function elementAt(page, selector) {
  /** @type {Element | null | undefined} */
  let element;
  for (const step of selector.split(" >>> ")) {
    element = (element === undefined ? page : element?.shadowRoot)?.querySelector(step) ?? null;
  }
  return element;
}

defineProbe("close_up", {
  show({ view, page }, { selector, state }) {
    undo?.();
    const trigger = elementAt(page, selector);
    if (!trigger) return null;
    const root = /** @type {Document | ShadowRoot} */ (trigger.getRootNode());
    const sheets = new Sheets(view, [...new Set([page, root])]);
    const forcing = { state, triggers: state ? [trigger] : [] };
    sheets.rewrite();
    force(forcing, true);
    undo = () => {
      force(forcing, false);
      sheets.restore();
    };
    finishTransitions(root);
    // The board above must stay where it is, so the scrollers are moved one by one.
    for (let holder = trigger.parentElement; holder; holder = holder.parentElement) {
      const isPage = holder === page.documentElement;
      const port = isPage
        ? new DOMRect(0, 0, view.innerWidth, view.innerHeight)
        : holder.getBoundingClientRect();
      const box = trigger.getBoundingClientRect();
      if (hasRoom(common(box, port), 2)) continue;
      const left = box.right < port.left || box.left > port.right ? box.left - port.left : 0;
      holder.scrollBy({ left, top: box.top - port.top - port.height / 3, behavior: "instant" });
    }
    const screen = { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };
    const { left, top, right, bottom } = common(trigger.getBoundingClientRect(), screen);
    return right > left && bottom > top
      ? [[left, top, right, bottom].map(Math.round), view.innerHeight]
      : null;
  },
});
