import { config, options, uses } from "../shared/js/core/config.js";
import { t } from "../shared/js/core/words.js";
import { readSlot } from "../shared/js/data/paths.js";
import { findRecords } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { toList } from "../shared/js/data/values.js";
import { startApp } from "../shared/js/page/runtime.js";
import { pipelineView } from "../shared/js/pipeline/board.js";
import { groupStages } from "../shared/js/pipeline/stages.js";
import { pageView } from "../shared/js/views/list-view.js";

/**
 * The stages, and all their items as one list. Undefined where the data has no list.
 * @param {any} data
 */
function readStages(data) {
  const { mapping } = config;
  const found = uses("mapping.stages")
    ? { path: mapping.stages, records: toList(readSlot(data, "stages", [])) }
    : findRecords(data, ["stages", "pipeline", "deals", "items"]);
  if (!found) return;
  const { path, records } = found;
  const itemsOf = (/** @type {any} */ stage) => readSlot(stage, "stage_items", ["items", "deals"], path);
  const nested =
    /^stages/.test(path) || uses("mapping.stages") || (!uses("mapping.group") && records.some(holdsItems));
  const nameOf = nested
    ? slotField(found, "stage_name", ["name", "title", "label", "stage"])
    : slotField(found, "group", ["stage", "status", "state"]);

  const all = groupStages(records, nameOf, nested && itemsOf, options.stage_order);
  const itemPath = nested ? (mapping.stage_items ?? "") : path;
  return {
    stages: records.length ? all : [],
    list: { path: itemPath, records: all.flatMap(({ items }) => items) },
    groupKey: nested ? "" : nameOf.key,
  };
}

/** @param {any} stage */
function holdsItems(stage) {
  return Array.isArray(stage.items ?? stage.deals) && (stage.stage ?? stage.status) === undefined;
}

/**
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {string} groupKey
 */
function cardFields(list, groupKey) {
  return {
    title: slotField(list, "item_title", ["name", "title"], "text"),
    value: slotField(list, "item_value", ["value", "amount"], "money"),
    contact: slotField(list, "item_contact", ["contact", "company", "owner"], "text"),
    date: slotField(list, "item_date", ["closeDate", "dueDate", "date"], "date"),
    status: slotField(list, "item_status", groupKey === "status" ? [] : ["status"], "status"),
    extras: extraFields(list),
  };
}

/** @param {any} data */
function renderPipeline(data) {
  const found = readStages(data);
  if (!found) return { content: [], problem: t("There is no list of stages or items.") };
  const { stages, list, groupKey } = found;
  return {
    subtitle: readSlot(data, "subtitle", ["subtitle", "timeFrame"]),
    content: pipelineView(stages, cardFields(list, groupKey), pageView(list.path)),
  };
}

/** @param {any} data */
function isEmptyPipeline(data) {
  const found = readStages(data);
  return found ? !found.stages.length : data.stages === null || data.pipeline === null;
}

startApp({ streams: true, isEmpty: isEmptyPipeline, render: renderPipeline });
