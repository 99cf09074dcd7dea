// A chart's tooltip, moved by the pointer or the arrow keys.
import { h } from "../dom.js";

/** @typedef {{x: number, y: number | null, label: string, text: string}} Reading */

/**
 * Lies over a plot. It is a slider, so that a screen reader reads each point as it is reached.
 * @param {string} name
 * @param {number} count
 * @param {(index: number) => Reading} readingAt
 */
export function chartCursor(name, count, readingAt) {
  const last = count - 1;
  let current = last;
  const cursor = h("div", {
    class: "cursor",
    role: "slider",
    tabindex: 0,
    "aria-label": name,
    "aria-valuemin": 0,
    "aria-valuemax": last,
    "data-key": `chart ${name}`,
    onpointermove: followPointer,
    onpointerdown: followPointer,
    onkeydown: followKey,
  });

  /** @param {number} index */
  function moveTo(index) {
    current = Math.max(0, Math.min(last, index));
    const { x, y, label, text } = readingAt(current);
    cursor.ariaValueNow = `${current}`;
    cursor.ariaValueText = `${label}: ${text}`;
    cursor.replaceChildren(
      h(
        "div",
        { class: "reading", style: { "--x": `${x}%` } },
        y !== null && h("i", { style: { top: `${y}%` } }),
        h("p", { class: y !== null && y < 45 ? "tooltip low" : "tooltip" }, label, h("b", {}, text)),
      ),
    );
  }

  /** @param {PointerEvent} event */
  function followPointer(event) {
    const box = cursor.getBoundingClientRect();
    moveTo(Math.round(((event.clientX - box.left) / box.width) * last));
  }

  /** @param {KeyboardEvent} event */
  function followKey(event) {
    const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -count, End: count }[
      event.key
    ];
    if (event.key === "Escape") cursor.replaceChildren();
    if (!step) return;
    event.preventDefault();
    moveTo(current + step);
  }

  moveTo(last);
  return cursor;
}
