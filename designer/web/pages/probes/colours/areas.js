// Rectangles.

export const EVERYWHERE = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

/**
 * @param {Area} first
 * @param {Area} second
 * @returns {Area}
 */
export function common(first, second) {
  return {
    left: Math.max(first.left, second.left),
    top: Math.max(first.top, second.top),
    right: Math.min(first.right, second.right),
    bottom: Math.min(first.bottom, second.bottom),
  };
}

/**
 * @param {Area} area
 * @param {number} [least] The width and height to exceed.
 */
export function hasRoom(area, least = 0) {
  return area.right - area.left > least && area.bottom - area.top > least;
}

/**
 * @param {Area} outer
 * @param {Area} inner
 */
export function holds(outer, inner) {
  const across = inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  return across && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
}

/**
 * @param {Area} area
 * @param {number} x
 * @param {number} y
 * @returns {Area}
 */
export function grown(area, x, y = x) {
  return { left: area.left - x, top: area.top - y, right: area.right + x, bottom: area.bottom + y };
}

/**
 * Where in a scroller's port something shows: in its place, or anywhere along an axis that must scroll first.
 * @param {Area} area
 * @param {Area} port
 * @returns {Area}
 */
export function scrolledInto(area, port) {
  const seen = common(area, port);
  const { left, right } = seen.right > seen.left ? seen : port;
  const { top, bottom } = seen.bottom > seen.top ? seen : port;
  return { left, top, right, bottom };
}
