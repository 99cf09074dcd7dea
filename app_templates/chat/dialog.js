import { h } from "../shared/js/core/dom.js";
import { ICON_CLOSE, icon } from "../shared/js/core/icons.js";

/**
 * @param {string} title
 * @param {Node[]} content
 * @param {Node} [badge] Goes before the title.
 */
export function showDialog(title, content, badge) {
  const close = { class: "quiet", "aria-label": "Close", onclick: () => dialog.close() };
  const heading = h("h2", { id: "source-name", dir: "auto" }, title);
  const dialog = h(
    "dialog",
    {
      class: "card",
      "aria-labelledby": heading.id,
      // The backdrop counts as the dialog itself, which its content covers. A double click that opened it does not close it.
      onclick: (/** @type {MouseEvent} */ { target, detail }) =>
        target === dialog && detail < 2 && dialog.close(),
      onclose: () => dialog.remove(),
    },
    h(
      "div",
      { class: "stack" },
      h("header", {}, badge, heading, h("button", close, icon(ICON_CLOSE))),
      content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
