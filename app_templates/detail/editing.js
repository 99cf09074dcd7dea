// Changes one value in place, through the update tool.
import { tryTool } from "../shared/js/actions.js";
import { options } from "../shared/js/config.js";
import { focusKey, h } from "../shared/js/dom.js";
import { announce, showNotice } from "../shared/js/feedback.js";
import { ICON_CLOSE, ICON_TICK, iconButton } from "../shared/js/icons.js";
import { redraw } from "../shared/js/render.js";
import { toNumber } from "../shared/js/values.js";

/** @import {Field} from "../shared/js/fields.js" */

const ICON_PENCIL = "M10.5 3l2.5 2.5L6 12.5l-3 .5.5-3z";
const SET_BY_SERVER = /^(created|updated|modified|last)/i;

/**
 * The one open editor. It is kept as an element, so that new data does not lose what has been typed.
 * @type {{key: string, element: HTMLElement} | null}
 */
let editor = null;

/**
 * Values that the tool has confirmed, by path. They stand until the next data.
 * @type {Map<string, any>}
 */
export const saved = new Map();

/**
 * Only a value that would be typed as it is stored: not cents, an epoch, a joined name or a list.
 * @param {Field} field
 * @param {any} value
 */
export function isEditable({ editable, key, path, format, minor_units, fraction }, value) {
  if (Object(value) === value || minor_units || fraction || path.includes(" + ")) return false;
  if (format.startsWith("date") && !/^(\d{4}-\d\d-\d\d)?$/.test(value ?? "")) return false;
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
  const type = inputType(field, value);
  const isLong = type === "text" && /\n|.{60}/.test(value);
  const input = /** @type {HTMLInputElement} */ (
    h(isLong ? "textarea" : "input", {
      class: type === "checkbox" ? "tick" : "input",
      "aria-label": field.label,
      "data-key": key,
      ...(isLong ? { rows: 3 } : { type, step: type === "number" && "any", checked: value === true }),
    })
  );
  input.value = value ?? "";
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
    const typed =
      type === "checkbox" ? input.checked : type === "number" ? toNumber(input.valueAsNumber) : input.value;
    if ((typed ?? "") === (value ?? "")) return close();
    waiting = true;
    const { text, failed, result } = await tryTool(
      options.update_tool,
      { ...subject, [field.key]: typed },
      "Saved",
    );
    waiting = false;
    if (failed) return object(text);
    if (result) saved.set(field.path, typed);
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
  const key = `edit ${JSON.stringify(subject)} ${field.path}`;
  if (editor?.key === key) return [editor.element];
  return [
    view,
    iconButton(ICON_PENCIL, `Change ${field.label}`, key, () => openEditor(field, value, subject, key)),
  ];
}
