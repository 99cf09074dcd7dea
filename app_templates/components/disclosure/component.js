import { h } from "../../shared/js/core/dom.js";
import { ICON_CHEVRON, icon } from "../../shared/js/core/icons.js";
import { define } from "../../shared/js/layout/draw.js";
import { isTrue } from "../../shared/js/layout/evaluate.js";
import { withText } from "../../shared/js/layout/parts.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("disclosure", (props, { children }) => {
  const summary = h(
    "summary",
    {},
    withText(h("span"), () => props.label),
    icon(ICON_CHEVRON),
  );
  const element = h("details", {}, summary, children(h("div", { class: "stack" })));
  const isOpen = () => isTrue(props.bind?.get() ?? props.open);
  watch(isOpen, (open) => (element.open = open));
  element.ontoggle = () => element.open !== isOpen() && props.bind?.set(element.open);
  return element;
});
