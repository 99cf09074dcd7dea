import { config, options, uses } from "../shared/js/core/config.js";
import { h, part } from "../shared/js/core/dom.js";
import { t } from "../shared/js/core/words.js";
import { inferColumns } from "../shared/js/data/columns.js";
import { discoverFields } from "../shared/js/data/discover.js";
import { shownFields, styleFor } from "../shared/js/data/fields.js";
import { firstOf, keysOfPath, pathInItem, readPath, readSlot, withValue } from "../shared/js/data/paths.js";
import { recordParams } from "../shared/js/data/records.js";
import { slotField } from "../shared/js/data/slots.js";
import { isBlank, isObject } from "../shared/js/data/values.js";
import { conversion, inPlaceEditor, isEditable } from "../shared/js/facts/editing.js";
import { currencyOf } from "../shared/js/format/format.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { badge } from "../shared/js/views/badge.js";
import { factList } from "../shared/js/views/facts.js";
import { fieldText, fieldView } from "../shared/js/views/field-view.js";
import { showMore, shown } from "../shared/js/views/more.js";
import { recordTable } from "../shared/js/views/table.js";
import { detailFields, inGroups, rowsOf } from "./groups.js";
import { asSaved, saved, saveValue } from "./saved.js";

/** @import {Field} from "../shared/js/data/fields.js" */

const RECORD_KEYS = ["data", "contact", "item"];
const NAME_KEYS = ["name", "title", "subject", "summary", "displayName", "fullName", "full_name"];

/** @type {{data?: any, formParams?: object}} */
const onShow = {};
const editableView = uses("update_tool") && inPlaceEditor(redraw);

/**
 * The record and its path. A record that has its own id is never taken for a wrapper.
 * @param {any} data
 */
function findRecord(data) {
  const key = config.mapping.record ?? RECORD_KEYS.find((one) => data.id == null && isObject(data[one]));
  // A row of another app comes bare, whatever the mapping says.
  return { record: (key && readPath(data, key)) ?? data, path: `${key ?? ""}.` };
}

/** @param {any} data */
function isEmptyDetail(data) {
  const keys = Object.keys(data).filter((key) => key !== "title");
  return isBlank(findRecord(data).record) || (keys.length > 0 && keys.every((key) => data[key] === null));
}

/**
 * The slot, else the first field with one of these keys, also inside a wrapper such as `properties`.
 * @param {{record: any, path: string}} place
 * @param {string} slot
 * @param {string[]} keys
 * @param {string} [format]
 */
function headerField({ record, path }, slot, keys, format) {
  const field = slotField({ path, records: [record] }, slot, keys, format);
  if (uses("mapping.fields")) return field;
  else {
    const found = config.mapping[slot] || !isBlank(firstOf(record, keys)) ? [] : discoverFields([record]);
    return found.find(({ key }) => keys.includes(key)) ?? field;
  }
}

/**
 * @param {Field} field
 * @param {any} record
 */
function linesSection(field, record) {
  const currency = currencyOf(record);
  const rows = rowsOf(field.read(record));
  const own =
    uses("mapping.fields") && field.fields
      ? shownFields(field.fields, rows, field.path)
      : uses("guessed_columns")
        ? inferColumns(rows, 6)
        : [];
  // Lines seldom repeat the currency of the whole.
  const columns = own.map((column) => ({
    ...column,
    currency: column.currency ?? currencyOf(rows[0]) ?? currency,
  }));
  /** @param {any} row */
  const keyOf = (row) => `${field.path} ${rows.indexOf(row)}`;
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "stack lines" },
      h("h2", { "data-field": field.path }, field.label),
      recordTable({ name: field.label, columns, records: rows.slice(0, shown.limit), keyOf, onOpen: false }),
      showMore(rows.length, "tbody tr"),
    )
  );
}

/** @param {any} data */
function renderDetail(data) {
  if (data !== onShow.data) saved.clear();
  const { record: sent, path } = findRecord(data);
  if (!isObject(sent))
    return { content: [], problem: t("Expected one record, but got a list or a bare value.") };

  const subject = recordParams(sent, path);
  const record = asSaved(sent, subject);
  const place = { record, path };
  const name = headerField(place, "item_title", NAME_KEYS);
  const description = headerField(place, "item_description", ["description"]);
  const status = headerField(place, "item_status", ["status", "stage"], "status");
  const fields = detailFields(record, path, [name, description, status]);
  /** @param {Field} field */
  const keysOf = (field) => keysOfPath(record, pathInItem(field.path, path));
  /** @param {Field} field */
  const canEdit = (field) =>
    isEditable({ ...field, path: pathInItem(field.path, path) }, field.read(record)) &&
    `${keysOf(field)}` !== "id";
  /** @param {Field} field */
  const filled = (field) => !isBlank(field.read(record));
  /** @param {Field} field */
  const view = (field) => {
    const value = fieldView(field, record, field.path);
    return uses("update_tool") && editableView && canEdit(field)
      ? editableView(
          { ...field, ...styleFor(field, record), keys: keysOf(field), recordPath: path },
          field.read(record),
          `edit ${JSON.stringify(subject)} ${field.path}`,
          value,
          (typed) => saveValue(subject, keysOf(field), typed),
        )
      : [value];
  };

  const facts = fields.filter((field) => field.format !== "table");
  const groups = inGroups(facts).map(([heading, members]) => {
    const figures = members.length < 5 && members.every((field) => field.format === "money");
    const kind = figures ? "group enter figures" : "group enter";
    return h("section", { class: kind }, h("h2", {}, heading), factList(members, record, view));
  });
  const lines = fields
    .filter((field) => field.format === "table")
    .map((field) => linesSection(field, record));
  // Tables that a mapping lists before the first fact stay before it.
  const leading = uses("mapping.fields") ? Math.max(fields.indexOf(facts[0]), 0) : 0;
  const about = filled(description) && h("p", { class: "group about" }, fieldText(description, record));
  // A record that is only a name still has something to show.
  if (!groups.length && !about) groups.push(h("section", { class: "group" }, factList([name], record, view)));

  // The form would show cents and epochs as they are stored.
  const editable = [name, status, ...facts, description].filter(
    (field) => filled(field) && canEdit(field) && !conversion(field, field.read(record)),
  );
  onShow.data = data;
  onShow.formParams = editable.reduce(
    (params, field) => withValue(params, keysOf(field), field.read(record)),
    subject,
  );
  part("status").replaceChildren(...(filled(status) ? [badge(status.read(record)), " "] : []));
  const title = filled(name) ? fieldText(name, record) : null;
  const kind = sent === data ? null : readSlot(data, "title", ["title"]);
  return {
    title,
    subtitle: readSlot(data, "subtitle", ["subtitle"]) ?? (options.title ? title : title && kind),
    content: [
      ...lines.slice(0, leading),
      h("div", { class: "card groups" }, about, groups),
      ...lines.slice(leading),
    ],
  };
}

if (uses("form_app"))
  part("edit").addEventListener("click", () => navigate(options.form_app, onShow.formParams));
startApp({ isEmpty: isEmptyDetail, render: renderDetail });
