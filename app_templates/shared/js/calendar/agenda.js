// A calendar: its agenda by day, and its month.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { dayOf, groupByDay, today } from "../format/days.js";
import { moreButton } from "../views/more.js";
import { viewSwitch } from "../views/view-switch.js";
import { daySection } from "./events.js";
import { monthView } from "./month.js";
import { spanOf, startOf } from "./spans.js";

/** A longer event is repeated only on the days that are listed anyway. */
const MOST_DAYS_REPEATED = 7;

/**
 * The first events, each on the days that it covers. A free day is left out, but for today between others.
 * @param {import("../format/days.js").Day[]} days
 * @param {import("./events.js").Calendar} calendar
 */
function agendaSections(days, calendar) {
  const all = days.flatMap(({ items }) => items);
  const limit = calendar.state.limit ?? calendar.settings.page_size;
  const entries = all.slice(0, limit);
  const spans = entries.flatMap(({ record, moment }) => (moment ? spanOf(record, moment, calendar) : []));
  const listed = new Set(
    spans.flatMap(({ first, last }) =>
      last - first < MOST_DAYS_REPEATED
        ? Array.from({ length: last - first + 1 }, (_, n) => first + n)
        : first,
    ),
  );
  const now = today();
  if (spans[0]?.first < now && spans.some(({ last }) => last >= now)) listed.add(now);
  // A day past the first event that is not shown yet would seem to have no others.
  const next = all[limit]?.moment;
  const sections = [...listed]
    .filter((day) => !next || day <= dayOf(next))
    .sort((a, b) => a - b)
    .map((day) =>
      daySection(
        day,
        spans.filter(({ first, last }) => first <= day && day <= last),
        calendar,
      ),
    );
  const undated = entries.filter(({ moment }) => !moment);
  return [...sections, undated.length > 0 && daySection(null, undated, calendar)];
}

/**
 * The month is drawn beside the agenda, and the width decides which of them shows.
 * @param {any[]} records
 * @param {import("./events.js").Calendar} calendar
 */
export function calendarView(records, calendar) {
  const days = groupByDay(records, (record) => startOf(record, calendar));
  const shown = calendar.state.view ?? calendar.settings.view;
  return [
    h(
      "div",
      { class: "view-bar roomy" },
      viewSwitch({ agenda: t("Agenda"), month: t("Month") }, shown, calendar),
    ),
    shown === "month" &&
      monthView(
        days.flatMap(({ items }) => items),
        calendar,
      ),
    h(
      "div",
      { class: shown === "month" ? "stack agenda cramped" : "stack agenda" },
      agendaSections(days, calendar),
      moreButton(records.length, ".agenda li:not(.continued)", calendar),
    ),
  ];
}
