import { options } from "../shared/js/core/config.js";
import { findAll, h } from "../shared/js/core/dom.js";
import { ICON_TICK, icon } from "../shared/js/core/icons.js";
import { t } from "../shared/js/core/words.js";
import { firstOf, readKeys, readSlot, withValue } from "../shared/js/data/paths.js";
import { isBlank, toList } from "../shared/js/data/values.js";
import { toText } from "../shared/js/format/format.js";
import { tryTool } from "../shared/js/host/actions.js";
import { toolCall } from "../shared/js/host/source.js";
import { announce } from "../shared/js/page/feedback.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { questionView } from "./controls.js";
import { ADDING, ID_KEYS, readForm } from "./questions.js";

/** @import {Step} from "./questions.js" */

const REFERENCE_KEYS = ["order", "number", "reference", "subject"];

/**
 * The form on show. While the same one is sent again, it stays as the reader left it.
 * `savedIn` is the number of the tool call in which it saved a new record.
 * @type {{source?: string, subject?: string, element?: HTMLElement, savedIn?: number}}
 */
const onShow = {};

/**
 * What the reader has entered, by name. It outlasts a change to the form, but not to the record.
 * @type {Map<string, any>}
 */
const entered = new Map();

/**
 * @param {Step[]} steps
 * @param {number} current
 */
function stepMarks(steps, current) {
  return steps.map(({ title }, index) =>
    h(
      "li",
      { class: index < current && "done", "aria-current": index === current && "step" },
      h("b", {}, index < current ? icon(ICON_TICK) : index + 1),
      h("span", {}, title),
    ),
  );
}

function forgetForm() {
  entered.clear();
  onShow.source = onShow.savedIn = undefined;
}

function startAgain() {
  forgetForm();
  redraw();
  findAll(".question:not([hidden]) :is(input,select,textarea)")[0]?.focus();
}

/**
 * @param {Step[]} steps
 * @param {Record<string, any>} values
 * @param {Record<string, any>} subject The id of the record that is being edited.
 */
function buildForm(steps, values, subject) {
  const isNew = isBlank(subject);
  /**
   * A default is for a new record. On one that exists it would be a change that nobody chose.
   * @param {import("./questions.js").Question} question
   */
  const startOf = (question) =>
    readKeys(values, question.keys) ??
    question.value ??
    (isNew || question.type === "hidden" ? question.default : null);
  const pages = steps.map(({ questions }, step) =>
    questions.map((question, index) => {
      const { name } = question;
      const view = questionView(
        question,
        entered.has(name) ? entered.get(name) : startOf(question),
        `q${step}-${index}`,
      );
      view.node.addEventListener("input", () => entered.set(name, view.read()));
      return view;
    }),
  );
  const marks = h("ol", { class: "steps", hidden: steps.length < 2 });
  const page = h("fieldset", { class: "questions", role: "none" });
  const outcome = h("p", { class: "outcome" });
  const back = h("button", { class: "button", onclick: () => turnTo(current - 1) }, t("Back"));
  const next = h("button", { class: "button primary", "data-key": "next", onclick: () => advance() });
  const again = h("button", { class: "button", hidden: true, onclick: startAgain }, t("Start again"));
  let lastSent = "";
  let current = 0;
  let waiting = false;

  const draw = () => {
    const last = current === steps.length - 1;
    marks.replaceChildren(...stepMarks(steps, current));
    page.replaceChildren(...pages[current].map((view) => view.node));
    back.hidden = !current;
    next.textContent = last ? options.submit_label : t("Next");
    if (last) next.dataset.option = "submit_label";
    else delete next.dataset.option;
    outcome.textContent = "";
  };
  /** @param {number} step */
  const turnTo = (step) => {
    current = step;
    draw();
    pages[step].find((view) => !view.node.hidden)?.box.focus();
    announce(t(`Step ${step + 1} of ${steps.length}: ${steps[step].title}`));
  };
  const submit = async () => {
    // A box left empty is not sent, unless it was emptied. Nor is one that adds to a record untouched.
    const answers = pages
      .flat()
      .filter(
        ({ question, read }) =>
          !isBlank(startOf(question)) ||
          (!isBlank(read()) && (isNew || question.required || entered.has(question.name))),
      );
    const args = answers.reduce((all, view) => withValue(all, view.question.keys, view.read()), subject);
    if (JSON.stringify(args) === lastSent) return outcome.replaceChildren(t("Already sent"));
    waiting = true;
    next.ariaDisabled = "true";
    const { text, failed, result } = await tryTool(options.submit_tool, args, options.success_text);
    waiting = false;
    next.ariaDisabled = null;
    if (isNew && !failed) lastSent = JSON.stringify(args);
    // To save it again, changed or not, would make a second record.
    if (isNew && result) {
      page.disabled = back.hidden = true;
      again.hidden = false;
      next.ariaDisabled = "true";
      next.focus();
      if (page.isConnected) onShow.savedIn = toolCall.calls;
    }
    outcome.dataset.tone = failed ? "danger" : result ? "success" : "";
    outcome.textContent = text;
    announce(text);
  };
  const advance = () => {
    if (waiting || page.disabled) return;
    outcome.textContent = "";
    const [wrong] = pages[current].filter((view) => !view.node.hidden && view.check());
    if (wrong) {
      wrong.box.focus();
      announce(wrong.check());
    } else if (current < steps.length - 1) turnTo(current + 1);
    else submit();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, target, isComposing }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && !isComposing) advance();
  };

  draw();
  // No <form>: a sandbox without allow-forms would block its submit.
  return h(
    "div",
    {
      class: "card form",
      role: "form",
      "aria-labelledby": "title",
      onkeydown,
      oninput: () => outcome.replaceChildren(),
    },
    marks,
    page,
    h("div", { class: "actions form-foot" }, outcome, back, again, next),
  );
}

/** @param {any} data */
function renderForm(data) {
  const { steps, values, isRecord } = readForm(data, toolCall.args);
  if (!steps.length) return { content: [] };
  const idKey = ID_KEYS.find((key) => values[key] != null);
  const subject = idKey ? { [idKey]: values[idKey] } : {};
  const [source, record] = [[steps, values], subject].map((part) => JSON.stringify(part));
  if (record !== onShow.subject || (onShow.savedIn ?? toolCall.calls) !== toolCall.calls) forgetForm();
  if (source !== onShow.source)
    Object.assign(onShow, { source, subject: record, element: buildForm(steps, values, subject) });
  const unnamed =
    idKey && (!data.title || ADDING.test(data.title)) && (firstOf(values, REFERENCE_KEYS) ?? values[idKey]);
  const name = firstOf(values, ["name", "title"]) ?? unnamed;
  return {
    title: name && (isRecord || idKey) ? t(`Edit ${toText(name)}`) : null,
    subtitle: !isRecord && !idKey ? readSlot(data, "subtitle", ["description"]) : null,
    content: [onShow.element ?? false],
  };
}

/** @param {any} data */
function isEmptyForm(data) {
  const listed = [data.fields, data.steps].filter((list) => list === null || Array.isArray(list));
  return listed.length > 0 && !listed.some((list) => toList(list).length) && !options.fields.length;
}

startApp({ isEmpty: isEmptyForm, render: renderForm });
