import { h } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { withText } from "../../shared/js/layout/parts.js";

define("text", (props) => {
  const { style } = props;
  const element = h(style === "title" ? "h1" : style === "heading" ? "h2" : "p", { dir: "auto" });
  bindAttribute(element, "data-style", () => props.style);
  return withText(element, () => props.text);
});
