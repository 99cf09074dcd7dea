import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { withValue } from "../../shared/js/data/paths.js";
import { isBlank, toList } from "../../shared/js/data/values.js";
import { inPlaceEditor, isEditable } from "../../shared/js/facts/editing.js";
import { connection } from "../../shared/js/host/host.js";
import { itemFields } from "../../shared/js/layout/column-field.js";
import { define, widthBand } from "../../shared/js/layout/draw.js";
import { evaluate, isTrue } from "../../shared/js/layout/evaluate.js";
import { redrawn } from "../../shared/js/layout/redraw.js";
import { splitFormat } from "../../shared/js/layout/row-field.js";
import { showData, stage } from "../../shared/js/page/render.js";
import { copyButton } from "../../shared/js/views/copy.js";
import { factList } from "../../shared/js/views/facts.js";
import { fieldView } from "../../shared/js/views/field-view.js";

/**
 * The keys of the place in the data that an expression reads. Of several, the first that holds something.
 * @param {any} tree
 * @param {Record<string, any>} scope
 * @returns {string[]}
 */
function dataKeys(tree, scope) {
  const [operator, ...operands] = toList(tree);
  if (operator === "var")
    return operands[0] === "data" ? operands.slice(1).map((key) => `${evaluate(key, scope)}`) : [];
  const places = operands.filter(Array.isArray);
  const filled = places.find((place) => !isBlank(evaluate(place, scope))) ?? places[0];
  return filled ? dataKeys(filled, scope) : [];
}

/**
 * A value that was saved replaces the one in the data, so that every node which shows it agrees.
 * @param {ReturnType<typeof inPlaceEditor>} editable
 * @param {ReturnType<typeof itemFields>[number]} field
 * @param {Node} view
 * @param {any} record
 */
function withEditor(editable, field, view, record) {
  const { tree, scope } = field.value;
  const value = field.read(scope.row);
  if (!field.on_change || !isEditable({ ...field, editable: true }, value)) return [view];
  const keys = dataKeys(splitFormat(tree)[0], scope);
  const rules = {
    type: field.kind,
    maxLength: field.maxlength,
    minLength: field.minlength,
    multipleOf: field.step,
  };
  /** @param {any} typed */
  const save = async (typed) => {
    const { data } = stage;
    const failed = !(await field.on_change({ value: typed }));
    // LocalBosses does not say whether a tool worked.
    if (!failed && keys.length && connection.mcp && data === stage.data)
      showData(withValue(data, keys, typed), false);
    return { failed, text: "" };
  };
  const key = `edit ${JSON.stringify(record ?? value)} ${field.path}`;
  return editable(
    { ...field, ...rules, ...field.styleAt(scope.row), keys, recordPath: "" },
    value,
    key,
    view,
    save,
  );
}

define("facts", (props, { node, scope }) => {
  /** @type {ReturnType<typeof inPlaceEditor>} */
  let editable;
  const element = h("div");
  return redrawn(element, (redraw) => {
    const trees = (uses("widths") && /** @type {any} */ (node)[widthBand.get()]?.items) || node.props.items;
    const items = toList(props.items).map((item, at) => ({
      ...item,
      value: { tree: trees[at + 1].value, scope },
    }));
    const fields = itemFields(items.filter((item) => !("when" in item) || isTrue(item.when)));
    if (uses("facts.large")) element.classList.toggle("figures", isTrue(props.large));
    /** @param {any} field */
    const view = (field) => {
      const value = fieldView(field, scope.row, field.path);
      const copy = uses("items.copyable") && field.copyable && copyButton(field, scope.row, "fact");
      if (uses("items.on_change")) {
        editable ??= inPlaceEditor(redraw);
        return [...withEditor(editable, field, value, props.record), copy];
      } else return [value, copy];
    };
    return [factList(fields, scope.row, view)];
  });
});
