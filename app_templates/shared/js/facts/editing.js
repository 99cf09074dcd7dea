// Changes one value in place.

import { h } from "../core/dom.js";
import { ICON_CLOSE, ICON_TICK, iconButton } from "../core/icons.js";
import { t } from "../core/words.js";
import { objection } from "../data/validation.js";
import { toNumber } from "../data/values.js";
import { parseDate, wallClock } from "../format/dates.js";
import { minorDigits, toText } from "../format/format.js";
import { announce, showNotice } from "../page/feedback.js";
import { ruleFor } from "./rules.js";

/** @import {Field} from "../data/fields.js" */
/** @typedef {Field & {keys: string[], recordPath: string}} PlacedField `keys` lead from the record to its value. */
/** @typedef {(value: any) => Promise<{text: string, failed?: boolean}>} Send */

const ICON_PENCIL = "M10.5 3l2.5 2.5L6 12.5l-3 .5.5-3z";
const SET_BY_SERVER = /^(created|updated|modified|last)/i;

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
 * Not a joined name, a list or part of one, text that was read from HTML, or a time of day.
 * @param {Field} field
 * @param {any} value
 */
export function isEditable(field, value) {
  const { editable, key, path, format } = field;
  if (Object(value) === value || / \+ |\[\d*:?\]/.test(path) || format === "plain") return false;
  const isDay = /^(\d{4}-\d\d-\d\d)?$/.test(value ?? "") || conversion(field, value);
  if (format.startsWith("date") && !isDay) return false;
  return editable ?? !SET_BY_SERVER.test(key);
}

/**
 * @param {ReturnType<typeof ruleFor>} rule
 * @param {any} start
 * @param {string} key
 * @returns {{input: any, read: () => any}}
 */
function editorBox(rule, start, key) {
  const { type, label, choices, min, max, maxLength } = rule;
  const common = { class: type === "checkbox" ? "tick" : "input", "aria-label": label, "data-key": key };
  if (choices.length) {
    const all = choices.some(({ value }) => value === start)
      ? choices
      : [{ value: start, label: toText(start) }, ...choices];
    const items = all.map((choice) => h("option", { selected: choice.value === start }, choice.label));
    const menu = h("select", common, items);
    return { input: menu, read: () => all[menu.selectedIndex].value };
  }
  const isFigure = /number|integer/.test(type);
  const step = isFigure && (rule.multipleOf ?? (type === "integer" ? 1 : "any"));
  const input = /** @type {HTMLInputElement} */ (
    type === "text" && /\n|.{60}/.test(start)
      ? h("textarea", { ...common, maxLength, rows: 3 })
      : h("input", {
          ...common,
          type: isFigure ? "number" : type,
          min,
          max,
          maxLength,
          step,
          checked: start === true,
        })
  );
  input.value = start ?? "";
  // A figure that came as text goes back as text.
  const asNumber = isFigure && typeof start !== "string";
  const read = () =>
    type === "checkbox" ? input.checked : asNumber ? toNumber(input.valueAsNumber) : input.value.trim();
  return { input, read };
}

/**
 * @param {PlacedField} field
 * @param {any} value
 * @param {string} key
 * @param {Send} send
 * @param {() => void} close
 */
function editorFor(field, value, key, send, close) {
  const { text: start = value, stored } = conversion(field, value) ?? {};
  const rule = ruleFor(field, value);
  // Limits are on the value as it is stored, and the box holds it as it is shown.
  if (stored) {
    for (const end of ["min", "max"]) rule[end] = conversion(field, rule[end])?.text;
    if (rule.type !== "date") rule.type = "number";
  }
  const { input, read } = editorBox(rule, start, key);
  const problem = h("p", { class: "problem" });
  let waiting = false;

  /** @param {string} text */
  const object = (text) => {
    problem.textContent = text;
    announce(text);
  };
  const save = async () => {
    if (waiting) return;
    const entered = read();
    if ((entered ?? "") === (start ?? "") && !input.validity.badInput) return close();
    const wrong = objection(rule, entered, input);
    input.ariaInvalid = `${!!wrong}`;
    if (wrong) return object(wrong);
    const typed = stored ? (input.value ? stored(entered) : null) : entered;
    waiting = true;
    const { text, failed } = await send(typed);
    waiting = false;
    if (failed) return object(text);
    close();
    if (text) showNotice(text);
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
    iconButton(ICON_TICK, t("Save"), "save", save),
    iconButton(ICON_CLOSE, t("Cancel"), "cancel", close),
  ];
  return { input, element: h("div", { class: "editor", onkeydown }, input, buttons, problem) };
}

/**
 * Holds the one open editor of a view. It is kept as an element, so that new data does not lose what has been typed.
 * Gives what draws a field: its editor if that is open, else its value with the button that opens one.
 * @param {() => void} redraw
 */
export function inPlaceEditor(redraw) {
  /** @type {{key: string, element: HTMLElement} | null} */
  let editor = null;
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  /**
   * @param {PlacedField} field
   * @param {any} value
   * @param {string} key Names one field of one record: a tool may answer when another record is on show.
   * @param {Node} view
   * @param {Send} send
   */
  return (field, value, key, view, send) => {
    if (editor?.key === key) return [editor.element];
    const open = () => {
      const { input, element } = editorFor(field, value, key, send, () => {
        if (editor?.element !== element) return;
        editor = null;
        redraw();
        buttons.get(field.path)?.focus();
      });
      editor = { key, element };
      redraw();
      input.focus();
      input.select?.();
    };
    const button = iconButton(ICON_PENCIL, t(`Change ${field.label}`), key, open);
    buttons.set(field.path, button);
    return [view, button];
  };
}
