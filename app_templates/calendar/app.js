import { options } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { listTemplate } from "../shared/js/data/records.js";
import { groupByDay, today } from "../shared/js/format/days.js";
import { startApp } from "../shared/js/page/runtime.js";
import { listSubtitle, showMore, shown } from "../shared/js/views/more.js";
import { viewSwitch } from "../shared/js/views/view-switch.js";
import { daySection, eventFields, whenOf } from "./events.js";
import { monthView } from "./month.js";

let view = options.view;

/**
 * The month is drawn beside the agenda, and the width decides which of them shows.
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {any} data
 */
function renderCalendar(list, data) {
  const fields = eventFields(list);
  const { length } = list.records;
  const days = groupByDay(list.records, (record) => whenOf(record, fields.start));
  const now = today();
  const next = days.findIndex(({ day }) => day !== null && day >= now);
  // A free day between others is left out, but for today.
  if (next > 0 && days[next].day !== now) days.splice(next, 0, { day: now, items: [] });
  let room = shown.limit;
  const sections = days.map(({ day, items }) => {
    room -= items.length;
    return room + items.length > 0 && daySection(day, items.slice(0, room + items.length), fields);
  });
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
        sections,
        showMore(length, ".agenda li"),
      ),
    ],
  };
}

startApp(listTemplate(["events", "appointments", "items"], renderCalendar));
