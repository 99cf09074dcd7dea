import { analysisView } from "../../shared/js/chart/analysis.js";
import { chartParts } from "../../shared/js/chart/parts.js";
import { readChart } from "../../shared/js/chart/read.js";
import { tabulate } from "../../shared/js/chart/tabulate.js";
import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { COUNT_WORDS, MONEY_WORDS } from "../../shared/js/data/fields.js";
import { humanize, keyWords, toList } from "../../shared/js/data/values.js";
import { currencyOf } from "../../shared/js/format/format.js";
import { define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { redrawn } from "../../shared/js/layout/redraw.js";
import { lastKey, rowField, rowsOf, splitFormat } from "../../shared/js/layout/row-field.js";

/** @import {Props} from "../../shared/js/layout/draw.js" */

/**
 * @param {any} property
 * @param {any} label
 */
function measure(property, label) {
  const field = rowField(property, "");
  field.label = label == null ? humanize(field.key || "value") : show(label);
  if (uses("chart.on_open")) field.currency = lastKey(splitFormat(property?.tree)[2]?.currency);
  return (uses("y unformatted") || uses("chart.more")) && !field.format ? withGuessedStyle(field) : field;
}

/**
 * A figure with no format is kept apart by its row's currency all the same, unless it is a count.
 * @param {ReturnType<typeof rowField>} field
 */
function withGuessedStyle(field) {
  const words = keyWords(field.key);
  const isMoney = MONEY_WORDS.test(words) || /^(value|total)$/.test(words);
  /** @param {any} row */
  const styleAt = (row) => {
    const own = currencyOf(field.read(row));
    const currency = own ?? (COUNT_WORDS.test(words) ? undefined : currencyOf(row));
    const format = own || (currency && isMoney) ? "money" : "number";
    return { format, currency, minor_units: words.endsWith("cents") };
  };
  return { ...field, styleAt };
}

/**
 * A date stays as it came, since the chart orders and writes dates itself.
 * @param {any} property
 */
function naming(property) {
  const field = rowField(property);
  return /^(text|date)/.test(field.format)
    ? field
    : { ...field, read: (/** @type {any} */ row) => property({ row }) };
}

/** @param {Props} props */
function chartOfRows(props) {
  const more = uses("chart.more") ? toList(props.more).map(({ value, label }) => measure(value, label)) : [];
  const fields = [measure(props.y, props.y_label), ...more];
  const { title, combine } = props;
  const settings = {
    name: show(title ?? fields[0].label),
    type: props.kind,
    averaged: combine === "auto" ? fields[0].format === "percent" : combine === "average",
    stacked: isTrue(props.stacked),
    limit: props.series_limit,
  };
  const rows = rowsOf(props);
  return tabulate(settings, rows, naming(props.x), naming(props.series), fields, (row, order) =>
    fields[order].styleAt(row),
  );
}

/** @param {Props} props */
function describedChart({ source, title, kind, combine, stacked, series_limit, format }) {
  const settings = { chart_title: title, chart_type: kind, chart_format: format ?? "auto" };
  return readChart(source ?? {}, { ...settings, combine, stacked, series_limit });
}

define("chart", (props) => {
  const analysed =
    (uses("chart.filter") || uses("chart.summary") || uses("chart.breakdown") || uses("chart.on_open")) &&
    (props.filter || ["summary", "breakdown", "on_open"].some((name) => name in props));
  const filter = { series: [] };
  const element = h("section", { class: analysed ? "stack" : "chart-card" });
  return redrawn(element, (redraw) => {
    const described = !("rows" in props);
    const chart = described
      ? uses("chart.source") && describedChart(props)
      : uses("chart.rows") && chartOfRows(props);
    if (
      (uses("chart.filter") || uses("chart.summary") || uses("chart.breakdown") || uses("chart.on_open")) &&
      analysed &&
      chart
    )
      return analysisView(chart, props, isTrue(props.summary), filter, redraw, props.on_open);
    if (uses("chart.on_click") && chart && "on_click" in props)
      chart.onPick = (index) => props.on_click({ value: chart.labels[index] });
    if ("source" in props && !chart) return [];
    return [
      ("source" in props || "title" in props) && h("h2", {}, chart ? chart.name : show(props.title)),
      ...(chart ? chartParts(chart) : [h("p", { class: "muted" }, t("No data"))]),
    ];
  });
});
