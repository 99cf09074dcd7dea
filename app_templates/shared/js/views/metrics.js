// Metric cards: a headline figure with its change, its sparkline and its way to a target.

import { progressBar } from "../chart/progress.js";
import { sparkline } from "../chart/sparkline.js";
import { config, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { ICON_DOWN, ICON_UP, icon } from "../core/icons.js";
import { countsUp } from "../core/motion.js";
import { t } from "../core/words.js";
import { makeField, mappedField, styleFor } from "../data/fields.js";
import { firstOf, readSlot } from "../data/paths.js";
import { isBlank, isObject, toList, toNumber } from "../data/values.js";
import { DASH, formatNumber, formatValue, toText } from "../format/format.js";

/**
 * `details` is the metric's own object, where it is more than a bare value.
 * @typedef {{key: string, path?: string, label: string, value: any, details: Record<string, any>,
 *   style: import("../format/format.js").Style}} Metric
 */

/**
 * The style that an object in the data states for its figures.
 * @param {any} source
 */
export function statedStyle(source) {
  const keys = ["label", "format", "currency"].filter((key) => !isBlank(source?.[key]));
  return Object.fromEntries(keys.map((key) => [key, toText(source[key])]));
}

/**
 * @param {Record<string, any>} entry What the mapping says of the metric.
 * @param {string} key
 * @param {any} raw
 * @param {any} data
 * @returns {Metric}
 */
function toMetric(entry, key, raw, data) {
  const details = isObject(raw) ? raw : {};
  const value = ["value", "label", "change", "sparkline"].some((name) => name in details)
    ? details.value
    : raw;
  const stated = statedStyle(raw);
  if (stated.currency) stated.format ??= "money";
  const field = makeField(key, () => value, [data], { ...stated, ...entry });
  return { key, path: entry.path, label: field.label, value, details, style: styleFor(field, data) };
}

/**
 * The mapping's fields, but for those that describe a slot or a list, else each member of `metrics`.
 * @param {any} data
 */
export function readMetrics(data) {
  const { fields, ...slots } = config.mapping;
  if (uses("mapping.fields")) {
    const taken = Object.values(slots).flatMap((path) => path.split(/,\s/));
    const mapped = toList(fields).filter(({ path }) => !/\[(1:)?\]/.test(path) && !taken.includes(path));
    const metrics = mapped
      .filter((entry) => !entry.hidden)
      .map((entry) => {
        const { key, read } = mappedField(entry, []);
        const raw = read(data);
        return toMetric(entry, /\]$/.test(entry.path) ? (raw?.key ?? raw?.name ?? key) : key, raw, data);
      });
    if (mapped.length) return metrics;
  }
  return metricsIn(readSlot(data, "metrics", ["metrics"]), data, slots.metrics?.replace("[]", ""));
}

/**
 * @param {any} source An object or a list, of bare values or of objects that describe one.
 * @param {any} data
 */
export function metricsIn(source, data, base = "metrics") {
  return Object.entries(typeof source === "object" ? (source ?? {}) : {}).map(([name, raw]) => {
    const listed = Array.isArray(source);
    const step = listed ? `[${name}]` : /[.[\]|]/.test(name) ? `["${name}"]` : `.${name}`;
    const key = listed ? toText(firstOf(raw, ["key", "name", "label"])) : name;
    return toMetric({ path: base + step }, key, raw, data);
  });
}

/** @param {Metric} metric */
function targetView({ label, value, details, style }) {
  const [reached, target] = [value, details.target].map(toNumber);
  if (reached === null || !target) return false;
  const goal = t(`Target ${formatNumber(target, { ...style, compactFrom: 1e4 })}`);
  return h("span", { class: "target muted" }, goal, progressBar(label, reached, target));
}

/** @param {Metric["details"]} details */
function changeView({ change, lowerIsBetter, neutral }) {
  const percent = toNumber(change);
  if (percent === null) return !isBlank(change) && h("span", { class: "change" }, toText(change));
  const rose = percent > 0;
  const tone = rose === !lowerIsBetter ? "success" : "danger";
  return h(
    "span",
    { class: "change", "data-tone": percent && !neutral ? tone : null },
    percent !== 0 && [
      icon(rose ? ICON_UP : ICON_DOWN),
      h("span", { class: "sr-only" }, rose ? t("up ") : t("down ")),
    ],
    formatNumber(Math.abs(percent), { format: "percent" }),
  );
}

/** @param {Metric} metric */
export function figureView({ value, style }) {
  const headline = { compactFrom: 1e5, ...style };
  const text = formatValue(value, headline);
  const number = style.format?.startsWith("date") || style.format === "text" ? null : toNumber(value);
  const figure = h("span", { class: text === DASH ? "figure blank" : "figure" }, text);
  if (number !== null) {
    figure.title = formatValue(value, style);
    if (!uses("layout"))
      countsUp(figure, (progress) => formatValue(+(number * progress).toFixed(number % 1 ? 2 : 0), headline));
  }
  return figure;
}

/**
 * What one card holds.
 * @param {Metric} metric
 * @param {HTMLElement} figure
 * @param {((metric: Metric) => void) | false} onOpen Makes it a button.
 */
export function metricView(metric, figure, onOpen) {
  const { key, label, path, details } = metric;
  const trend = toList(details.sparkline).map(toNumber);
  return h(
    onOpen ? "button" : "div",
    { class: "metric", "data-key": `metric ${key}`, onclick: onOpen && (() => onOpen(metric)) },
    h("span", { class: "metric-label", title: label, "data-field": path }, label),
    figure,
    (!uses("layout") || uses("metric.change") || uses("chart.summary")) && changeView(details),
    (!uses("layout") || uses("metric.trend") || uses("chart.summary")) &&
      trend.length > 1 &&
      sparkline(trend),
    (!uses("layout") || uses("metric.target")) && targetView(metric),
  );
}

/**
 * @param {Metric[]} metrics
 * @param {((metric: Metric) => void) | false} onOpen Makes each card a button.
 */
export function metricCards(metrics, onOpen) {
  const figures = metrics.map(figureView);
  const cards = metrics.map((metric, index) =>
    h(
      "li",
      { class: "card enter" },
      metricView(metric, figures[index], metric.details.filter !== false && onOpen),
    ),
  );
  const style = {
    // Four across only where that leaves no card alone on the last row.
    "--across": metrics.length % 4 && metrics.length % 3 !== 1 ? 3 : 4,
    // The longest figure sets the size of all, so that they match and none is cut.
    "--digits": figures.reduce(
      (most, { title, textContent }) => Math.max(most, title ? textContent.length : 0),
      1,
    ),
  };
  return h("ul", { class: "metrics", style }, cards);
}
