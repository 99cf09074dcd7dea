import { options, uses } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { listTemplate, recordParams } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { isBlank } from "../shared/js/data/values.js";
import { formatTime } from "../shared/js/format/dates.js";
import { dayHeading, groupByDay } from "../shared/js/format/days.js";
import { navigate } from "../shared/js/host/actions.js";
import { startApp } from "../shared/js/page/runtime.js";
import { toneOf } from "../shared/js/views/badge.js";
import { fieldText, fieldView } from "../shared/js/views/field-view.js";
import { listSubtitle, showMore, shown } from "../shared/js/views/more.js";

/** @import {Day} from "../shared/js/format/days.js" */
/** @import {List} from "../shared/js/data/slots.js" */

/** @param {List} list */
function eventFields(list) {
  return {
    title: slotField(list, "item_title", ["title", "name", "summary", "action"], "text"),
    description: slotField(list, "item_description", ["description", "message"], "text"),
    date: slotField(list, "item_date", ["date", "timestamp", "time", "createdAt", "created_at"], "datetime"),
    actor: slotField(list, "item_actor", ["user", "actor", "author"], "text"),
    status: slotField(list, "item_status", ["status"], "status"),
    value: slotField(list, "item_value", ["amount"], uses("mapping.item_value") ? undefined : "money"),
    extras: extraFields(list),
  };
}

/**
 * @param {Day["items"][0]} event
 * @param {ReturnType<typeof eventFields>} fields
 * @param {string} listPath
 */
function eventRow({ record, moment }, { title, description, date, actor, status, value, extras }, listPath) {
  /** @param {import("../shared/js/data/fields.js").Field} field */
  const has = (field) => !isBlank(field.read(record));
  const params = recordParams(record, listPath);
  const key = JSON.stringify(params);
  const onclick = uses("detail_app") && (() => navigate(options.detail_app, params));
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
 * @param {List} list
 * @param {any} data
 */
function renderTimeline(list, data) {
  const fields = eventFields(list);
  const count = list.records.length;
  const days = groupByDay(list.records, fields.date.read, uses("order=newest"), shown.limit);
  const sections = days.map(({ day, items }) =>
    h(
      "section",
      {},
      h("h2", { class: "day" }, day === null ? "No date" : dayHeading(day)),
      h(
        "ol",
        {},
        items.map((event) => eventRow(event, fields, list.path)),
      ),
    ),
  );
  return {
    subtitle: listSubtitle(data, count, count, "event"),
    content: [h("div", { class: "card days" }, sections), showMore(count, "li.event")],
  };
}

startApp(listTemplate(["events", "activities", "timeline"], renderTimeline));
