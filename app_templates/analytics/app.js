import { analysisView } from "../shared/js/chart/analysis.js";
import { readChart } from "../shared/js/chart/read.js";
import { options, uses } from "../shared/js/core/config.js";
import { readSlot } from "../shared/js/data/paths.js";
import { navigate } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { metricCards, readMetrics } from "../shared/js/views/metrics.js";

/** @type {import("../shared/js/chart/analysis.js").Filter} */
const filter = { series: [] };

/** @param {any} data */
function renderAnalytics(data) {
  const chart = readChart(data, options);
  const metrics = readMetrics(data);
  const onOpen =
    uses("drilldown_app") && ((/** @type {object} */ args) => navigate(options.drilldown_app, args));
  return {
    subtitle: readSlot(data, "subtitle", ["subtitle", "timeFrame"]),
    content: [
      metrics.length > 0 && metricCards(metrics, false),
      ...(chart ? analysisView(chart, options, !metrics.length, filter, redraw, onOpen) : []),
    ],
  };
}

startApp({ render: renderAnalytics });
