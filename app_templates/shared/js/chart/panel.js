import { options } from "../core/config.js";
import { h } from "../core/dom.js";
import { panel } from "../views/panel.js";
import { optionChart } from "./choose.js";
import { legend } from "./legend.js";
import { byUnit, isRound, MOST_SERIES } from "./model.js";

/**
 * A card with a chart's title, its legend, and a picture for each unit that its series are in.
 * @param {import("./model.js").Chart} chart
 * @param {string[]} [chosen] The only series to draw. With none, the largest are.
 * @param {(name: string) => void} [onToggle]
 */
export function chartPanel(chart, chosen = [], onToggle) {
  const { name, series } = chart;
  const added = isRound(chart);
  const listed = series.filter(
    (one) => added || one.rank < options.series_limit || chosen.includes(one.name),
  );
  const units = byUnit(chosen.length ? listed.filter((one) => chosen.includes(one.name)) : listed);
  const pictures = units.map((some, order) =>
    optionChart({ ...chart, name: order ? some[0].name : name, series: some }),
  );
  const count = series.length > MOST_SERIES ? "many" : series.length;
  const partial = !chosen.length && listed.length < series.length;
  return panel(
    name,
    "chart_title",
    partial && h("p", { class: "muted" }, `The ${listed.length} largest of ${count} series`),
    !added && legend(listed, chosen, onToggle),
    ...pictures,
  );
}
