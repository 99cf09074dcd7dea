import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { define } from "../../shared/js/layout/draw.js";
import { withText } from "../../shared/js/layout/parts.js";
import { effect, onCleanup } from "../../shared/js/layout/reactive.js";

define("text", (props) => {
  const { style } = props;
  const tag = style === "title" ? "h1" : style === "heading" ? "h2" : "p";
  const element = h(tag, { dir: "auto", class: !uses("text.style varies") && style === "muted" && style });
  if (uses("text.style varies"))
    effect(() => {
      const name = `as-${/^\w+$/.exec(props.style) ?? "body"}`;
      element.classList.add(name);
      onCleanup(() => element.classList.remove(name));
    });
  return withText(element, () => props.text);
});
