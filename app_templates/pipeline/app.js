import { colourClass, shareText } from "../shared/js/chart/model.js";
import { extent, percentAlong } from "../shared/js/chart/scale.js";
import { options, uses } from "../shared/js/core/config.js";
import { findAll, h } from "../shared/js/core/dom.js";
import { readSlot } from "../shared/js/data/paths.js";
import { recordParams } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { isBlank, isObject } from "../shared/js/data/values.js";
import { formatNumber, toText } from "../shared/js/format/format.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { badge } from "../shared/js/views/badge.js";
import { fieldText } from "../shared/js/views/field-view.js";
import { viewSwitch } from "../shared/js/views/view-switch.js";
import { readStages, sumOf } from "./stages.js";

/** @import {Stage} from "./stages.js" */
/** @typedef {ReturnType<typeof cardFields>} CardFields */

const MOST_STAGES = 50;

let view = options.view;
/**
 * How many cards each stage shows, where the reader has asked for more.
 * @type {Map<string, number>}
 */
const cardLimits = new Map();

/**
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {string} groupKey
 */
function cardFields(list, groupKey) {
  return {
    path: list.path,
    title: slotField(list, "item_title", ["name", "title"], "text"),
    value: slotField(list, "item_value", ["value", "amount"], "money"),
    contact: slotField(list, "item_contact", ["contact", "company", "owner"], "text"),
    date: slotField(list, "item_date", ["closeDate", "dueDate", "date"], "date"),
    status: slotField(list, "item_status", groupKey === "status" ? [] : ["status"], "status"),
    extras: extraFields(list),
  };
}

/** @param {number} count */
function countText(count) {
  return `${formatNumber(count)} ${count === 1 ? options.item_noun : options.items_noun}`;
}

/**
 * @param {any} item
 * @param {CardFields} fields
 */
function card(item, { path, title, value, contact, date, status, extras }) {
  const params = recordParams(item, path);
  const has = (/** @type {CardFields["title"]} */ field) => !isBlank(field.read(item));
  const onclick = uses("detail_app") && (() => navigate(options.detail_app, params));
  const facts = extras.filter(has).map((field) => {
    const label = h("span", { "data-field": field.path }, field.label);
    return h("span", { class: "muted" }, label, `: ${fieldText(field, item)}`);
  });
  const body = h(
    onclick ? "button" : "div",
    { class: "deal", "data-key": JSON.stringify(params), onclick },
    h("span", { class: "deal-title" }, isObject(item) ? fieldText(title, item) : toText(item)),
    has(contact) && h("span", { class: "muted" }, fieldText(contact, item)),
    facts,
    has(value) && h("b", {}, fieldText({ ...value, compactFrom: 1e6 }, item)),
    has(date) && h("span", { class: "muted" }, fieldText(date, item)),
    has(status) && badge(status.read(item)),
  );
  return h("li", { class: "enter" }, body);
}

/**
 * Draws again, and moves the focus to a card of one stage, or to the stage.
 * @param {number} stageIndex
 * @param {number} cardIndex
 */
function goToCard(stageIndex, cardIndex) {
  redraw();
  const column = findAll("section.stage")[stageIndex];
  (column?.querySelectorAll("button")[cardIndex] ?? column)?.focus();
}

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {CardFields} fields
 */
function column({ name, items }, index, fields) {
  const limit = cardLimits.get(name) ?? options.page_size;
  const more = Math.min(items.length - limit, 50);
  const showMore = () => {
    cardLimits.set(name, limit + more);
    goToCard(index, limit);
  };
  const cards = items.slice(0, limit).map((item) => card(item, fields));
  return h(
    "section",
    { class: `stage ${colourClass(index)}`, tabindex: -1 },
    h(
      "div",
      { class: "stage-head" },
      h("h2", { title: name }, name),
      h("span", { class: "count", title: countText(items.length) }, formatNumber(items.length)),
      h("span", { class: "total muted" }, sumOf(items, fields.value).text),
    ),
    cards.length
      ? h("ul", {}, cards)
      : h("p", { class: "vacant muted", "data-option": "empty_stage" }, options.empty_stage),
    more > 0 && h("button", { class: "button", onclick: showMore }, `Show ${more} more`),
  );
}

/**
 * Amounts in several currencies cannot be compared, so those are counted.
 * @param {Stage[]} stages
 * @param {CardFields} fields
 * @param {boolean} oneCurrency
 */
function funnel(stages, fields, oneCurrency) {
  const sums = stages.map(({ items }) => sumOf(items, fields.value));
  const byValue = uses("funnel_by=value") && oneCurrency;
  const sizes = stages.map(({ items }, index) =>
    byValue ? (sums[index].parts[0]?.amount ?? 0) : items.length,
  );
  const [, largest] = extent([0, ...sizes]);
  const steps = stages.map(({ name, items }, index) => {
    const onclick = () => {
      view = "board";
      goToCard(index, 0);
    };
    const width = `${sizes[index] > 0 ? percentAlong(sizes[index], 0, largest) : 0}%`;
    const before = sizes[index - 1];
    const step = h(
      "button",
      { class: `step ${colourClass(index)}`, "data-key": `step ${name}`, onclick },
      h("span", { class: "deal-title" }, name),
      h("span", { class: "muted" }, countText(items.length)),
      h("span", { class: "step-track" }, sizes[index] > 0 && h("i", { style: { width } })),
      h("b", {}, sums[index].text),
      h("span", { class: "muted" }, before > 0 && `${shareText(sizes[index], before)} of previous`),
    );
    return h("li", {}, step);
  });
  return h("ul", { class: "card funnel" }, steps);
}

/** @param {any} data */
function renderPipeline(data) {
  const found = readStages(data);
  if (!found) return { content: [], problem: "There is no list of stages or items." };
  const { list, groupKey } = found;
  const stages = found.stages.slice(0, MOST_STAGES);
  const fields = cardFields(list, groupKey);
  const total = sumOf(list.records, fields.value);
  const switcher = viewSwitch({ board: "Board", funnel: "Funnel" }, view, (chosen) => {
    view = chosen;
  });
  const summary = h(
    "p",
    { class: "summary muted" },
    total.text && h("b", {}, total.text),
    countText(list.records.length),
    stages.length < found.stages.length && `, ${MOST_STAGES} of ${found.stages.length} stages shown`,
  );
  // A board that scrolls must be reachable by keyboard, even with no card to focus.
  const board = { class: "board", role: "group", "aria-label": "Stages", tabindex: 0, "data-key": "board" };
  return {
    subtitle: readSlot(data, "subtitle", ["subtitle", "timeFrame"]),
    content: [
      h("div", { class: "view-bar" }, summary, switcher),
      view === "funnel"
        ? funnel(stages, fields, total.parts.length === 1)
        : h(
            "div",
            board,
            stages.map((stage, index) => column(stage, index, fields)),
          ),
    ],
  };
}

/** @param {any} data */
function isEmptyPipeline(data) {
  const found = readStages(data);
  return found ? !found.stages.length : data.stages === null || data.pipeline === null;
}

startApp({ streams: true, isEmpty: isEmptyPipeline, render: renderPipeline });
