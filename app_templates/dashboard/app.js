import { chartParts } from "../shared/js/chart/parts.js";
import { readChart } from "../shared/js/chart/read.js";
import { config, options, uses } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { readSlot } from "../shared/js/data/paths.js";
import { slotField } from "../shared/js/data/slots.js";
import { isBlank, isObject, toList } from "../shared/js/data/values.js";
import { formatValue, toText } from "../shared/js/format/format.js";
import { navigate } from "../shared/js/host/actions.js";
import { startApp } from "../shared/js/page/runtime.js";
import { badge } from "../shared/js/views/badge.js";
import { metricCards, readMetrics } from "../shared/js/views/metrics.js";
import { panel } from "../shared/js/views/panel.js";

/** @param {import("../shared/js/views/metrics.js").Metric} metric */
function drillDown({ key, details: { filter } }) {
  navigate(options.drilldown_app, isObject(filter) ? { metric: key, filter } : { metric: key });
}

/**
 * @param {any} item
 * @param {import("../shared/js/data/fields.js").Field} dateField
 */
function activityRow(item, dateField) {
  const path = config.mapping.recent;
  const date = dateField.read(item);
  const [title, description, status] = ["title", "description", "status"].map((key) =>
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
  const date = slotField({ path: config.mapping.recent ?? "", records: recent }, "recent_date", ["date"]);
  const chart = readChart(data, options);
  return {
    subtitle: readSlot(data, "subtitle", ["timeFrame", "subtitle"]),
    content: [
      metrics.length > 0 && metricCards(metrics, uses("drilldown_app") && drillDown),
      !!chart && panel(chart.name, "chart_title", ...chartParts(chart)),
      recent.length > 0 &&
        panel(
          options.recent_heading,
          "recent_heading",
          h(
            "ul",
            { class: "activity" },
            recent.map((item) => activityRow(item, date)),
          ),
        ),
    ],
  };
}

startApp({ render: renderDashboard });
