import { uses } from "../core/config.js";
import { t } from "../core/words.js";
import { combine, labelText, totals } from "./model.js";

/**
 * The labels with the largest values, and the rest as one, which cannot be picked.
 * @param {import("./model.js").Chart} chart
 * @param {number} limit
 * @returns {import("./model.js").Chart}
 */
export function largestOf(chart, limit) {
  const { labels, series, averaged } = chart;
  if (labels.length <= limit) return chart;
  const sizes = totals(chart).map((total) => Math.abs(total ?? 0));
  const rest = [...labels.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const kept = rest.splice(0, limit - 1);
  const largest = {
    ...chart,
    times: undefined,
    labels: [...kept.map((index) => labelText(chart, index)), t(`${rest.length} others`)],
    series: series.map((one) => {
      const [own, others] = [kept, rest].map((part) => part.map((index) => one.values[index]));
      return { ...one, values: [...own, combine(others, averaged)] };
    }),
  };
  if (uses("chart_picks")) {
    const { ranks, picked = -1, onPick } = chart;
    largest.ranks = ranks && kept.map((index) => ranks[index]);
    largest.picked = kept.indexOf(picked);
    largest.onPick = onPick && ((index) => index in kept && onPick(kept[index]));
  }
  return largest;
}
