// `App.chart`: every chart behind one function. The builder adds it when an app's own script mentions it.
import { h } from "../dom.js";
import { toText } from "../format.js";
import { toList, toNumber } from "../values.js";
import { anyChart } from "./choose.js";
import { legend } from "./legend.js";
import { inTimeOrder, isRound } from "./model.js";
import { progressBar } from "./progress.js";
import { sparkline } from "./sparkline.js";

/**
 * @param {import("../format.js").Style & {type?: string, title?: string, labels?: any[], values?: any[],
 *   series?: {name: string, values: any[]}[], stacked?: boolean, value?: number, target?: number,
 *   onPick?: (label: any) => void}} settings
 */
function chart({ type = "auto", title: name = "Chart", labels, values, series, onPick, ...rest }) {
  if (type === "progress") return progressBar(name, rest.value ?? 0, rest.target ?? 100);
  const style = { format: "number", ...rest };
  const lines = (series ?? [{ name, values }]).map((one, rank) => {
    return { name: toText(one.name), values: toList(one.values).map(toNumber), style, rank };
  });
  if (!lines.some((line) => line.values.some((value) => value !== null)))
    return h("p", { class: "muted" }, "No data");
  if (type === "sparkline") return h("span", { role: "img", "aria-label": name }, sparkline(lines[0].values));
  const model = inTimeOrder({ name, type, labels: labels ?? lines[0].values.map(() => null), series: lines });
  const pick = onPick && ((/** @type {number} */ index) => onPick(model.labels[index]));
  const view = anyChart({ ...model, stacked: rest.stacked, onPick: pick });
  return h("div", {}, !isRound(model) && legend(lines), view);
}

Object.assign(/** @type {any} */ (window).App, { chart });
