import { h } from "../../shared/js/core/dom.js";
import { define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { bindControl, controlValue, field } from "../../shared/js/layout/fields.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("input", (props) => {
  const { kind } = props;
  const value = controlValue(props);
  const box =
    kind === "multiline"
      ? h("textarea", { class: "input", rows: 3 })
      : h("input", { class: "input", type: kind, step: kind === "number" && "any" });
  const typed = () => (kind !== "number" ? box.value : box.value ? +box.value : null);
  let typing = false;
  // Writing to the box while it is typed in would move the caret, and lose an unfinished number.
  watch(value.get, (now) => {
    if (!typing && now !== typed()) box.value = now === null ? "" : show(now);
  });
  box.oninput = () => {
    typing = true;
    value.set(typed());
    typing = false;
  };
  box.onchange = value.changed;
  bindControl(box, props, "placeholder", "min", "max", "maxlength", "pattern");
  return field(props, box);
});
