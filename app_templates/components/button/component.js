import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue } from "../../shared/js/layout/evaluate.js";
import { boundIcon, whileBusy, withText } from "../../shared/js/layout/parts.js";
import { effect } from "../../shared/js/layout/reactive.js";

define("button", (props) => {
  const label = withText(
    h("span", { class: uses("button.hide_label") && props.hide_label && "sr-only" }),
    () => props.label,
  );
  const symbol = uses("button.icon") && "icon" in props && boundIcon(() => props.icon);
  const button = h(
    "button",
    { class: props.primary ? "button primary" : "button", type: "on_click" in props ? "button" : "submit" },
    symbol,
    label,
  );
  if ("on_click" in props) button.onclick = () => whileBusy(button, props.on_click);
  if (uses("button.primary varies")) effect(() => button.classList.toggle("primary", isTrue(props.primary)));
  if (uses("button.disabled")) bindAttribute(button, "aria-disabled", () => isTrue(props.disabled));
  if (uses("button.hide_label") && props.hide_label) button.classList.add("icon-only");
  if (uses("button.selected") && "selected" in props) {
    button.classList.add("selectable");
    bindAttribute(button, "aria-pressed", () => `${isTrue(props.selected)}`);
  }
  return button;
});
