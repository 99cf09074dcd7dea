import { h } from "../../shared/js/core/dom.js";
import { toNumber } from "../../shared/js/data/values.js";
import { formatValue } from "../../shared/js/format/format.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { bindControl, controlValue, field } from "../../shared/js/layout/fields.js";
import { withText } from "../../shared/js/layout/parts.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("slider", (props) => {
  const value = controlValue(props);
  const range = h("input", { type: "range" });
  const number = () => toNumber(value.get()) ?? toNumber(props.min) ?? 0;
  const text = () => show(props.text?.({ value: number() }) ?? formatValue(number()));
  bindControl(range, props, "min", "max", "step");
  bindAttribute(range, "aria-valuetext", text);
  // A new range may admit a value that the old one had cut short.
  watch(
    () => [number(), props.min, props.max],
    ([now]) => (range.value = now),
  );
  range.oninput = () => value.set(+range.value);
  range.onchange = value.changed;
  return field(
    props,
    range,
    h("div", { class: "range" }, range, withText(h("span", { "aria-hidden": true }), text)),
  );
});
