// Tells of what the user does in an app, as a scenario's steps.

import { controlsNamed, FIELDS, focusedIn, isControl, nameOf, TICKS } from "./press/controls.js";

const KEYS = /^(Enter|Escape|Tab|Arrow\w+|Home|End|PageUp|PageDown| )$/;

let recording = new AbortController();

/** @param {Subject} subject */
function start({ view, page, tell }) {
  recording.abort();
  recording = new AbortController();
  const options = { capture: true, signal: recording.signal };
  /**
   * @param {Element} control
   * @param {string} [filled]
   */
  const tellStep = (control, filled) => {
    const name = nameOf(control);
    const nth = Math.max(controlsNamed(page, name, filled !== undefined).indexOf(control) + 1, 1);
    tell(filled === undefined ? { click: name, nth } : { fill: name, with: filled, nth });
  };
  // A key that works a control, or sends a form, is followed by a click of the browser's own making.
  let afterKey = false;
  view.addEventListener("pointerdown", () => (afterKey = false), options);
  view.addEventListener(
    "click",
    (event) => {
      const path = /** @type {Element[]} */ (event.composedPath()).filter(
        (one) => one.nodeType === Node.ELEMENT_NODE,
      );
      const control = path.find((one) => /** @type {HTMLLabelElement} */ (one).control || isControl(one));
      if (event.isTrusted && !afterKey && control && isControl(control) && !control.matches(FIELDS))
        tellStep(control);
    },
    options,
  );
  view.addEventListener(
    "input",
    (event) => {
      const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
      if (!event.isTrusted || !field.matches(FIELDS) || field.type === "file") return;
      const chosen = field.localName === "select" ? field.querySelector("option:checked")?.textContent : null;
      // A scenario is a file that gets shared.
      tellStep(
        field,
        field.type === "password" ? "Sample-pass-1" : (chosen ?? field.value ?? field.innerText),
      );
    },
    options,
  );
  view.addEventListener(
    "keydown",
    ({ key, shiftKey, isTrusted }) => {
      const focused = focusedIn(page);
      if (!isTrusted || !KEYS.test(key)) return;
      const isEditing = focused?.matches(FIELDS) && !/^(Tab|Escape)$/.test(key);
      const isSent = key === "Enter" && focused?.matches("input");
      const picks = key.startsWith("Arrow") && focused?.role === "combobox";
      if (isEditing && !isSent && !picks && !focused?.matches(TICKS)) return;
      afterKey = true;
      tell({ press: (shiftKey ? "Shift+" : "") + (key === " " ? "Space" : key) });
    },
    options,
  );
}

defineProbe("record", { start, stop: () => recording.abort() });
