import { h } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { boundIcon } from "../../shared/js/layout/parts.js";

define("icon", (props) => {
  const element = h(
    "span",
    { role: "label" in props && "img" },
    boundIcon(() => props.icon),
  );
  bindAttribute(element, "aria-label", () => props.label);
  return element;
});
