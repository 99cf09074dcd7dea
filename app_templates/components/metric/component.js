import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { isObject } from "../../shared/js/data/values.js";
import { define, widthBand } from "../../shared/js/layout/draw.js";
import { evaluate, isTrue, show } from "../../shared/js/layout/evaluate.js";
import { whileBusy } from "../../shared/js/layout/parts.js";
import { redrawn } from "../../shared/js/layout/redraw.js";
import { splitFormat } from "../../shared/js/layout/row-field.js";
import { figureView, metricView } from "../../shared/js/views/metrics.js";

define("metric", (props, { node, scope }) => {
  const card = h("div");
  return redrawn(card, () => {
    const own = (uses("widths") && /** @type {any} */ (node)[widthBand.get()]?.value) || node.props.value;
    const [tree, format, keywords] = splitFormat(own);
    const metric = {
      key: "",
      label: show(props.label),
      value: evaluate(tree, scope),
      style: {
        format,
        ...(!format && (isObject(props.format) ? props.format : { format: props.format ?? undefined })),
        compactFrom: isTrue(props.compact) ? 1e5 : 0,
        ...evaluate(keywords, scope),
      },
      details: {
        change: props.change,
        lowerIsBetter: props.lower_is_better,
        neutral: props.neutral,
        sparkline: props.trend,
        target: props.target,
      },
    };
    const figure = figureView(metric);
    // A figure shrinks to fit its card, and words wrap.
    const { length } = figure.textContent;
    card.style.setProperty("--digits", `${length < 20 ? length : 99}`);
    const onOpen =
      uses("metric.on_click") &&
      "on_click" in props &&
      !isTrue(props.disabled) &&
      (() => whileBusy(card, props.on_click));
    return [metricView(metric, figure, onOpen)];
  });
});
