// One record's fields as a list of labelled values.
import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { fieldText } from "./field-view.js";

/** @import {Field} from "../data/fields.js" */

/**
 * @param {Field[]} fields
 * @param {any} record
 * @param {(field: Field) => (Node | false)[]} view The value, and any control that goes with it.
 */
export function factList(fields, record, view) {
  const facts = fields.map((field) => {
    const text = fieldText(field, record);
    const room =
      text.length > 48 ? "long" : /.{20}/.test(text) ? "roomy" : /\S{14}/.test(text) ? "unbroken" : "";
    return h(
      "div",
      { class: `fact ${room}` },
      h("dt", { class: "muted", "data-field": !uses("layout") && field.path }, field.label),
      h("dd", {}, view(field)),
    );
  });
  return h("dl", { class: "facts" }, facts);
}
