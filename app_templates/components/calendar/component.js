import { calendarView } from "../../shared/js/calendar/agenda.js";
import { define } from "../../shared/js/layout/draw.js";
import { listComponent } from "../../shared/js/layout/redraw.js";
import { factFields, rowField, rowsOf } from "../../shared/js/layout/row-field.js";

define("calendar", (props) =>
  listComponent(props, (view) =>
    calendarView(rowsOf(props), {
      ...view,
      title: rowField(props.title),
      start: rowField(props.start, "datetime"),
      end: rowField(props.end, "datetime"),
      description: rowField(props.description),
      location: rowField(props.location),
      contact: rowField(props.contact),
      status: rowField(props.status, "status"),
      extras: factFields(props.facts),
    }),
  ),
);
