// Brings a point of an app into view, so that a real click can land on it.

import { tellPython } from "./bridge.js";

const MARGIN = 40;

/**
 * @param {import("./pane_view.js").PaneView[]} all
 * @param {{ id: string, x: number, y: number }} point In the pane's own pixels.
 */
export function aimAt(all, { id, x, y }) {
  const { root, iframe: frame } = all.find((pane) => pane.spec.id === id) ?? {};
  if (!root || !frame) return tellPython("aimed", { id, x: -1, y: -1 });
  const place = () => {
    const box = frame.getBoundingClientRect();
    const scale = box.width / frame.offsetWidth;
    return { x: box.left + x * scale, y: box.top + y * scale };
  };
  if (document.documentElement.dataset.mode === "stack") {
    for (const pane of all) pane.root.style.zIndex = pane.root === root ? "1" : "";
    const [top, left] = [innerHeight - y, innerWidth - x].map((room) =>
      Math.min(Math.floor(room) - MARGIN, 0),
    );
    root.style.inset = `${top}px auto auto ${left}px`;
  } else {
    const at = place();
    if (!root.contains(document.elementFromPoint(at.x, at.y)))
      scrollBy({ left: at.x - innerWidth / 2, top: at.y - innerHeight / 2, behavior: "instant" });
  }
  tellPython("aimed", { id, ...place() });
}
