import { navigate } from "../shared/js/actions.js";
import { columnsOf } from "../shared/js/columns.js";
import { config, options, uses } from "../shared/js/config.js";
import { applyFilter, noMatches } from "../shared/js/filter.js";
import { listSubtitle, showMore, shown } from "../shared/js/more.js";
import { listTemplate, RECORD_KEYS, recordParams } from "../shared/js/records.js";
import { startApp } from "../shared/js/runtime.js";
import { recordTable } from "../shared/js/table.js";
import { steadyTable } from "./steady-table.js";

/**
 * @param {import("../shared/js/slots.js").List} list
 * @param {any} data
 */
function renderGrid(list, data) {
  const { path, records } = list;
  const columns = columnsOf(list, options.max_columns);
  const { matching, chips } = applyFilter(data, records, columns);
  /** @type {import("../shared/js/table.js").Table} */
  const wanted = {
    name: config.title,
    columns,
    records: matching.slice(0, shown.limit),
    keyOf: (record) => JSON.stringify(recordParams(record, path)),
    onOpen: uses("detail_app") && ((record) => navigate(options.detail_app, recordParams(record, path))),
  };
  // An app's own script may add to each row that it is given.
  const table = uses("own_script") ? recordTable(wanted) : steadyTable(wanted, path);
  return {
    subtitle: listSubtitle(data, records.length, matching.length),
    content: [chips, matching.length ? table : noMatches(), showMore(matching.length, "tbody tr")],
  };
}

startApp(listTemplate(RECORD_KEYS, renderGrid));
