import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { toNumber } from "../../shared/js/data/values.js";
import { formatValue } from "../../shared/js/format/format.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { withText } from "../../shared/js/layout/parts.js";
import { watch } from "../../shared/js/layout/reactive.js";

define("rating", (props) => {
  const stars = h("i", { class: "stars" });
  const figure = withText(h("span"), () => {
    const { value, count } = props;
    return (
      formatValue(toNumber(value) ?? value) +
      (count == null ? "" : ` (${formatValue(toNumber(count) ?? count)})`)
    );
  });
  const element = h("div", { role: "img" }, stars, figure);
  bindAttribute(element, "aria-label", () =>
    props.value === null ? t("Not rated") : t(`${show(props.value)} out of ${show(props.max)}`),
  );
  bindAttribute(stars, "data-compact", () => isTrue(props.compact));
  watch(
    () => (toNumber(props.value) ?? 0) / props.max,
    (share) => stars.style.setProperty("--share", `${share * 100}%`),
  );
  return element;
});
