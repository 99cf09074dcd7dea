// The window's own drags never reach the page, so Python says where the pointer is.

const EDGE = 32;
const SCROLL_STEP = 16;

/**
 * Asks every pane's probe. The pane nearest the pointer gets the closest of its own pixels, so that a drop
 * on the bare canvas is not lost, and the others get null.
 * @param {Iterable<import("./pane_view.js").PaneView>} views
 * @param {Pointing} pointing
 */
export function askAtPoint(views, { x, y, probe, name }) {
  const places = [...views].map((view) => {
    const { left, top, width, height } = view.iframe.getBoundingClientRect();
    const scale = width / view.iframe.offsetWidth;
    const inSight = view.conversation?.followDrag(x, y) ?? true;
    const across = Math.max(0, Math.min(x - left, width - 1));
    const down = Math.max(0, Math.min(y - top, height - 1));
    const away = Math.hypot(left + across - x, top + down - y);
    // A part of the app that has scrolled out of its conversation is no place for a drop.
    const distance = width && (inSight || away) ? away : Infinity;
    return { view, distance, point: { x: across / scale, y: down / scale } };
  });
  const least = Math.min(...places.map(({ distance }) => distance));
  const nearest = places.find(({ distance }) => distance === least && distance < Infinity);
  for (const place of places) {
    place.view.send({ type: "ask", id: 0, probe, name, args: place === nearest ? place.point : null });
  }
  if (y >= 0) scrollBy(0, y < EDGE ? -SCROLL_STEP : y > innerHeight - EDGE ? SCROLL_STEP : 0);
}
