// Metric cards: a headline figure with its change and its sparkline.
import { sparkline } from "./chart/sparkline.js";
import { config } from "./config.js";
import { h } from "./dom.js";
import { makeField, mappedField, styleFor } from "./fields.js";
import { DASH, formatNumber, formatValue, toText } from "./format.js";
import { ICON_DOWN, ICON_UP, icon } from "./icons.js";
import { countsUp } from "./motion.js";
import { firstOf, readSlot } from "./paths.js";
import { isBlank, isObject, toList, toNumber } from "./values.js";

/**
 * `details` is the metric's own object, where it is more than a bare value.
 * @typedef {{key: string, label: string, value: any, details: Record<string, any>,
 *   style: import("./format.js").Style}} Metric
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
 * @param {import("./fields.js").Field} field
 * @param {any} data
 * @returns {Metric}
 */
function toMetric(field, data) {
  const raw = field.read(data);
  const details = isObject(raw) ? raw : {};
  const value = ["value", "label", "change", "sparkline"].some((key) => key in details) ? details.value : raw;
  return { key: field.key, label: field.label, value, details, style: styleFor(field, data) };
}

/**
 * The mapping's fields, else each member of the `metrics` slot.
 * @param {any} data
 */
export function readMetrics(data) {
  const mapped = toList(config.mapping.fields).map((entry) => mappedField(entry, [data]));
  const source = readSlot(data, "metrics", ["metrics"]);
  const found = Object.entries(typeof source === "object" ? (source ?? {}) : {}).map(([name, raw]) => {
    const key = Array.isArray(source) ? toText(firstOf(raw, ["key", "name", "label"])) : name;
    const figure = isObject(raw) && "value" in raw ? raw.value : raw;
    const stated = statedStyle(raw);
    if (stated.currency) stated.format ??= "money";
    return { ...makeField(key, () => figure, [data], stated), read: () => raw };
  });
  return (mapped.length ? mapped : found).map((field) => toMetric(field, data));
}

/** @param {Metric["details"]} details */
function changeView({ change, lowerIsBetter }) {
  const percent = toNumber(change);
  if (percent === null) return !isBlank(change) && h("span", { class: "change" }, toText(change));
  const rose = percent > 0;
  const tone = rose === !lowerIsBetter ? "success" : "danger";
  return h(
    "span",
    { class: "change", "data-tone": percent ? tone : null },
    percent !== 0 && [
      icon(rose ? ICON_UP : ICON_DOWN),
      h("span", { class: "sr-only" }, rose ? "up " : "down "),
    ],
    formatNumber(Math.abs(percent), { format: "percent" }),
  );
}

/** @param {Metric} metric */
function figureView({ value, style }) {
  const headline = { ...style, compactFrom: 1e5 };
  const text = formatValue(value, headline);
  const number = style.format?.startsWith("date") || style.format === "text" ? null : toNumber(value);
  const figure = h("span", { class: text === DASH ? "figure blank" : "figure" }, text);
  if (number !== null) {
    figure.title = formatValue(value, style);
    const decimals = Number.isInteger(number) ? 0 : 2;
    countsUp(figure, (progress) => formatValue(+(number * progress).toFixed(decimals), headline));
  }
  return figure;
}

/**
 * @param {Metric[]} metrics
 * @param {((metric: Metric) => void) | false} onOpen Makes each card a button.
 */
export function metricCards(metrics, onOpen) {
  const figures = metrics.map(figureView);
  const cards = metrics.map((metric, index) => {
    const trend = toList(metric.details.sparkline).map(toNumber);
    const body = h(
      onOpen ? "button" : "div",
      { class: "metric", "data-key": `metric ${metric.key}`, onclick: onOpen && (() => onOpen(metric)) },
      h("span", { class: "metric-label", title: metric.label }, metric.label),
      figures[index],
      changeView(metric.details),
      trend.length > 1 && sparkline(trend),
    );
    return h("li", { class: "card enter" }, body);
  });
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
