// Stages as columns of cards, or as a funnel.

import { colourClass, shareText } from "../chart/model.js";
import { extent, percentAlong } from "../chart/scale.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { styleFor } from "../data/fields.js";
import { isBlank, isObject } from "../data/values.js";
import { formatNumber, formatValue, toText } from "../format/format.js";
import { badge } from "../views/badge.js";
import { fieldText } from "../views/field-view.js";
import { viewSwitch } from "../views/view-switch.js";
import { sumOf } from "./stages.js";

/** @import {Stage} from "./stages.js" */
/** @import {ListView} from "../views/list-view.js" */
/** @import {Field} from "../data/fields.js" */
/** @typedef {Record<"title" | "value" | "contact" | "date" | "status", Field> & {extras: Field[]}} CardFields */

const MOST_STAGES = 50;

/**
 * @param {number} count
 * @param {ListView} view
 */
function countText(count, { settings }) {
  return `${formatNumber(count)} ${count === 1 ? settings.item_noun : settings.items_noun}`;
}

/**
 * @param {any} item
 * @param {CardFields} fields
 * @param {ListView} view
 */
function card(item, { title, value, contact, date, status, extras }, { onOpen, keyOf }) {
  const has = (/** @type {Field} */ field) => !isBlank(field.read(item));
  const onclick = onOpen && (() => onOpen(item));
  const facts = extras.filter(has).map((field) => {
    const label = h("span", { "data-field": field.path }, field.label);
    return h("span", { class: "muted" }, label, `: ${fieldText(field, item)}`);
  });
  const body = h(
    onclick ? "button" : "div",
    { class: "deal", "data-key": keyOf(item), onclick },
    h("span", { class: "deal-title" }, isObject(item) ? fieldText(title, item) : toText(item)),
    has(contact) && h("span", { class: "muted" }, fieldText(contact, item)),
    facts,
    has(value) && h("b", {}, formatValue(value.read(item), { ...styleFor(value, item), compactFrom: 1e6 })),
    has(date) && h("span", { class: "muted" }, fieldText(date, item)),
    has(status) && badge(status.read(item)),
  );
  return h("li", { class: "enter" }, body);
}

/**
 * Draws again, and moves the focus to a card of one stage, or to the stage.
 * @param {number} stageIndex
 * @param {number} cardIndex
 * @param {ListView} view
 */
function goToCard(stageIndex, cardIndex, { redraw, root }) {
  redraw();
  const column = /** @type {HTMLElement} */ (root.querySelectorAll("section.stage")[stageIndex]);
  (column?.querySelectorAll("button")[cardIndex] ?? column)?.focus();
}

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {CardFields} fields
 * @param {ListView} view
 */
function column({ name, items }, index, fields, view) {
  const { settings, state } = view;
  const limit = state[`cards in ${name}`] ?? settings.page_size;
  const more = Math.min(items.length - limit, 50);
  const showMore = () => {
    state[`cards in ${name}`] = limit + more;
    goToCard(index, limit, view);
  };
  const cards = items.slice(0, limit).map((item) => card(item, fields, view));
  return h(
    "section",
    { class: `stage ${colourClass(index)}`, tabindex: -1 },
    h(
      "div",
      { class: "stage-head" },
      h("h2", { title: name }, name),
      h("span", { class: "count", title: countText(items.length, view) }, formatNumber(items.length)),
      h("span", { class: "total muted" }, sumOf(items, fields.value).text),
    ),
    cards.length
      ? h("ul", {}, cards)
      : h("p", { class: "vacant muted", "data-option": "empty_stage" }, settings.empty_stage),
    more > 0 && h("button", { class: "button", onclick: showMore }, t(`Show ${more} more`)),
  );
}

/**
 * Amounts in several currencies cannot be compared, so those are counted.
 * @param {Stage[]} stages
 * @param {CardFields} fields
 * @param {ListView} view
 * @param {boolean} oneCurrency
 */
function funnel(stages, fields, view, oneCurrency) {
  const sums = stages.map(({ items }) => sumOf(items, fields.value));
  const byValue = view.settings.funnel_by === "value" && oneCurrency;
  const sizes = stages.map(({ items }, index) =>
    byValue ? (sums[index].parts[0]?.amount ?? 0) : items.length,
  );
  const [, largest] = extent([0, ...sizes]);
  const steps = stages.map(({ name, items }, index) => {
    const onclick = () => {
      view.state.view = "board";
      goToCard(index, 0, view);
    };
    const width = `${sizes[index] > 0 ? percentAlong(sizes[index], 0, largest) : 0}%`;
    const before = sizes[index - 1];
    const step = h(
      "button",
      { class: `step ${colourClass(index)}`, "data-key": `step ${name}`, onclick },
      h("span", { class: "deal-title" }, name),
      h("span", { class: "muted" }, countText(items.length, view)),
      h("span", { class: "step-track" }, sizes[index] > 0 && h("i", { style: { width } })),
      h("b", {}, sums[index].text),
      h("span", { class: "muted" }, before > 0 && t(`${shareText(sizes[index], before)} of previous`)),
    );
    return h("li", {}, step);
  });
  return h("ul", { class: "card funnel" }, steps);
}

/**
 * @param {Stage[]} all
 * @param {CardFields} fields
 * @param {ListView} view
 */
export function pipelineView(all, fields, view) {
  const stages = all.slice(0, MOST_STAGES);
  const records = all.flatMap(({ items }) => items);
  const total = sumOf(records, fields.value);
  const shown = view.state.view ?? view.settings.view;
  const summary = h(
    "p",
    { class: "summary muted" },
    total.text && h("b", {}, total.text),
    countText(records.length, view),
    stages.length < all.length && t(`, ${MOST_STAGES} of ${all.length} stages shown`),
  );
  // A board that scrolls must be reachable by keyboard, even with no card to focus.
  const board = {
    class: "board",
    role: "group",
    "aria-label": t("Stages"),
    tabindex: 0,
    "data-key": "board",
  };
  return [
    h(
      "div",
      { class: "view-bar" },
      summary,
      viewSwitch({ board: t("Board"), funnel: t("Funnel") }, shown, view),
    ),
    shown === "funnel"
      ? funnel(stages, fields, view, total.parts.length === 1)
      : h(
          "div",
          board,
          stages.map((stage, index) => column(stage, index, fields, view)),
        ),
  ];
}
