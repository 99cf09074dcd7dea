import { h } from "../core/dom.js";
import { redraw } from "../page/render.js";

/**
 * Buttons that choose one of a template's views, and draw it.
 * @param {Record<string, string>} labels By view.
 * @param {string} current
 * @param {(view: string) => void} onChoose
 */
export function viewSwitch(labels, current, onChoose) {
  const buttons = Object.entries(labels).map(([view, label]) => {
    const onclick = () => {
      onChoose(view);
      redraw();
    };
    return h("button", { "aria-pressed": `${view === current}`, "data-key": `view ${view}`, onclick }, label);
  });
  return h("div", { class: "segments", role: "group", "aria-label": "View" }, buttons);
}
