import { h } from "../core/dom.js";
import { t } from "../core/words.js";

/**
 * Buttons that choose one way to show a list, and draw it.
 * @param {Record<string, string>} labels By view.
 * @param {string} current
 * @param {import("./list-view.js").ListView} owner
 */
export function viewSwitch(labels, current, { state, redraw }) {
  const buttons = Object.entries(labels).map(([view, label]) => {
    const onclick = () => {
      state.view = view;
      redraw();
    };
    return h("button", { "aria-pressed": `${view === current}`, "data-key": `view ${view}`, onclick }, label);
  });
  return h("div", { class: "segments", role: "group", "aria-label": t("View") }, buttons);
}
