// A second chart, which compares the series of the first.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { panel } from "../views/panel.js";
import { barChart } from "./bars.js";
import { COLOURS, combine, labelText, valuesAt } from "./model.js";
import { pieChart } from "./pie.js";

/** @import {Chart} from "./model.js" */

/**
 * Auto draws a few shares as a donut, but only where the main chart has brought that code along.
 * @param {Chart} chart
 * @param {string} kind
 */
function breakdownChart(chart, kind) {
  const few = !chart.averaged && chart.labels.length <= COLOURS;
  if (uses("layout")) {
    return (
      (uses("chart.breakdown=pie") || uses("chart.breakdown=donut") || uses("chart.breakdown=auto")) &&
        kind !== "bar" &&
        (few || kind !== "auto")
        ? pieChart
        : barChart
    )(chart);
  } else if (uses("breakdown=auto")) {
    const draw = uses("chart_type=auto") && !uses("mapping.chart_value") && few ? pieChart : barChart;
    return draw(chart);
  } else return (uses("breakdown=bar") ? barChart : pieChart)(chart);
}

/**
 * The series side by side: at the picked label, else at the latest date if all have it, else overall.
 * @param {Chart} chart
 * @param {Record<string, any>} settings
 * @param {((name: string) => void) | undefined} onToggle
 */
export function breakdownPanel(chart, { breakdown, breakdown_heading: name }, onToggle) {
  const { series, labels, times, averaged, picked = -1 } = chart;
  const last = labels.length - 1;
  const latest = times && valuesAt(series, last).every((value) => value != null) ? last : -1;
  const at = picked < 0 ? latest : picked;
  const parts = series
    .map((one) => ({ ...one, value: at < 0 ? combine(one.values, averaged) : one.values[at] }))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const picture = breakdownChart(
    {
      name,
      type: breakdown === "pie" ? "pie" : "donut",
      labels: parts.map(({ name }) => name),
      ranks: parts.map(({ rank }) => rank),
      series: [{ ...series[0], name, values: parts.map(({ value }) => value) }],
      averaged,
      onPick: onToggle && ((index) => onToggle(parts[index].name)),
    },
    breakdown,
  );
  const period = at < 0 ? (averaged ? t("Average") : t("Total")) : labelText(chart, at);
  return panel(name, "breakdown_heading", h("p", { class: "muted" }, period), picture);
}
