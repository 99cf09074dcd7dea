// Outlines, name tags, handles and the drop line, drawn in the proxy page over the app.

import { box, covering } from "../inspect/overlay.js";

/** @import {Handle} from "./handles.js" */
/** @import {Point} from "./nodes.js" */
/** @import {Target} from "./target.js" */

// Sizes are in --px, a pixel of the screen, so that the marks stay legible at any zoom.
const STYLE = `
.canvas, .marks { position: fixed; inset: 0; z-index: 1; overflow: hidden; user-select: none; touch-action: none; }
.marks { pointer-events: none; z-index: 2; }
.marks div { position: absolute; box-sizing: border-box; }
.chosen { outline: calc(2 * var(--px)) solid #2f7ff5; outline-offset: 1px; }
.copy { outline: var(--px) dashed #5c9dff; outline-offset: 1px; }
.hovered { outline: var(--px) solid #2f7ff5; outline-offset: 1px; }
.lifted { background: #8884; }
.holder { outline: var(--px) solid #8b5cf699; border-radius: 2px; }
.holder.whole { outline: calc(2 * var(--px)) solid #8b5cf6; background: #8b5cf622; }
.drop-line { background: #8b5cf6; box-shadow: 0 0 0 calc(1.25 * var(--px)) #8b5cf6; border-radius: 2px; }
.name, .hint { padding: calc(2 * var(--px)) calc(6 * var(--px)); border-radius: calc(3 * var(--px)); color: #fff;
  font: 600 calc(10.5 * var(--px)) / 1.25 Inter, system-ui, sans-serif; background: #1f6fe5;
  max-width: 100%; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.hint { padding: calc(4 * var(--px)) calc(8 * var(--px)); border-radius: calc(6 * var(--px)); font-weight: 500;
  font-size: calc(12 * var(--px)); background: #3b3168; box-shadow: 0 2px 8px #0005; white-space: normal; width: max-content; }
.hint.refused { background: #a81f1f; }
.handle { width: calc(16 * var(--px)); height: calc(5 * var(--px)); translate: -50% -50%; border-radius: 9px;
  background: #f0439c; border: var(--px) solid #fff; }
.handle.x { rotate: 90deg; }
.handle.padding { background: #2f7ff5; }
.handle.width { width: calc(8 * var(--px)); height: calc(8 * var(--px)); border-radius: 1px; background: #fff;
  border: calc(1.5 * var(--px)) solid #2f7ff5; }
.typing { position: fixed; z-index: 3; box-sizing: border-box; outline: calc(2 * var(--px)) solid #2f7ff5;
  outline-offset: 1px; white-space: pre-wrap; overflow-wrap: anywhere; }
.typing span { padding: 0 4px; border-radius: 4px; background: #3b3168; color: #d9ccff; font-weight: 500; }`;
const TAG_HEIGHT = 20;

export class Marks {
  // Takes the pointer, so that selecting a button does not press it.
  shield = box("canvas");
  layer = box("marks");
  scale = 1;

  constructor() {
    const sheet = document.createElement("style");
    sheet.textContent = STYLE;
    document.body.append(sheet, this.shield, this.layer);
  }

  /** @param {number} scale */
  setScale(scale) {
    this.scale = scale;
    document.documentElement.style.setProperty("--px", `${1 / scale}px`);
  }

  /**
   * @param {DOMRect} rect
   * @param {string} name
   */
  nameTag(rect, name) {
    const fitsAbove = rect.top > TAG_HEIGHT / this.scale;
    const top = fitsAbove ? rect.top - 2 : Math.min(rect.bottom + 3, innerHeight - TAG_HEIGHT / this.scale);
    const left = `${Math.max(rect.left - 1 - 2 / this.scale, 0)}px`;
    const tag = box("name", { top: `${top}px`, left, translate: fitsAbove ? "0 -100%" : "" });
    tag.textContent = name;
    return tag;
  }

  /**
   * @param {Point} point
   * @param {string} text
   * @param {boolean} [refused]
   */
  hint({ x, y }, text, refused) {
    const away = 14 / this.scale;
    const across =
      x > innerWidth / 2
        ? { right: `${Math.max(innerWidth - x, 0)}px` }
        : { left: `${Math.max(x + away, 0)}px` };
    const down =
      y > innerHeight - 4 * away
        ? { bottom: `${Math.max(innerHeight - y + away, 0)}px` }
        : { top: `${y + away}px` };
    const maxWidth = `${Math.max(x, innerWidth - x - away)}px`;
    const hint = box(refused ? "hint refused" : "hint", { ...across, ...down, maxWidth });
    hint.textContent = text;
    return hint;
  }
}

/**
 * @param {string} kind
 * @param {Element} element
 */
export function outline(kind, element) {
  return box(kind, covering(element.getBoundingClientRect()));
}

/** @param {Handle} handle */
export function handleMark({ key, axis, at }) {
  return box(`handle ${key} ${axis}`, { left: `${at.x}px`, top: `${at.y}px` });
}

/** @param {Target} target */
export function targetMarks({ holder, line }) {
  if (!holder) return [];
  const frame = box(line ? "holder" : "holder whole", covering(holder));
  return line ? [frame, box("drop-line", covering(line, [0.25, 0.25, 0.25, 0.25]))] : [frame];
}
