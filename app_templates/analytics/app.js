import { barChart } from "../shared/js/chart/bars.js";
import { byUnit, COLOURS, combine, labelText, valuesAt } from "../shared/js/chart/model.js";
import { chartPanel } from "../shared/js/chart/panel.js";
import { pieChart } from "../shared/js/chart/pie.js";
import { readChart } from "../shared/js/chart/read.js";
import { options, uses } from "../shared/js/core/config.js";
import { findAll, h } from "../shared/js/core/dom.js";
import { readSlot } from "../shared/js/data/paths.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { filterChip } from "../shared/js/views/filter.js";
import { metricCards, readMetrics } from "../shared/js/views/metrics.js";
import { panel } from "../shared/js/views/panel.js";
import { summarise } from "./summary.js";

/** @import {Chart} from "../shared/js/chart/model.js" */

/**
 * The reader's filter, by name and not by place, so that it holds when new data comes.
 * @type {{label?: any, series: string[]}}
 */
const filter = { series: [] };

/** @param {any} label */
function toggleLabel(label) {
  filter.label = filter.label === label ? undefined : label;
  redraw();
}

/** @param {string} name */
function toggleSeries(name) {
  const others = filter.series.filter((other) => other !== name);
  filter.series = others.length < filter.series.length ? others : [...others, name];
  redraw();
}

/**
 * A point with no label is known by its place.
 * @param {Chart} chart
 * @param {number} index
 */
function labelKey(chart, index) {
  return chart.labels[index] ?? index;
}

/**
 * @param {Chart} chart
 * @param {string[]} chosen
 */
function filterBar(chart, chosen) {
  const { picked = -1, keys = {} } = chart;
  /**
   * @param {string} text
   * @param {() => void} remove
   */
  const chip = (text, remove) =>
    filterChip(text, () => {
      remove();
      // The chip has gone, and the focus with it.
      findAll(".cursor")[0].focus({ preventScroll: true });
    });
  const chips = chosen.map((name) => chip(name, () => toggleSeries(name)));
  if (picked >= 0) chips.unshift(chip(labelText(chart, picked), () => toggleLabel(filter.label)));
  const series = chart.series.filter(({ name }) => chosen.includes(name));
  const wanted = picked < 0 ? {} : { [keys.label ?? "label"]: filter.label };
  for (const [key, part] of /** @type {const} */ ([
    [keys.series, "group"],
    [keys.currency || "currency", "currency"],
  ])) {
    const values = [...new Set(series.flatMap((one) => one[part] ?? []))];
    if (key && values.length) wanted[key] = values.length > 1 ? values : values[0];
  }
  const onclick = () => navigate(options.drilldown_app, { filter: wanted });
  const open = { class: "button", "data-key": "drill", "data-option": "drilldown_label", onclick };
  return (
    chips.length > 0 &&
    h(
      "div",
      { class: "chips filters" },
      chips,
      uses("drilldown_app") && h("button", open, options.drilldown_label),
    )
  );
}

/**
 * Auto draws a few shares as a donut, but only where the main chart has brought that code along.
 * @param {Chart} chart
 */
function breakdownChart(chart) {
  if (uses("breakdown=auto")) {
    const few = !chart.averaged && chart.labels.length <= COLOURS;
    const draw = uses("chart_type=auto") && !uses("mapping.chart_value") && few ? pieChart : barChart;
    return draw(chart);
  } else return (uses("breakdown=bar") ? barChart : pieChart)(chart);
}

/**
 * The series side by side: at the picked label, else at the latest date if all have it, else overall.
 * @param {Chart} chart
 */
function breakdownPanel(chart) {
  const { series, labels, times, averaged, picked = -1 } = chart;
  const last = labels.length - 1;
  const latest = times && valuesAt(series, last).every((value) => value != null) ? last : -1;
  const at = picked < 0 ? latest : picked;
  const parts = series
    .map((one) => ({ ...one, value: at < 0 ? combine(one.values, averaged) : one.values[at] }))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const picture = breakdownChart({
    name: options.breakdown_heading,
    type: uses("breakdown=pie") ? "pie" : "donut",
    labels: parts.map(({ name }) => name),
    ranks: parts.map(({ rank }) => rank),
    series: [{ ...series[0], name: options.breakdown_heading, values: parts.map(({ value }) => value) }],
    averaged,
    onPick: (index) => toggleSeries(parts[index].name),
  });
  const period = at < 0 ? (averaged ? "Average" : "Total") : labelText(chart, at);
  return panel(options.breakdown_heading, "breakdown_heading", h("p", { class: "muted" }, period), picture);
}

/**
 * The series that can be added up: those in the first unit, or in each currency where there are several.
 * @param {Chart} chart
 * @param {Chart["series"]} series
 */
function comparableParts(chart, series) {
  return byUnit(series)
    .filter(([{ currency }], order) => !order || (currency && series[0].currency))
    .map((some) => ({ ...chart, series: some }));
}

/** @param {any} data */
function renderAnalytics(data) {
  const chart = readChart(data);
  let metrics = readMetrics(data);
  /** @type {(Node | false)[]} */
  const panels = [];
  if (chart) {
    const { labels, series } = chart;
    chart.picked = labels.findIndex((_, index) => labelKey(chart, index) === filter.label);
    chart.onPick = (index) => toggleLabel(labelKey(chart, index));
    const chosen = series.filter(({ name }) => filter.series.includes(name));
    const names = chosen.map(({ name }) => name);
    const card = chartPanel(chart, names, toggleSeries);
    // Under the picture, so that a click does not move what was clicked.
    card.append(filterBar(chart, names) || "");
    panels.push(card);
    if (!uses("breakdown=none")) {
      for (const part of comparableParts(chart, series))
        if (part.series.length > 1) panels.push(breakdownPanel(part));
    }
    if (uses("summary") && !metrics.length) {
      const summaries = comparableParts(chart, chosen.length ? chosen : series).map(summarise);
      metrics = summaries.length > 1 ? summaries.flatMap((cards) => cards.slice(0, 1)) : summaries[0];
    }
  }
  return {
    subtitle: readSlot(data, "subtitle", ["subtitle", "timeFrame"]),
    content: [metrics.length > 0 && metricCards(metrics, false), ...panels],
  };
}

startApp({ render: renderAnalytics });
