import { h } from "../../shared/js/core/dom.js";
import { define } from "../../shared/js/layout/draw.js";
import { isTrue } from "../../shared/js/layout/evaluate.js";
import { bindControl, controlValue, fieldLabel } from "../../shared/js/layout/fields.js";
import { effect } from "../../shared/js/layout/reactive.js";

define("toggle", (props) => {
  const value = controlValue(props);
  const isSwitch = props.style !== "checkbox";
  const box = h("input", {
    type: "checkbox",
    class: isSwitch ? "switch" : "tick",
    role: isSwitch && "switch",
  });
  effect(() => (box.checked = isTrue(value.get())));
  box.onchange = () => {
    value.set(box.checked);
    value.changed();
  };
  bindControl(box, props);
  return h("label", {}, box, fieldLabel(props, "span"));
});
