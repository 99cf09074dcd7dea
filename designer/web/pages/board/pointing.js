// The window's own drags never reach the page, so Python says where the pointer is.

const EDGE = 32;
const SCROLL_STEP = 16;

/**
 * Asks every pane's probe, with the pointer in that pane's own pixels, or null if it is elsewhere.
 * @param {Iterable<import("./pane_view.js").PaneView>} views
 * @param {Pointing} pointing
 */
export function askAtPoint(views, { x, y, probe, name }) {
  for (const view of views) {
    const { left, right, top, bottom, width } = view.iframe.getBoundingClientRect();
    const scale = width / view.iframe.offsetWidth;
    const inSight = view.conversation?.followDrag(x, y) ?? true;
    const inside = inSight && x >= left && x < right && y >= top && y < bottom;
    const args = inside ? { x: (x - left) / scale, y: (y - top) / scale } : null;
    view.send({ type: "ask", id: 0, probe, name, args });
  }
  if (y >= 0) scrollBy(0, y < EDGE ? -SCROLL_STEP : y > innerHeight - EDGE ? SCROLL_STEP : 0);
}
