import { navigate } from "../shared/js/actions.js";
import { badge } from "../shared/js/badge.js";
import { lineChart } from "../shared/js/chart/line.js";
import { config, options } from "../shared/js/config.js";
import { h } from "../shared/js/dom.js";
import { guessStyle } from "../shared/js/fields.js";
import { currencyOf, formatValue, toText } from "../shared/js/format.js";
import { metricCards, readMetrics, statedStyle } from "../shared/js/metrics.js";
import { readSlot } from "../shared/js/paths.js";
import { startApp } from "../shared/js/runtime.js";
import { isBlank, toList, toNumber } from "../shared/js/values.js";

/**
 * @param {string} heading
 * @param {Node} body
 */
function panel(heading, body) {
  return h("section", { class: "card panel enter" }, h("h2", {}, heading), body);
}

/** @param {any} data */
function trendPanel(data) {
  const chart = readSlot(data, "chart", ["chart"]);
  const points = toList(chart?.points ?? chart);
  const path = config.mapping.chart;
  const values = points.map((point) => toNumber(readSlot(point, "chart_value", ["value", "count"], path)));
  if (values.every(isBlank)) return false;
  const labels = points.map((point) => readSlot(point, "chart_label", ["label", "name", "date"], path));
  const title = toText(readSlot(data, "chart_title", ["chartTitle"]) ?? chart.title ?? "Trend");
  // Only what is measured tells the format: "Revenue by year" is money, not a year.
  const guessed = guessStyle(title.split(/\s(by|per)\s/)[0], values.slice(0, 200));
  const style = { ...guessed, currency: currencyOf(data), ...statedStyle(chart) };
  return panel(title, lineChart(title, labels, values, style));
}

/** @param {any} item */
function activityRow(item) {
  const path = config.mapping.recent;
  const [title, description, date, status] = ["title", "description", "date", "status"].map((key) =>
    readSlot(item, `recent_${key}`, [key], path),
  );
  return h(
    "li",
    { class: "enter" },
    h("p", { class: "activity-title" }, toText(title)),
    !isBlank(description) && h("p", { class: "muted activity-text" }, toText(description)),
    !isBlank(status) && badge(status),
    !isBlank(date) && h("p", { class: "muted activity-date" }, formatValue(date, { format: "datetime" })),
  );
}

/** @param {any} data */
function renderDashboard(data) {
  const metrics = readMetrics(data);
  const recent = toList(readSlot(data, "recent", ["recent"]))
    .filter((item) => !isBlank(item))
    .slice(0, options.recent_limit);
  const target = options.drilldown_app;
  return {
    subtitle: readSlot(data, "subtitle", ["timeFrame", "subtitle"]),
    content: [
      metrics.length > 0 &&
        metricCards(metrics, !!target && (({ key }) => navigate(target, { metric: key }))),
      trendPanel(data),
      recent.length > 0 &&
        panel(options.recent_heading, h("ul", { class: "activity" }, recent.map(activityRow))),
    ],
  };
}

startApp({ render: renderDashboard });
