// How every chart is read: one tooltip, moved by the pointer or the arrow keys, and a text alternative.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { formatValue } from "../format/format.js";
import { COLOURS, colourClass, labelText } from "./model.js";
import { extent } from "./scale.js";

/** @import {Chart} from "./model.js" */
/**
 * Where a label's tooltip goes, in percent, with the marks that point it out and a remark on its value.
 * @typedef {{x: number, y?: number, marks?: (Node | false)[], remark?: string | false}} Reading
 */

/**
 * @param {Chart} chart
 * @param {number} index
 */
function pointText(chart, index) {
  const { series } = chart;
  const texts = series.map(
    ({ name, values, style }) => (series.length > 1 ? `${name} ` : "") + formatValue(values[index], style),
  );
  return `${labelText(chart, index)}: ${texts.join(", ")}`;
}

/**
 * Every value of a short chart, and the range of a long one.
 * @param {Chart} chart
 */
export function textAlternative(chart) {
  const { labels, series, type } = chart;
  const last = labels.length - 1;
  const ranges = series.map(({ name, values, style }) => {
    const [low, high] = extent(values).map((value) =>
      formatValue(Number.isFinite(value) ? value : null, style),
    );
    return t(`${name}: Lowest ${low}, highest ${high}`);
  });
  const span = t(`From ${labelText(chart, 0)} to ${labelText(chart, last)}`);
  const points = last < 8 ? labels.map((_, index) => pointText(chart, index)) : [span, ...ranges];
  return h("p", { class: "sr-only" }, t(`A chart of ${type} type. ${points.join(". ")}.`));
}

/**
 * Wraps the marks in a slider, so that a screen reader reads each label as it is reached.
 * @param {Chart} chart
 * @param {(Node | false)[]} marks One with `data-index` stands for that label.
 * @param {(index: number) => Reading} readingAt
 * @param {(x: number) => number} [indexAt] The label nearest to a place, for marks with no `data-index`.
 */
export function chartCursor(chart, marks, readingAt, indexAt) {
  const { name, series, labels, picked = -1, onPick } = chart;
  const last = labels.length - 1;
  let current = -1;
  const reading = h("div", { class: "reading" });
  const cursor = h(
    "div",
    {
      class: uses("chart_picks") && onPick ? "cursor picks" : "cursor",
      role: "slider",
      tabindex: 0,
      "aria-label": name,
      "aria-description": uses("chart_picks") && onPick && t("Enter filters by this value"),
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "data-key": `chart ${name}`,
      onpointermove: followPointer,
      onpointerdown: followPointer,
      onclick: (/** @type {MouseEvent} */ event) =>
        followPointer(event) && uses("chart_picks") && onPick?.(current),
      onkeydown: followKey,
    },
    marks,
    reading,
  );

  /** @param {number} index */
  function moveTo(index) {
    reading.hidden = false;
    const next = Math.max(0, Math.min(last, index));
    if (next === current) return;
    current = next;
    const { x, y = 0, marks = [], remark } = readingAt(current);
    cursor.ariaValueNow = `${current}`;
    cursor.ariaValueText = pointText(chart, current) + (remark ? `, ${remark}` : "");
    const rows = series.map(({ name, values, style, rank }) =>
      h(
        "p",
        {},
        series.length > 1 && [h("i", { class: `swatch ${colourClass(rank)}` }), h("span", {}, name)],
        h("b", {}, formatValue(values[current], style)),
        remark,
      ),
    );
    const tooltip = h(
      "div",
      { class: x > 50 ? "tooltip before" : "tooltip" },
      labelText(chart, current),
      rows,
    );
    reading.replaceChildren(h("div", { style: { "--x": x, "--y": y } }, marks, tooltip));
  }

  /** @param {MouseEvent} event */
  function followPointer({ target, clientX }) {
    const box = cursor.getBoundingClientRect();
    const mark = /** @type {Element} */ (target).closest("[data-index]")?.getAttribute("data-index");
    const index = mark ? +mark : indexAt?.(((clientX - box.left) / box.width) * 100);
    if (index === undefined) reading.hidden = true;
    else moveTo(index);
    return !reading.hidden;
  }

  /** @param {KeyboardEvent} event */
  function followKey(event) {
    const { key } = event;
    // Down a list is onwards, and down a plot is back.
    const down = indexAt ? -1 : 1;
    const page = Math.ceil(last / 10);
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: down, ArrowUp: -down, Home: -last, End: last };
    const step = { ...steps, PageDown: down * page, PageUp: -down * page }[key];
    if (step !== undefined) moveTo(current + step);
    else if (key === "Escape") reading.hidden = true;
    else if (uses("chart_picks") && onPick && (key === "Enter" || key === " ")) onPick(current);
    else return;
    event.preventDefault();
  }

  moveTo(uses("chart_picks") && picked >= 0 ? picked : indexAt ? last : 0);
  return cursor;
}

/**
 * Marks that the reader's choice leaves out turn grey, and so do labels past the last colour.
 * @param {Chart} chart
 * @param {number} index
 * @param {number} rank
 */
export function markClass(chart, index, rank) {
  if (uses("chart_picks")) {
    const { picked = -1, ranks } = chart;
    const coloured = (picked < 0 || picked === index) && (!ranks || ranks[index] < COLOURS);
    return coloured ? colourClass(ranks?.[index] ?? rank) : "passed-over";
  } else return colourClass(rank);
}
