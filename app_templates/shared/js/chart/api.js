// `App.chart`: every chart behind one function. The builder adds it when an app's own script mentions it.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { toList, toNumber } from "../data/values.js";
import { toText } from "../format/format.js";
import { barChart } from "./bars.js";
import { anyChart } from "./choose.js";
import { legend } from "./legend.js";
import { inTimeOrder, isRound } from "./model.js";
import { pieChart } from "./pie.js";
import { plotChart } from "./plot.js";
import { progressBar } from "./progress.js";
import { sparkline } from "./sparkline.js";

/**
 * Only the types that the script names in quotes are in the page.
 * @param {string} type
 */
function drawerOf(type) {
  if (uses("script.auto") && type === "auto") return anyChart;
  if (uses("script.line") && type === "line") return plotChart;
  if (uses("script.area") && type === "area") return plotChart;
  if (uses("script.column") && type === "column") return plotChart;
  if (uses("script.bar") && type === "bar") return barChart;
  if (uses("script.donut") && type === "donut") return pieChart;
  if (uses("script.pie") && type === "pie") return pieChart;
  throw new Error('App.chart needs a type that is written in quotes in app.js, such as "line"');
}

/**
 * @param {import("../format/format.js").Style & {type: string, title?: string, labels?: any[], values?: any[],
 *   series?: {name: string, values: any[]}[], stacked?: boolean, value?: number, target?: number,
 *   onPick?: (label: any) => void}} settings
 */
function chart({ type, title: name = t("Chart"), labels, values, series, onPick, ...rest }) {
  if (uses("script.progress") && type === "progress")
    return progressBar(name, rest.value ?? 0, rest.target ?? 100);
  const style = { format: "number", ...rest };
  const lines = (series ?? [{ name, values }]).map((one, rank) => {
    return { name: toText(one.name), values: toList(one.values).map(toNumber), style, rank };
  });
  if (!lines.some((line) => line.values.some((value) => value !== null)))
    return h("p", { class: "muted" }, t("No data"));
  if (uses("script.sparkline") && type === "sparkline")
    return h("span", { role: "img", "aria-label": name }, sparkline(lines[0].values));
  const model = inTimeOrder({ name, type, labels: labels ?? lines[0].values.map(() => null), series: lines });
  const pick = onPick && ((/** @type {number} */ index) => onPick(model.labels[index]));
  const view = drawerOf(type)({ ...model, stacked: rest.stacked, onPick: pick });
  return h("div", {}, !isRound(model) && legend(lines), view);
}

Object.assign(/** @type {any} */ (window).App, { chart });
