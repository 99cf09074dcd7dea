import { t } from "../core/words.js";
import { roundPercent } from "../format/rounding.js";
import { combine, labelText, totals } from "./model.js";
import { extent } from "./scale.js";

/**
 * Headline figures for data that brings none: the picked label, else the latest date, else the total.
 * @param {import("./model.js").Chart} chart
 * @returns {import("../views/metrics.js").Metric[]}
 */
export function summarise(chart) {
  const { times, averaged, picked = -1 } = chart;
  const values = totals(chart);
  const [{ style, currency }] = chart.series;
  if (values.length < 2) return [];
  const [low, high] = extent(values);
  const at = picked < 0 && times ? values.findLastIndex((value) => value !== null) : picked;
  const [before, now] = [values[at - 1], values[at]];
  // From -0.4 to 0.4 is no rise of 200%.
  const comparable = times && before && now != null && before * now >= 0;
  const change = comparable ? roundPercent((100 * (now - before)) / Math.abs(before)) : null;
  const mean = combine(values, true);
  /**
   * @param {string} word
   * @param {number} index
   */
  const valueAt = (word, index) => [`${word} · ${labelText(chart, index)}`, values[index]];
  const overall = averaged ? valueAt(t("Lowest"), values.indexOf(low)) : [t("Total"), combine(values)];
  const figures = [
    at < 0 ? overall : valueAt(picked < 0 ? t("Latest") : t("Chosen"), at),
    valueAt(t("Highest"), values.indexOf(high)),
    [t("Average"), mean && Math.abs(mean) > 1000 ? Math.round(mean) : mean],
  ];
  // Nothing says whether a rise is good news, so the change has no colour.
  return figures.map(([label, value], order) => {
    const details = order ? {} : { change, neutral: true, sparkline: times && values };
    return {
      key: `${order}${currency ?? ""}`,
      label: currency ? `${label} (${currency})` : `${label}`,
      value,
      details,
      style,
    };
  });
}
