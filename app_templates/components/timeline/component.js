import { define } from "../../shared/js/layout/draw.js";
import { listComponent } from "../../shared/js/layout/redraw.js";
import { factFields, rowField, rowsOf } from "../../shared/js/layout/row-field.js";
import { timelineView } from "../../shared/js/views/timeline.js";

define("timeline", (props) =>
  listComponent(props, (view) => {
    const rows = rowsOf(props);
    const fields = {
      title: rowField(props.title),
      description: rowField(props.description),
      date: rowField(props.date, "datetime"),
      actor: rowField(props.actor),
      status: rowField(props.status, "status"),
      value: rowField(props.value),
      extras: factFields(props.facts),
    };
    return rows.length ? timelineView(rows, fields, view) : [];
  }),
);
