// One question as a labelled control that can check itself.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { objection } from "../data/validation.js";
import { isBlank } from "../data/values.js";
import { toText } from "../format/format.js";
import { fromBoxText, toBoxText } from "./answers.js";

/** @import {Question} from "./questions.js" */
/** @typedef {{boxes: any[], body: Node | Node[], read: () => any}} Control */

/** @type {Record<string, string>} */
const INPUT_TYPES = { integer: "number", datetime: "datetime-local", list: "text" };
const FULL_WIDTH = /textarea|json|radio|multiple|checkbox/;

/**
 * Only a plain value goes into an attribute.
 * @param {any} value
 */
function plain(value) {
  return /string|number/.test(typeof value) && value;
}

/**
 * The choices, each marked if it is among the values. A value that is no longer offered becomes one more,
 * so that saving does not lose it.
 * @param {Question["choices"]} choices
 * @param {any} value
 */
function offered(choices, value) {
  const given = [value].flat().filter((one) => !isBlank(one));
  /** @type {(a: any, b: any) => boolean} */
  const same = (a, b) => toText(a) === toText(b);
  const retired = given.filter((one) => !choices.some((choice) => same(choice.value, one)));
  return [...choices, ...retired.map((one) => ({ value: one, label: toText(one) }))].map((choice) => ({
    ...choice,
    chosen: given.some((one) => same(choice.value, one)),
  }));
}

/**
 * @param {Question} question
 * @param {any} value
 * @param {string} id
 * @returns {Control}
 */
function tickControl({ type, choices, label }, value, id) {
  const alone = type === "checkbox";
  const each = alone ? offered([{ value: true, label }], value).slice(0, 1) : offered(choices, value);
  const boxes = each.map((choice, index) =>
    h("input", {
      type: type === "radio" ? type : "checkbox",
      class: "tick",
      name: id,
      "data-key": `${id} ${index}`,
      checked: choice.chosen,
    }),
  );
  const labels = boxes.map((box, index) =>
    h("label", { class: "choice" }, box, h("span", {}, each[index].label)),
  );
  const read = () => {
    const ticked = each.filter((_, index) => boxes[index].checked).map((choice) => choice.value);
    return alone ? ticked.length > 0 : type === "radio" ? (ticked[0] ?? null) : ticked;
  };
  return { boxes, body: h("div", { class: "choices" }, labels), read };
}

/**
 * @param {Question} question
 * @param {any} value
 * @returns {Control}
 */
function selectControl({ choices, placeholder }, value) {
  const all = offered(choices, value);
  const box = h(
    "select",
    {},
    h("option", { value: "" }, plain(placeholder) || t("Choose…")),
    all.map((choice) => h("option", { value: toText(choice.value), selected: choice.chosen }, choice.label)),
  );
  return { boxes: [box], body: box, read: () => all[box.selectedIndex - 1]?.value ?? null };
}

/**
 * @param {Question} question
 * @param {any} value
 * @returns {Control}
 */
function boxControl(question, value) {
  const { type } = question;
  const attributes = Object.fromEntries(
    ["min", "max", "maxLength", "placeholder"].map((key) => [key, plain(question[key])]),
  );
  const step =
    plain(question.increment ?? question.multipleOf) || (type === "number" ? "any" : type === "integer" && 1);
  const box = /textarea|json/.test(type)
    ? h("textarea", { ...attributes, rows: 3 })
    : h("input", { ...attributes, type: INPUT_TYPES[type] ?? type, step });
  box.value = toBoxText(question, value);
  const start = box.value;
  // A box holds less than a date, a list or an object does, so an untouched one goes back as it came.
  const abridged = start && (type.startsWith("date") || typeof value === "object");
  const read = () => (abridged && box.value === start ? value : fromBoxText(question, box.value));
  if (type !== "range") return { boxes: [box], body: box, read };
  const figure = h("output", {}, box.value);
  box.addEventListener("input", () => figure.replaceChildren(box.value));
  return { boxes: [box], body: h("div", { class: "slider" }, box, figure), read };
}

/**
 * @param {Question} question
 * @param {any} value
 * @param {string} id
 */
export function questionView(question, value, id) {
  const { type, name, label, required } = question;
  const ticks = /radio|multiple|checkbox/.test(type);
  const grouped = ticks && type !== "checkbox";
  const { boxes, body, read } = (ticks ? tickControl : type === "select" ? selectControl : boxControl)(
    question,
    value,
    id,
  );
  const hint = plain(question.help ?? question.description);
  const problem = h("p", { class: "problem" });
  for (const box of boxes) {
    box.setAttribute("aria-describedby", `${id}-notes`);
    if (!grouped) Object.assign(box, { id, name, ariaRequired: `${!!required}` }).dataset.key = id;
    if (!ticks && type !== "range") box.className = "input";
  }
  const check = () => {
    problem.textContent = objection(question, read(), boxes[0]);
    for (const box of boxes) box.ariaInvalid = `${!!problem.textContent}`;
    return problem.textContent;
  };
  const heading = h(
    grouped ? "legend" : "label",
    { class: required ? "label required" : "label", for: !grouped && id },
    h("span", { "data-field": name }, label),
  );
  const node = h(
    grouped ? "fieldset" : "div",
    {
      class: FULL_WIDTH.test(type) ? "question enter full" : "question enter",
      hidden: type === "hidden",
      // Once it has been told what is wrong, the reader hears at once when it is right.
      oninput: () => problem.textContent && check(),
    },
    type !== "checkbox" && heading,
    body,
    h("div", { id: `${id}-notes` }, hint && h("p", { class: "muted" }, hint), problem),
  );
  return { question, node, check, read: type === "hidden" ? () => value ?? null : read, box: boxes[0] };
}
