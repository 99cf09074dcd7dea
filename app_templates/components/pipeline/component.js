import { toList } from "../../shared/js/data/values.js";
import { define } from "../../shared/js/layout/draw.js";
import { listComponent } from "../../shared/js/layout/redraw.js";
import { factFields, rowField, rowsOf } from "../../shared/js/layout/row-field.js";
import { pipelineView } from "../../shared/js/pipeline/board.js";
import { groupStages } from "../../shared/js/pipeline/stages.js";

define("pipeline", (props) =>
  listComponent(props, (view) => {
    const { items } = props;
    const itemsOf = !!items && ((/** @type {any} */ row) => items({ row }));
    const stages = groupStages(rowsOf(props), rowField(props.stage), itemsOf, toList(props.stage_order));
    const fields = {
      title: rowField(props.title),
      value: rowField(props.value, "money"),
      contact: rowField(props.contact),
      date: rowField(props.date, "date"),
      status: rowField(props.status, "status"),
      extras: factFields(props.facts),
    };
    return pipelineView(stages, fields, view);
  }),
);
