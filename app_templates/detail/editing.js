// Changes one value in place, through the update tool.

import { options } from "../shared/js/core/config.js";
import { focusKey, h } from "../shared/js/core/dom.js";
import { ICON_CLOSE, ICON_TICK, iconButton } from "../shared/js/core/icons.js";
import { toNumber } from "../shared/js/data/values.js";
import { parseDate, wallClock } from "../shared/js/format/dates.js";
import { minorDigits } from "../shared/js/format/format.js";
import { tryTool } from "../shared/js/host/actions.js";
import { announce, showNotice } from "../shared/js/page/feedback.js";
import { redraw } from "../shared/js/page/render.js";

/** @import {Field} from "../shared/js/data/fields.js" */

const ICON_PENCIL = "M10.5 3l2.5 2.5L6 12.5l-3 .5.5-3z";
const SET_BY_SERVER = /^(created|updated|modified|last)/i;

/**
 * The one open editor. It is kept as an element, so that new data does not lose what has been typed.
 * @type {{key: string, element: HTMLElement} | null}
 */
let editor = null;

/**
 * Values that the tool has confirmed, by `editKey`. They stand until the next data.
 * @type {Map<string, any>}
 */
export const saved = new Map();

/**
 * Names one field of one record: a tool may answer when another record is on show.
 * @param {Field} field
 * @param {object} subject
 */
function editKey(field, subject) {
  return `edit ${JSON.stringify(subject)} ${field.path}`;
}

/**
 * The field, reading the value that was saved if there is one.
 * @param {Field} field
 * @param {object} subject
 * @returns {Field}
 */
export function asSaved(field, subject) {
  const key = editKey(field, subject);
  return saved.has(key) ? { ...field, read: () => saved.get(key) } : field;
}

/**
 * For a value that is not typed as it is stored (cents, a fraction, an epoch): its text, and the way back.
 * @param {Field} field With the record's own currency.
 * @param {any} value
 * @returns {{text: any, stored: (typed: any) => number} | undefined}
 */
export function conversion(field, value) {
  const moment = field.format === "date" && typeof value === "number" && parseDate(value);
  if (moment) {
    const wall = wallClock(moment);
    const text = new Date(wall).toJSON().slice(0, 10);
    /** @param {string} day It keeps the time of day, also across a change of the clocks. */
    const stored = (day) => {
      const shift = Date.parse(day) - Date.parse(text);
      const drift = wall + shift - wallClock({ ...moment, time: moment.time + shift });
      return value + (shift + drift) / Math.round(moment.time / value);
    };
    return { text, stored };
  }
  const digits = field.fraction ? -2 : minorDigits(field);
  if (!digits) return;
  /** @type {(number: number, places: number) => number} */
  const shifted = (number, places) => +(number * 10 ** places).toPrecision(15);
  return {
    text: toNumber(value) === null ? "" : shifted(value, -digits),
    stored: (typed) => (digits > 0 ? Math.round(shifted(typed, digits)) : shifted(typed, digits)),
  };
}

/**
 * Not a joined name, a list or a time of day.
 * @param {Field} field
 * @param {any} value
 */
export function isEditable(field, value) {
  const { editable, key, path, format } = field;
  if (Object(value) === value || path.includes(" + ")) return false;
  const isDay = /^(\d{4}-\d\d-\d\d)?$/.test(value ?? "") || conversion(field, value);
  if (format.startsWith("date") && !isDay) return false;
  return editable ?? !SET_BY_SERVER.test(key);
}

/**
 * @param {Field} field
 * @param {any} value
 */
function inputType({ format }, value) {
  if (typeof value === "boolean") return "checkbox";
  if (typeof value === "number" || (value == null && /number|money|percent/.test(format))) return "number";
  return format.startsWith("date") ? "date" : format === "email" ? "email" : "text";
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {object} subject The arguments that name the record.
 * @param {string} key
 */
function openEditor(field, value, subject, key) {
  const { text: start = value, stored } = conversion(field, value) ?? {};
  const type = inputType(field, start === "" && stored ? null : start);
  const isLong = type === "text" && /\n|.{60}/.test(value);
  const input = /** @type {HTMLInputElement} */ (
    h(isLong ? "textarea" : "input", {
      class: type === "checkbox" ? "tick" : "input",
      "aria-label": field.label,
      "data-key": key,
      ...(isLong ? { rows: 3 } : { type, step: type === "number" && "any", checked: value === true }),
    })
  );
  input.value = start ?? "";
  const problem = h("p", { class: "problem" });
  let waiting = false;

  const close = () => {
    if (editor?.element !== element) return;
    editor = null;
    redraw();
    focusKey(key);
  };
  /** @param {string} text */
  const object = (text) => {
    problem.textContent = text;
    announce(text);
  };
  const save = async () => {
    if (waiting) return;
    if (!input.validity.valid) return object(`Enter a valid ${type}.`);
    const entered =
      type === "checkbox" ? input.checked : type === "number" ? toNumber(input.valueAsNumber) : input.value;
    if ((entered ?? "") === (start ?? "")) return close();
    const typed = stored ? (input.value ? stored(entered) : null) : entered;
    waiting = true;
    const { text, failed, result } = await tryTool(
      options.update_tool,
      { ...subject, [field.key]: typed },
      "Saved",
    );
    waiting = false;
    if (failed) return object(text);
    if (result) saved.set(key, typed);
    close();
    showNotice(text);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === input && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      save();
    }
  };
  const buttons = [
    iconButton(ICON_TICK, "Save", "save", save),
    iconButton(ICON_CLOSE, "Cancel", "cancel", close),
  ];
  const element = h("div", { class: "editor", onkeydown }, input, buttons, problem);
  editor = { key, element };
  redraw();
  input.focus();
  input.select();
}

/**
 * The field's editor if it is open, else its value with the button that opens one.
 * @param {Field} field
 * @param {any} value
 * @param {object} subject
 * @param {Node} view
 */
export function editableView(field, value, subject, view) {
  const key = editKey(field, subject);
  if (editor?.key === key) return [editor.element];
  return [
    view,
    iconButton(ICON_PENCIL, `Change ${field.label}`, key, () => openEditor(field, value, subject, key)),
  ];
}
