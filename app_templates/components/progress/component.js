import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { toNumber } from "../../shared/js/data/values.js";
import { formatValue } from "../../shared/js/format/format.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { withText } from "../../shared/js/layout/parts.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("progress", (props) => {
  const percent = () => {
    const value = toNumber(props.value);
    return value === null ? null : toNumber((100 * value) / props.max);
  };
  const filled = h("i");
  const bar = h("div", { class: "gauge", role: "progressbar" }, filled);
  const clamped = () => Math.max(0, Math.min(100, percent() ?? 0));
  watch(clamped, (share) => (filled.style.width = `${share}%`));
  bindAttribute(bar, "aria-valuenow", () => percent() !== null && clamped());
  bindAttribute(bar, "aria-label", () => show(props.label ?? t("Progress")));
  const figure = () => ("text" in props ? props.text : formatValue(percent(), { format: "percent" }));
  return h(
    "div",
    {},
    withText(h("span"), () => props.label),
    withText(h("span", { class: "muted" }), figure),
    bar,
  );
});
