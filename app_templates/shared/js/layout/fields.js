// What the input components share.
import { h } from "../core/dom.js";
import { bindAttribute } from "./draw.js";
import { isTrue } from "./evaluate.js";
import { withText } from "./parts.js";
import { signal } from "./reactive.js";

/** @import {Props} from "./draw.js" */

let lastId = 0;

export function uniqueId() {
  return `ui:${++lastId}`;
}

/**
 * The value of a control: the state that it is bound to, or else one of its own. `value` counts until there is one.
 * `changed` runs `on_change`.
 * @param {Props} props
 */
export function controlValue(props) {
  const own = signal(/** @type {any} */ (null));
  const get = () => (props.bind ?? own).get() ?? props.value ?? null;
  const set = (/** @type {any} */ value) => (props.bind ?? own).set(value);
  // So that an action reads what the reader sees, even if they changed nothing.
  if (props.bind?.get() === null && props.value != null) set(props.value);
  return { get, set, changed: () => props.on_change?.({ value: get() }) };
}

/**
 * @param {HTMLElement} control
 * @param {Props} props
 * @param {string[]} names Properties that are attributes of the same name.
 */
export function bindControl(control, props, ...names) {
  for (const name of ["required", "disabled"]) bindAttribute(control, name, () => isTrue(props[name]) && "");
  for (const name of names) bindAttribute(control, name, () => props[name]);
}

/**
 * @param {Props} props
 * @param {"label" | "legend" | "span"} tag
 * @param {Record<string, any>} [attributes]
 */
export function fieldLabel(props, tag, attributes) {
  const label = h(tag, { class: props.hide_label ? "sr-only" : "field-label", ...attributes });
  return withText(label, () => props.label);
}

/**
 * A control under its label, and over its help.
 * @param {Props} props
 * @param {HTMLElement} control
 * @param {HTMLElement} [shown] What holds the control, if it is not alone.
 */
export function field(props, control, shown = control) {
  control.id = uniqueId();
  const help = "help" in props && withText(h("p", { class: "muted", id: uniqueId() }), () => props.help);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h("div", { class: "field" }, fieldLabel(props, "label", { for: control.id }), shown, help);
}
