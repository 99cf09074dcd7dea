import { config, options, uses } from "../shared/js/core/config.js";
import { columnsOf, guessFields } from "../shared/js/data/columns.js";
import { listTemplate, RECORD_KEYS, recordParams } from "../shared/js/data/records.js";
import { toList } from "../shared/js/data/values.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { tableBrowser } from "../shared/js/table/browser.js";
import { memory } from "../shared/js/table/query.js";
import { actionButtons } from "../shared/js/views/action-bar.js";
import { listSubtitle } from "../shared/js/views/more.js";

/** @import {List} from "../shared/js/data/slots.js" */

const draw = tableBrowser(redraw, options.sort_by);
const remembered = memory();

/**
 * The columns, and all the fields that an expanded row shows and a search reads.
 * @param {List} list
 * @param {any} data
 */
function chooseFields(list, data) {
  if (uses("mapping.fields")) {
    const fields = columnsOf(list, 0);
    return { fields, columns: fields.filter((field) => !field.expanded) };
  } else return guessFields(list.records, data, options.max_columns, true);
}

/**
 * @param {Set<string>} keys
 * @param {string} warning
 */
function bulkButtons(keys, warning) {
  const actions = toList(options.bulk_actions).map((action) =>
    warning ? { ...action, confirm: `${action.confirm ?? `${action.label}?`} ${warning}.` } : action,
  );
  return actionButtons(actions, () => {
    const items = Array.from(keys, (key) => JSON.parse(key));
    return items.every((item) => "id" in item) ? { ids: items.map((item) => item.id) } : { items };
  });
}

/**
 * @param {List} list
 * @param {any} data
 */
function renderExplorer(list, data) {
  const { count, content } = draw({
    ...remembered("fields", [data], () => ({ ...chooseFields(list, data), records: list.records })),
    name: config.title,
    data,
    size: options.page_size,
    prompt: options.search_placeholder,
    keyOf: (record) => JSON.stringify(recordParams(record, list.path)),
    onOpen: uses("detail_app") && ((record) => navigate(options.detail_app, recordParams(record, list.path))),
    buttons: uses("bulk_actions") ? bulkButtons : undefined,
  });
  return { subtitle: listSubtitle(data, list.records.length, count), content };
}

startApp(listTemplate(RECORD_KEYS, renderExplorer));
