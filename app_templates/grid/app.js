import { config, options, uses } from "../shared/js/core/config.js";
import { columnsOf } from "../shared/js/data/columns.js";
import { listTemplate, RECORD_KEYS, recordParams } from "../shared/js/data/records.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { applyFilter, noMatches } from "../shared/js/views/filter.js";
import { listSubtitle, showMore, shown } from "../shared/js/views/more.js";
import { recordTable } from "../shared/js/views/table.js";
import { reusedTable } from "./reused-table.js";

/**
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {any} data
 */
function renderGrid(list, data) {
  const { path, records } = list;
  const columns = columnsOf(list, options.max_columns);
  const { matching, chips } = applyFilter(data, records, columns, redraw);
  /** @type {import("../shared/js/views/table.js").Table} */
  const wanted = {
    name: config.title,
    columns,
    records: matching.slice(0, shown.limit),
    keyOf: (record) => JSON.stringify(recordParams(record, path)),
    onOpen: uses("detail_app") && ((record) => navigate(options.detail_app, recordParams(record, path))),
  };
  // An app's own script may add to each row that it is given.
  const table = uses("own_script") ? recordTable(wanted) : reusedTable(wanted, path);
  return {
    subtitle: listSubtitle(data, records.length, matching.length),
    content: [chips, matching.length ? table : noMatches(), showMore(matching.length, "tbody tr")],
  };
}

startApp(listTemplate(RECORD_KEYS, renderGrid));
