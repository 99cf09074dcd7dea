import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { chosenChart } from "./choose.js";
import { legend } from "./legend.js";
import { byUnit, COLOURS, isRound, MOST_SERIES, valuesAt } from "./model.js";

/**
 * Only the labels that have a value in these series.
 * @param {import("./model.js").Chart} chart
 */
function withoutGaps(chart) {
  const { labels, series } = chart;
  const kept = [...labels.keys()].filter((at) => valuesAt(series, at).some((value) => value !== undefined));
  const part = {
    ...chart,
    labels: kept.map((index) => labels[index] ?? index + 1),
    series: series.map((one) => ({ ...one, values: kept.map((index) => one.values[index]) })),
  };
  if (uses("chart_picks")) {
    const { picked = -1, onPick } = chart;
    part.picked = kept.indexOf(picked);
    part.onPick = onPick && ((index) => onPick(kept[index]));
  }
  return part;
}

/**
 * A chart's legend, and a picture for each unit that its series are in.
 * @param {import("./model.js").Chart} chart
 * @param {string[]} [chosen] The only series to draw. With none, the largest are.
 * @param {(name: string) => void} [onToggle]
 */
export function chartParts(chart, chosen = [], onToggle) {
  const { name, series, limit = COLOURS } = chart;
  const added = isRound(chart);
  // Sizes in different units cannot be compared, so each unit has its own largest.
  const listed = byUnit(series).flatMap((some) =>
    some.filter((one, order) => added || order < limit || (uses("chart_picks") && chosen.includes(one.name))),
  );
  const units = byUnit(
    uses("chart_picks") && chosen.length ? listed.filter((one) => chosen.includes(one.name)) : listed,
  );
  const pictures = units.flatMap((some, order) => {
    const { currency } = some[0];
    const part = { ...chart, name: order ? some[0].name : name, series: some };
    return [
      !!currency && h("p", { class: "muted", style: { "margin-top": "var(--gap-md)" } }, t(`In ${currency}`)),
      chosenChart(currency && !chart.times ? withoutGaps(part) : part),
    ];
  });
  const count = series.length > MOST_SERIES ? "many" : series.length;
  const partial = !chosen.length && listed.length < series.length;
  return [
    partial && h("p", { class: "muted" }, t(`The ${listed.length} largest of ${count} series`)),
    !added && legend(listed, chosen, onToggle),
    ...pictures,
  ];
}
