import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { t, valueLabel } from "../../shared/js/core/words.js";
import { isObject, toList } from "../../shared/js/data/values.js";
import { equal } from "../../shared/js/layout/compare.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { bindControl, controlValue, field, fieldLabel, uniqueId } from "../../shared/js/layout/fields.js";
import { withText } from "../../shared/js/layout/parts.js";
import { effect } from "../../shared/js/layout/reactive.js";
import { placeChildren } from "../../shared/js/page/render.js";

/** @import {Props} from "../../shared/js/layout/draw.js" */
/** @typedef {ReturnType<typeof controlValue>} Value */

/** @param {any} text */
function labelOf(text) {
  return uses("languages") ? (valueLabel(show(text)) ?? text) : text;
}

/** @param {Props} props */
function optionsOf(props) {
  const { option_label, option_value } = props;
  return toList(props.options).map((option) => ({
    label: show(option_label ? option_label({ option }) : labelOf(option?.label ?? option)),
    value: option_value
      ? option_value({ option })
      : isObject(option)
        ? (option.value ?? option.id ?? option)
        : option,
    disabled: isTrue(option?.disabled),
  }));
}

/** @type {(props: Props, value: Value) => HTMLElement} */
function menu(props, value) {
  const select = h("select", { class: "input" });
  effect(() => {
    const options = optionsOf(props);
    const items = options.map(({ label, disabled }) => h("option", { disabled }, label));
    select.replaceChildren(h("option", { value: "" }, props.placeholder ?? t("Choose…")), ...items);
    effect(
      () => (select.selectedIndex = 1 + options.findIndex((option) => equal(option.value, value.get()))),
    );
    select.onchange = () => {
      value.set(options[select.selectedIndex - 1]?.value ?? null);
      value.changed();
    };
  });
  bindControl(select, props);
  return field(props, select);
}

/** @type {(props: Props, value: Value) => HTMLElement} */
function ticks(props, value) {
  const { multiple } = props;
  const name = uniqueId();
  const list = h("div");
  const chosen = () => (multiple ? toList(value.get()) : [value.get()]);
  /** @type {HTMLLabelElement[]} */
  const labels = [];
  effect(() => {
    const shown = optionsOf(props).map((option, index) => {
      labels[index] ??= h(
        "label",
        {},
        h("input", { class: "tick", type: multiple ? "checkbox" : "radio", name }),
        h("span"),
      );
      const [box, text] = /** @type {[HTMLInputElement, Element]} */ ([...labels[index].children]);
      text.textContent = option.label;
      box.disabled = option.disabled;
      effect(() => {
        box.checked = chosen().some((item) => equal(item, option.value));
        box.required = isTrue(props.required) && !(multiple && chosen().length);
      });
      box.onchange = () => {
        const others = chosen().filter((item) => !equal(item, option.value));
        value.set(!multiple ? option.value : box.checked ? [...others, option.value] : others);
        value.changed();
      };
      return labels[index];
    });
    placeChildren(list, shown);
  });
  bindAttribute(list, "class", () => (props.style === "chips" ? "option-chips" : "option-list"));
  const help = "help" in props && withText(h("p", { class: "muted" }), () => props.help);
  const group = h("fieldset", { class: "field" }, fieldLabel(props, "legend"), list, help);
  bindAttribute(group, "disabled", () => isTrue(props.disabled));
  return group;
}

define("choice", (props) =>
  (props.style === "select" && !props.multiple ? menu : ticks)(props, controlValue(props)),
);
