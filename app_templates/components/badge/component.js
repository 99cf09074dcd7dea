import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { labelledValue } from "../../shared/js/core/words.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { withText } from "../../shared/js/layout/parts.js";
import { toneOf } from "../../shared/js/views/badge.js";

define("badge", (props) => {
  const element = h("span", { class: "badge" });
  bindAttribute(element, "data-tone", () =>
    uses("badge.tone=auto") && props.tone === "auto"
      ? toneOf(uses("languages") ? labelledValue(props.text) : props.text)
      : props.tone,
  );
  return withText(element, () => props.text);
});
