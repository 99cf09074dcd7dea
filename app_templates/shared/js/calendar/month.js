// A month as a grid of days, with the chosen day's events under it.

import { h } from "../core/dom.js";
import { ICON_BACK, ICON_CHEVRON, icon } from "../core/icons.js";
import { t } from "../core/words.js";
import { DAY, dayLabel, today } from "../format/days.js";
import { formatter } from "../format/intl.js";
import { toneOf } from "../views/badge.js";
import { fieldText } from "../views/field-view.js";
import { counted } from "../views/more.js";
import { daySection } from "./events.js";
import { spanOf } from "./spans.js";

/** @import {Entry, Calendar} from "./events.js" */

const TITLES_IN_A_DAY = 2;

/**
 * 1 is Monday and 7 Sunday.
 * @param {string} choice
 */
function firstWeekday(choice) {
  /** @type {any} */
  const locale = new Intl.Locale(formatter("DateTimeFormat", {}).resolvedOptions().locale);
  const usual = (locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? 1;
  return { monday: 1, saturday: 6, sunday: 7 }[choice] ?? usual;
}

/**
 * The first day of a day's month, or of one some months on.
 * @param {number} day
 */
function monthStart(day, months = 0) {
  const date = new Date(day * DAY);
  return date.setUTCMonth(date.getUTCMonth() + months, 1) / DAY;
}

/**
 * @param {number} day
 * @param {Calendar} calendar
 */
function choose(day, { state, redraw }) {
  state.day = day;
  redraw();
}

/**
 * @param {KeyboardEvent} event
 * @param {number} day
 * @param {Calendar} calendar
 */
function followKey(event, day, calendar) {
  const moves = { ArrowLeft: day - 1, ArrowRight: day + 1, ArrowUp: day - 7, ArrowDown: day + 7 };
  const target = { ...moves, PageUp: monthStart(day, -1), PageDown: monthStart(day, 1) }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  choose(target, calendar);
  /** @type {HTMLElement} */ (calendar.root.querySelector(".month [aria-selected=true]")).focus();
}

/**
 * Opens on today if its month has events, else on the next event, else on the last.
 * @param {Entry[]} entries In order of time.
 * @param {Calendar} calendar
 */
export function monthView(entries, calendar) {
  const now = today();
  const spans = entries.flatMap(({ record, moment }) => (moment ? spanOf(record, moment, calendar) : []));
  const current = spans.some(({ first, last }) => first < monthStart(now, 1) && last >= monthStart(now));
  const nearest = spans.find(({ first }) => first > now) ?? spans.at(-1);
  const chosen = calendar.state.day ?? (current ? now : (nearest?.first ?? now));
  const [start, end] = [monthStart(chosen), monthStart(chosen, 1)];
  const corner =
    start - ((new Date(start * DAY).getUTCDay() - firstWeekday(calendar.settings.week_start) + 7) % 7);
  const on = (/** @type {number} */ day) => spans.filter(({ first, last }) => first <= day && day <= last);

  /** @param {number} day */
  const cell = (day) => {
    const events = on(day);
    const shown = events.slice(0, TITLES_IN_A_DAY + +(events.length === TITLES_IN_A_DAY + 1));
    const titles = shown.map(({ record }) =>
      h(
        "span",
        { class: "badge", "data-tone": toneOf(calendar.status.read(record)) },
        fieldText(calendar.title, record),
      ),
    );
    return h(
      "td",
      {
        class: day < start || day >= end ? "outside" : null,
        tabindex: day === chosen ? 0 : -1,
        "aria-selected": `${day === chosen}`,
        "aria-current": day === now && "date",
        "aria-label": `${dayLabel(day)}, ${counted(events.length, "event")}`,
        "data-key": `day ${day}`,
        onclick: () => choose(day, calendar),
        onkeydown: (/** @type {KeyboardEvent} */ event) => followKey(event, day, calendar),
      },
      h("b", {}, dayLabel(day, { day: "numeric", calendar: "gregory" })),
      titles,
      shown.length < events.length &&
        h("span", { class: "muted" }, t(`+${events.length - shown.length} more`)),
    );
  };
  const weekFrom = (/** @type {number} */ first) => Array.from({ length: 7 }, (_, offset) => first + offset);
  const weeks = Array.from({ length: Math.ceil((end - corner) / 7) }, (_, week) =>
    h("tr", {}, weekFrom(corner + week * 7).map(cell)),
  );
  const weekdays = weekFrom(corner).map((day) => h("th", {}, dayLabel(day, { weekday: "short" })));
  /**
   * @param {string} label
   * @param {number} day
   * @param {Node | string} face
   */
  const goTo = (label, day, face = label) =>
    h(
      "button",
      { class: "button", "aria-label": label, "data-key": label, onclick: () => choose(day, calendar) },
      face,
    );
  const name = dayLabel(start, { month: "long", year: "numeric", calendar: "gregory" });
  const undated = entries.filter(({ moment }) => !moment);
  return h(
    "div",
    { class: "stack roomy" },
    h(
      "section",
      { class: "card month" },
      h(
        "header",
        {},
        h("h2", {}, name),
        goTo(t("Previous month"), monthStart(chosen, -1), icon(ICON_BACK)),
        goTo(t("Today"), now),
        goTo(t("Next month"), end, icon(ICON_CHEVRON)),
      ),
      h("table", { role: "grid", "aria-label": name }, h("tr", {}, weekdays), weeks),
    ),
    daySection(chosen, on(chosen).slice(0, calendar.settings.page_size), calendar),
    undated.length > 0 && daySection(null, undated.slice(0, calendar.settings.page_size), calendar),
  );
}
