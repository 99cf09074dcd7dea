import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { formView } from "../../shared/js/form/view.js";
import { connection } from "../../shared/js/host/host.js";
import { define } from "../../shared/js/layout/draw.js";
import { redrawn } from "../../shared/js/layout/redraw.js";
import { reporter } from "../../shared/js/layout/reporter.js";

define("wizard", (props) => {
  const report = reporter(() => props.heading_in);
  /** @param {object} values */
  const send = async (values) => {
    if ((await props.on_submit?.({ values })) === false) return { text: "", failed: true };
    // LocalBosses does not say whether a tool worked.
    return connection.mcp ? { text: props.success_text, result: true } : { text: t("Sent") };
  };
  /** @type {ReturnType<typeof formView>} */
  let draw;
  return redrawn(h("div"), (redraw) => {
    draw ??= formView(props, redraw, send);
    const { title, subtitle, content } = draw(props.source ?? {});
    report(title || subtitle ? { title, subtitle } : null);
    return content;
  });
});
