import { options } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { listTemplate } from "../shared/js/data/records.js";
import { dayOf, groupByDay, today } from "../shared/js/format/days.js";
import { startApp } from "../shared/js/page/runtime.js";
import { listSubtitle, showMore, shown } from "../shared/js/views/more.js";
import { viewSwitch } from "../shared/js/views/view-switch.js";
import { daySection, eventFields } from "./events.js";
import { monthView } from "./month.js";
import { spanOf, startOf } from "./spans.js";

/** A longer event is repeated only on the days that are listed anyway. */
const MOST_DAYS_REPEATED = 7;

let view = options.view;

/**
 * The first events, each on the days that it covers. A free day is left out, but for today between others.
 * @param {import("../shared/js/format/days.js").Day[]} days
 * @param {import("./events.js").EventFields} fields
 */
function agendaSections(days, fields) {
  const all = days.flatMap(({ items }) => items);
  const entries = all.slice(0, shown.limit);
  const spans = entries.flatMap(({ record, moment }) => (moment ? spanOf(record, moment, fields) : []));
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
  const next = all[shown.limit]?.moment;
  const sections = [...listed]
    .filter((day) => !next || day <= dayOf(next))
    .sort((a, b) => a - b)
    .map((day) =>
      daySection(
        day,
        spans.filter(({ first, last }) => first <= day && day <= last),
        fields,
      ),
    );
  const undated = entries.filter(({ moment }) => !moment);
  return [...sections, undated.length > 0 && daySection(null, undated, fields)];
}

/**
 * The month is drawn beside the agenda, and the width decides which of them shows.
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {any} data
 */
function renderCalendar(list, data) {
  const fields = eventFields(list);
  const { length } = list.records;
  const days = groupByDay(list.records, (record) => startOf(record, fields));
  const switcher = viewSwitch({ agenda: "Agenda", month: "Month" }, view, (chosen) => {
    view = chosen;
  });
  return {
    subtitle: listSubtitle(data, length, length, "event"),
    content: [
      h("div", { class: "view-bar roomy" }, switcher),
      view === "month" &&
        monthView(
          days.flatMap(({ items }) => items),
          fields,
        ),
      h(
        "div",
        { class: view === "month" ? "stack agenda cramped" : "stack agenda" },
        agendaSections(days, fields),
        showMore(length, ".agenda li:not(.continued)"),
      ),
    ],
  };
}

startApp(listTemplate(["events", "appointments", "items"], renderCalendar));
