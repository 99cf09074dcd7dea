// A chart that the reader filters by clicking, with its summary cards and its breakdown.
import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { filterChip } from "../views/filter.js";
import { metricCards } from "../views/metrics.js";
import { panel } from "../views/panel.js";
import { breakdownPanel } from "./breakdown.js";
import { byUnit, labelText } from "./model.js";
import { chartParts } from "./parts.js";
import { summarise } from "./summary.js";

/** @import {Chart} from "./model.js" */
/**
 * The reader's filter, by name and not by place, so that it holds when new data comes.
 * @typedef {{label?: any, series: string[]}} Filter
 */

/**
 * The filter in the data's own words, for a tool or another app.
 * @param {Chart} chart
 * @param {Chart["series"]} chosen
 * @param {any} label
 */
function filterArguments({ picked = -1, keys = {} }, chosen, label) {
  const wanted = picked < 0 ? {} : { [keys.label ?? "label"]: label };
  for (const [key, part] of /** @type {const} */ ([
    [keys.series, "group"],
    [keys.currency || "currency", "currency"],
  ])) {
    const values = [...new Set(chosen.flatMap((one) => one[part] ?? []))];
    if (key && values.length) wanted[key] = values.length > 1 ? values : values[0];
  }
  return wanted;
}

/**
 * The series that can be added up: those in the first unit, or in each currency where there are several.
 * @param {Chart} chart
 * @param {Chart["series"]} series
 */
function comparableParts(chart, series) {
  return byUnit(series)
    .filter(([{ currency }], order) => !order || (currency && series[0].currency))
    .map((some) => ({ ...chart, series: some }));
}

/**
 * @param {Chart} chart
 * @param {Record<string, any>} settings `breakdown`, `breakdown_heading` and `drilldown_label`.
 * @param {boolean} withSummary
 * @param {Filter} filter It is changed in place.
 * @param {() => void} redraw
 * @param {((names: {filter: object}) => void) | false} onOpen
 */
export function analysisView(chart, settings, withSummary, filter, redraw, onOpen) {
  const { labels, series } = chart;
  // A point with no label is known by its place.
  const keys = labels.map((label, index) => label ?? index);
  const picked = keys.indexOf(filter.label);
  const chosen = series.filter(({ name }) => filter.series.includes(name));
  const names = chosen.map(({ name }) => name);
  /** @param {number} index */
  const onPick = (index) => {
    filter.label = index === picked ? undefined : keys[index];
    redraw();
  };
  /** @param {string} name */
  const toggle = (name) => {
    const others = filter.series.filter((other) => other !== name);
    filter.series = names.includes(name) ? others : [...others, name];
    redraw();
  };
  /** @type {(text: string, remove: () => void) => HTMLElement} */
  const chip = (text, remove) =>
    filterChip(text, () => {
      const parent = /** @type {Element} */ (card.parentElement);
      remove();
      // The chip has gone, and the focus with it.
      /** @type {HTMLElement} */ (parent.querySelector(".cursor")).focus({ preventScroll: true });
    });
  Object.assign(chart, { picked, onPick });

  const chips = names.map((name) => chip(name, () => toggle(name)));
  if (picked >= 0) chips.unshift(chip(labelText(chart, picked), () => onPick(picked)));
  const open =
    (uses("drilldown_app") || uses("chart.on_open")) &&
    onOpen &&
    h(
      "button",
      {
        class: "button",
        "data-key": "drill",
        "data-option": "drilldown_label",
        onclick: () => onOpen({ filter: filterArguments(chart, chosen, filter.label) }),
      },
      settings.drilldown_label,
    );
  const card = panel(
    chart.name,
    "chart_title",
    ...chartParts(chart, names, toggle),
    // Under the picture, so that a click does not move what was clicked.
    chips.length > 0 && h("div", { class: "chips filters" }, chips, open),
  );
  /** @type {HTMLElement[]} */
  const views = [card];
  if ((uses("breakdown") || uses("chart.breakdown")) && !uses("breakdown=none") && settings.breakdown) {
    for (const part of comparableParts(chart, series))
      if (part.series.length > 1) views.push(breakdownPanel(part, settings, toggle));
  }
  if ((uses("summary") || uses("chart.summary")) && withSummary) {
    const all = comparableParts(chart, chosen.length ? chosen : series).map(summarise);
    const metrics = all.length > 1 ? all.flatMap((cards) => cards.slice(0, 1)) : all[0];
    if (metrics.length) views.unshift(metricCards(metrics, false));
  }
  return views;
}
