// Makes the mouse act as a finger does, which is over a page only while it presses.

const HOVER = /(?<!\\):hover(?![\w-])/gi;
const ARRIVING = ["pointerover", "pointerenter", "mouseover", "mouseenter", "mousemove"];

/**
 * `:active` is as specific, and holds only during a press.
 * @param {string} selector
 */
export function withoutHover(selector) {
  return selector.replace(HOVER, ":active");
}

/** @param {Window} view */
export function holdBackHovering(view) {
  /** @param {any} event */
  const holdBack = (event) => event.isTrusted && !event.buttons && event.stopImmediatePropagation();
  for (const type of [...ARRIVING, "pointermove"]) view.addEventListener(type, holdBack, true);
  view.addEventListener("pointerdown", arrive, true);
}

/**
 * A tap tells its element what was held back.
 * @param {PointerEvent} press
 */
function arrive(press) {
  const { clientX, clientY, pointerId } = press;
  const path = press.composedPath().filter((target) => "localName" in target);
  for (const type of press.isTrusted ? ARRIVING : []) {
    const bubbles = !type.endsWith("enter");
    const details = { bubbles, composed: bubbles, clientX, clientY, pointerId, pointerType: "touch" };
    for (const target of bubbles ? path.slice(0, 1) : [...path].reverse())
      target.dispatchEvent(new PointerEvent(type, details));
  }
}
