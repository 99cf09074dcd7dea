// How often a layout's node is drawn, and the style of the first copy.

import { describe } from "./inspect/describe.js";

defineProbe("copies", {
  /**
   * @param {Subject} subject
   * @param {string} address
   */
  describe({ view, page }, address) {
    const found = page.querySelectorAll(`[data-node="${CSS.escape(address)}"]`);
    return { count: found.length, element: found[0] ? describe(view, found[0]) : null };
  },
});
