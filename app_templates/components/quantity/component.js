import { h } from "../../shared/js/core/dom.js";
import { iconButton } from "../../shared/js/core/icons.js";
import { t } from "../../shared/js/core/words.js";
import { toNumber } from "../../shared/js/data/values.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { bindControl, controlValue, field } from "../../shared/js/layout/fields.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("quantity", (props) => {
  const value = controlValue(props);
  const box = h("input", { type: "number" });
  const count = () => toNumber(value.get()) ?? toNumber(props.min) ?? 0;
  /** @param {number} wanted */
  const allowed = (wanted) =>
    Math.max(props.min ?? 0, Math.min(props.max ?? Infinity, +wanted.toPrecision(12)));
  /** @param {number} wanted */
  const change = (wanted) => {
    const before = count();
    if (!props.disabled) value.set(allowed(wanted));
    box.value = `${count()}`;
    if (count() !== before) value.changed();
  };
  /** @type {(path: string, verb: string, sign: number) => HTMLElement} */
  const stepper = (path, verb, sign) => {
    const next = () => count() + sign * props.step;
    const button = iconButton(path, verb, "", () => change(next()));
    button.type = "button";
    bindAttribute(button, "aria-label", () => `${verb}: ${show(props.label)}`);
    bindAttribute(button, "aria-disabled", () => isTrue(props.disabled) || allowed(next()) === count());
    return button;
  };
  watch(count, (now) => (box.value = `${now}`));
  box.onchange = () => change(box.value ? Math.round(+box.value / props.step) * props.step : count());
  bindControl(box, props, "min", "max", "step");
  const controls = [
    stepper("M3.5 8h9", t("Decrease"), -1),
    box,
    stepper("M8 3.5v9M3.5 8h9", t("Increase"), 1),
  ];
  return field(props, box, h("div", { class: "stepper" }, controls));
});
