// Events under the day on which they happened.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isBlank } from "../data/values.js";
import { formatTime } from "../format/dates.js";
import { dayHeading, groupByDay } from "../format/days.js";
import { toneOf } from "./badge.js";
import { fieldText, fieldView } from "./field-view.js";
import { moreButton } from "./more.js";

/** @import {Day} from "../format/days.js" */
/** @import {ListView} from "./list-view.js" */
/** @import {Field} from "../data/fields.js" */
/** @typedef {Record<"title" | "description" | "date" | "actor" | "status" | "value", Field> & {extras: Field[]}} Fields */

/**
 * @param {Day["items"][0]} event
 * @param {Fields} fields
 * @param {ListView} view
 */
function eventRow(
  { record, moment },
  { title, description, date, actor, status, value, extras },
  { onOpen, keyOf },
) {
  /** @param {Field} field */
  const has = (field) => !isBlank(field.read(record));
  const key = keyOf(record);
  const onclick = onOpen && (() => onOpen(record));
  // A date that cannot be read is shown as it came.
  const time = moment ? moment.hasTime && formatTime(moment) : has(date) && fieldText(date, record);
  const facts = [actor, value, ...extras].filter(has).map((field) => {
    const label = extras.includes(field) && h("span", { "data-field": field.path }, field.label);
    return h("li", {}, label, fieldView(field, record, `${key} ${field.path}`));
  });
  return h(
    "li",
    { class: "event enter" },
    h("i", { class: "dot", "data-tone": has(status) && toneOf(status.read(record)) }),
    h(
      "div",
      { class: "event-head" },
      h(
        onclick ? "button" : "p",
        { class: "event-title", "data-key": key, onclick },
        fieldText(title, record),
      ),
      has(status) && fieldView(status, record, key),
    ),
    has(description) && h("p", { class: "event-text" }, fieldText(description, record)),
    facts.length > 0 && h("ul", { class: "event-facts muted" }, facts),
    time && h("time", { class: "muted" }, time),
  );
}

/**
 * @param {any[]} records
 * @param {Fields} fields
 * @param {ListView} view
 */
export function timelineView(records, fields, view) {
  const { settings, state } = view;
  const days = groupByDay(
    records,
    fields.date.read,
    settings.order === "newest",
    state.limit ?? settings.page_size,
  );
  const sections = days.map(({ day, items }) =>
    h(
      "section",
      {},
      h("h2", { class: "day" }, day === null ? t("No date") : dayHeading(day)),
      h(
        "ol",
        {},
        items.map((event) => eventRow(event, fields, view)),
      ),
    ),
  );
  return [h("div", { class: "card days" }, sections), moreButton(records.length, "li.event", view)];
}
