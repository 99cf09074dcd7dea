import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { ICON_TICK, icon } from "../core/icons.js";
import { t } from "../core/words.js";
import { firstOf, readKeys, readSlot, withValue } from "../data/paths.js";
import { isBlank } from "../data/values.js";
import { toText } from "../format/format.js";
import { toolCall } from "../host/source.js";
import { announce } from "../page/feedback.js";
import { questionView } from "./controls.js";
import { ADDING, ID_KEYS, readForm } from "./questions.js";

/** @import {Step} from "./questions.js" */

let forms = 0;
const REFERENCE_KEYS = ["order", "number", "reference", "subject"];

/**
 * @typedef {object} Form One form's settings and state.
 * @property {Record<string, any>} settings Its `fields` and `submit_label`.
 * @property {() => void} redraw
 * @property {(args: object) => Promise<{text: string, failed?: boolean, result?: any}>} send
 * @property {Map<string, any>} entered By name. It outlasts a change to the form, but not to the record.
 * @property {{source?: string, subject?: string, element?: HTMLElement, savedIn?: number}} onShow While the same
 *   form is sent again, it stays as the reader left it. `savedIn` numbers the tool call in which it saved a new record.
 */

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

/** @param {Form} form */
function forgetForm({ entered, onShow }) {
  entered.clear();
  onShow.source = onShow.savedIn = undefined;
}

/** @param {Form} form */
function startAgain(form) {
  forgetForm(form);
  form.redraw();
  /** @type {HTMLElement | null | undefined} */
  const first = form.onShow.element?.querySelector(".question:not([hidden]) :is(input,select,textarea)");
  first?.focus();
}

/**
 * @param {Step[]} steps
 * @param {Record<string, any>} values
 * @param {Record<string, any>} subject The id of the record that is being edited.
 * @param {Form} form
 */
function buildForm(steps, values, subject, form) {
  const { settings, send, entered, onShow } = form;
  const prefix = uses("layout") ? `q${++forms}-` : "q";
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
        `${prefix}${step}-${index}`,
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
  const again = h(
    "button",
    { class: "button", hidden: true, onclick: () => startAgain(form) },
    t("Start again"),
  );
  let lastSent = "";
  let current = 0;
  let waiting = false;

  const draw = () => {
    const last = current === steps.length - 1;
    marks.replaceChildren(...stepMarks(steps, current));
    page.replaceChildren(...pages[current].map((view) => view.node));
    back.hidden = !current;
    next.textContent = last ? settings.submit_label : t("Next");
    if (!uses("layout") && last) next.dataset.option = "submit_label";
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
    const { text, failed, result } = await send(args);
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
      "aria-labelledby": !uses("layout") && "title",
      onkeydown,
      oninput: () => outcome.replaceChildren(),
    },
    marks,
    page,
    h("div", { class: "actions form-foot" }, outcome, back, again, next),
  );
}

/**
 * @param {Form} form
 * @param {any} data
 */
function renderForm(form, data) {
  const { onShow } = form;
  const { steps, values, isRecord } = readForm(data, toolCall.args, form.settings.fields);
  if (!steps.length) return { content: [] };
  const idKey = ID_KEYS.find((key) => values[key] != null);
  const subject = idKey ? { [idKey]: values[idKey] } : {};
  const [source, record] = [[steps, values], subject].map((part) => JSON.stringify(part));
  if (record !== onShow.subject || (onShow.savedIn ?? toolCall.calls) !== toolCall.calls) forgetForm(form);
  if (source !== onShow.source)
    Object.assign(onShow, { source, subject: record, element: buildForm(steps, values, subject, form) });
  const unnamed =
    idKey && (!data.title || ADDING.test(data.title)) && (firstOf(values, REFERENCE_KEYS) ?? values[idKey]);
  const name = firstOf(values, ["name", "title"]) ?? unnamed;
  return {
    title: name && (isRecord || idKey) ? t(`Edit ${toText(name)}`) : null,
    subtitle: !isRecord && !idKey ? readSlot(data, "subtitle", ["description"]) : null,
    content: onShow.element ? [onShow.element] : [],
  };
}

/**
 * Gives what draws one form from data.
 * @param {Form["settings"]} settings
 * @param {Form["redraw"]} redraw
 * @param {Form["send"]} send
 */
export function formView(settings, redraw, send) {
  const form = { settings, redraw, send, entered: new Map(), onShow: {} };
  return (/** @type {any} */ data) => renderForm(form, data);
}
