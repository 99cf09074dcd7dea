import { config, uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { guessFields } from "../../shared/js/data/columns.js";
import { recordParams } from "../../shared/js/data/records.js";
import { toList, toNumber } from "../../shared/js/data/values.js";
import { currencyOf } from "../../shared/js/format/format.js";
import { itemFields, orderField } from "../../shared/js/layout/column-field.js";
import { define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { whileBusy } from "../../shared/js/layout/parts.js";
import { effect, signal } from "../../shared/js/layout/reactive.js";
import { redrawn } from "../../shared/js/layout/redraw.js";
import { reporter } from "../../shared/js/layout/reporter.js";
import { askToConfirm } from "../../shared/js/page/feedback.js";
import { tableBrowser } from "../../shared/js/table/browser.js";

/** @import {Props} from "../../shared/js/layout/draw.js" */
/** @import {Settings} from "../../shared/js/table/browser.js" */

/**
 * @param {Props} props
 * @param {Pick<Settings, "records" | "keyOf">} list
 * @returns {Settings["buttons"]}
 */
function bulkButtons(props, { records, keyOf }) {
  return (keys, warning) =>
    toList(props.bulk_actions).map(({ label, primary, confirm, on_click }) => {
      const question = warning ? `${confirm ?? `${show(label)}?`} ${warning}.` : confirm;
      const run = async () => {
        const items = Array.from(keys, (key) => JSON.parse(key));
        const rows = records.filter((row) => keys.has(keyOf(row)));
        if (question && !(await askToConfirm(show(question), show(label)))) return false;
        return on_click?.({ rows, items, ids: items.map((item) => item.id ?? null) });
      };
      const attributes = { class: primary ? "button primary" : "button", "data-key": `action ${label}` };
      const button = h("button", { ...attributes, onclick: () => whileBusy(button, run) }, show(label));
      return button;
    });
}

/**
 * @param {Props} props
 * @param {HTMLElement} root
 * @param {any} data
 * @returns {Settings}
 */
function settingsOf(props, root, data) {
  const records = toList(props.rows).filter((row) => row != null);
  const fields = itemFields(props.columns);
  for (const field of fields) {
    if (uses("table.sort") || uses("table.sort_by")) field.order = orderField(field.value);
    if (uses("columns.wide_only")) field.wideOnly = field.wide_only;
    // So that sorted and searched values are made again when the state that they read changes.
    if (uses("state")) field.value({ row: records[0] });
  }
  /** @param {any} row */
  const itemOf = (row) => {
    const id = props.row_id?.({ row });
    return id == null ? recordParams(row, "") : { id };
  };
  const expands = uses("table.expand") && isTrue(props.expand);
  /** @type {Settings} */
  const settings = {
    name: show(props.label ?? config.title),
    records,
    fields,
    columns: fields.filter((field) => !expands || !field.expanded),
    keyOf: (row) => JSON.stringify(itemOf(row)),
    size: Math.max(1, Math.floor(toNumber(props.page_size) ?? 50)),
    onOpen:
      uses("table.on_click") && "on_click" in props && ((row) => props.on_click({ row, item: itemOf(row) })),
    expands,
  };
  if (uses("table.max_columns") && !fields.length)
    Object.assign(settings, guessFields(records, data, props.max_columns, expands));
  if (uses("table.currency"))
    for (const column of settings.columns) {
      const { styleAt } = column;
      /** @param {any} row */
      const own = (row) => currencyOf(column.read(row)) ?? currencyOf(row) ?? props.currency;
      column.styleAt = (row) => {
        const style = styleAt?.(row) ?? column;
        return { ...style, currency: style.currency ?? own(row) };
      };
    }
  if (uses("table.sort")) settings.sorts = isTrue(props.sort);
  if (uses("table.search") && isTrue(props.search)) settings.prompt = show(props.placeholder ?? t("Search"));
  if (uses("table.filters")) settings.filters = isTrue(props.filters);
  if (uses("table.show_more") && isTrue(props.show_more)) settings.root = root;
  if (uses("table.input_filter") && isTrue(props.input_filter)) settings.data = data;
  if (
    (uses("table.bulk_actions") || uses("table.selection")) &&
    (isTrue(props.bulk_actions) || isTrue(props.selection))
  )
    settings.buttons = bulkButtons(props, settings);
  return settings;
}

define("table", (props, { scope }) => {
  const root = h("div", { class: "stack" });
  const settings = signal(/** @type {any} */ (null));
  effect(() =>
    settings.set(
      settingsOf(props, root, (uses("table.input_filter") || uses("table.max_columns")) && scope.data),
    ),
  );
  const reportCount = uses("table.count_in") && reporter(() => props.count_in);
  const reportIds = uses("table.bind") && "bind" in props && reporter(() => props.bind);
  /** @param {Set<string>} keys */
  const onSelect = (keys) => {
    if (reportIds) reportIds(Array.from(keys, (key) => JSON.parse(key)).map((item) => item.id ?? item));
  };
  /** @type {ReturnType<typeof tableBrowser>} */
  let draw;
  return redrawn(root, (redraw) => {
    const now = settings.get();
    draw ??= tableBrowser(redraw, props.sort_by ?? "");
    if (!now.records.length) return [h("p", { class: "card muted" }, show(props.empty ?? t("No data")))];
    const { count, content } = draw(uses("table.bind") ? { ...now, onSelect } : now);
    if (reportCount) reportCount(count < now.records.length ? count : null);
    return content;
  });
});
