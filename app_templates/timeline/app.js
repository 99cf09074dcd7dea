import { uses } from "../shared/js/core/config.js";
import { listTemplate } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { startApp } from "../shared/js/page/runtime.js";
import { pageView } from "../shared/js/views/list-view.js";
import { listSubtitle } from "../shared/js/views/more.js";
import { timelineView } from "../shared/js/views/timeline.js";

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
 * @param {List} list
 * @param {any} data
 */
function renderTimeline(list, data) {
  const { length } = list.records;
  return {
    subtitle: listSubtitle(data, length, length, "event"),
    content: timelineView(list.records, eventFields(list), pageView(list.path)),
  };
}

startApp(listTemplate(["events", "activities", "timeline"], renderTimeline));
