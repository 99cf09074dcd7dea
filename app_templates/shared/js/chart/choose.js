// Which chart to draw.
import { uses } from "../core/config.js";
import { barChart } from "./bars.js";
import { isRound, labelText } from "./model.js";
import { pieChart } from "./pie.js";
import { plotChart } from "./plot.js";

/** @import {Chart} from "./model.js" */

/**
 * Lines for time and for long runs, columns for short labels, and bars for long ones.
 * @param {Chart} chart
 */
function fittingType(chart) {
  const { labels, series, times } = chart;
  if (times || labels.length > 60) return series.length > 1 && !chart.stacked ? "line" : "area";
  return labels.some((_, index) => labelText(chart, index).length > 5) ? "bar" : "column";
}

/**
 * The chart's own type if it has axes, or one that suits its data.
 * @param {Chart} chart
 */
function axisChart(chart) {
  const type = ["line", "area", "column", "bar"].includes(chart.type) ? chart.type : fittingType(chart);
  return (type === "bar" ? barChart : plotChart)({ ...chart, type });
}

/** @param {Chart} chart */
export function anyChart(chart) {
  return (isRound(chart) ? pieChart : axisChart)(chart);
}

/**
 * A layout holds only the code for the kinds that it names.
 * @param {Chart} chart
 */
function namedChart(chart) {
  if (
    uses("chart.kind=pie") ||
    uses("chart.kind=donut") ||
    (uses("chart.source") && uses("chart.kind=auto"))
  ) {
    if (isRound(chart)) return pieChart(chart);
  }
  if (uses("chart.kind=auto")) return axisChart(chart);
  else if (uses("chart.kind=line") || uses("chart.kind=area") || uses("chart.kind=column"))
    return (uses("chart.kind=bar") && chart.type === "bar" ? barChart : plotChart)(chart);
  else return barChart(chart);
}

/**
 * An app holds only the code that its `chart_type` can reach. Mapped rows name no type of their own.
 * @param {Chart} chart
 */
export function chosenChart(chart) {
  if (uses("layout")) return namedChart(chart);
  else if (uses("chart_type=auto")) return (uses("mapping.chart_value") ? axisChart : anyChart)(chart);
  else if (uses("chart_type=bar")) return barChart(chart);
  else if (uses("chart_type=donut")) return pieChart(chart);
  else return (uses("chart_type=pie") ? pieChart : plotChart)(chart);
}
