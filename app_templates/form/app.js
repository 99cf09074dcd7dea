import { options } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { ICON_TICK, icon } from "../shared/js/core/icons.js";
import { firstOf, readKeys, readSlot } from "../shared/js/data/paths.js";
import { isBlank, toList } from "../shared/js/data/values.js";
import { toText } from "../shared/js/format/format.js";
import { tryTool } from "../shared/js/host/actions.js";
import { toolCall } from "../shared/js/host/source.js";
import { announce } from "../shared/js/page/feedback.js";
import { startApp } from "../shared/js/page/runtime.js";
import { questionView } from "./controls.js";
import { ID_KEYS, readForm } from "./questions.js";

/** @import {Step} from "./questions.js" */

/**
 * The form on show. While the same one is sent again, it stays as the reader left it.
 * @type {{source?: string, subject?: string, element?: HTMLElement}}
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

/**
 * @param {Step[]} steps
 * @param {Record<string, any>} values
 * @param {Record<string, any>} subject The id of the record that is being edited.
 */
function buildForm(steps, values, subject) {
  /** @param {import("./questions.js").Question} question */
  const startOf = (question) => readKeys(values, [question.name]) ?? question.value ?? question.default;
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
  const page = h("div", { class: "questions" });
  const outcome = h("p", { class: "outcome" });
  const back = h("button", { class: "button", onclick: () => turnTo(current - 1) }, "Back");
  const next = h("button", { class: "button primary", "data-key": "next", onclick: () => advance() });
  let current = 0;
  let waiting = false;

  const draw = () => {
    const last = current === steps.length - 1;
    marks.replaceChildren(...stepMarks(steps, current));
    page.replaceChildren(...pages[current].map((view) => view.node));
    back.hidden = !current;
    next.textContent = last ? options.submit_label : "Next";
    if (last) next.dataset.option = "submit_label";
    else delete next.dataset.option;
    outcome.textContent = "";
  };
  /** @param {number} step */
  const turnTo = (step) => {
    current = step;
    draw();
    pages[step].find((view) => !view.node.hidden)?.box.focus();
    announce(`Step ${step + 1} of ${steps.length}: ${steps[step].title}`);
  };
  const submit = async () => {
    // A box left empty is not sent, unless it was emptied.
    const answers = pages.flat().filter((view) => !isBlank(view.read()) || !isBlank(startOf(view.question)));
    const args = {
      ...subject,
      ...Object.fromEntries(answers.map((view) => [view.question.name, view.read()])),
    };
    waiting = true;
    next.ariaDisabled = "true";
    const { text, failed, result } = await tryTool(options.submit_tool, args, options.success_text);
    waiting = false;
    next.ariaDisabled = null;
    outcome.dataset.tone = failed ? "danger" : result ? "success" : "";
    outcome.textContent = text;
    announce(text);
  };
  const advance = () => {
    if (waiting) return;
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
    h("div", { class: "actions form-foot" }, outcome, back, next),
  );
}

/** @param {any} data */
function renderForm(data) {
  const { steps, values, isRecord } = readForm(data, toolCall.args);
  if (!steps.length) return { content: [] };
  const idKey = ID_KEYS.find((key) => values[key] != null);
  const subject = idKey ? { [idKey]: values[idKey] } : {};
  const [source, record] = [[steps, values], subject].map((part) => JSON.stringify(part));
  if (record !== onShow.subject) entered.clear();
  if (source !== onShow.source)
    Object.assign(onShow, { source, subject: record, element: buildForm(steps, values, subject) });
  const name = firstOf(values, ["name", "title"]);
  return {
    title: name && (isRecord || idKey) ? `Edit ${toText(name)}` : null,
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
