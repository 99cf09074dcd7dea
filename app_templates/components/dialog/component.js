import { h } from "../../shared/js/core/dom.js";
import { ICON_CLOSE, iconButton } from "../../shared/js/core/icons.js";
import { t } from "../../shared/js/core/words.js";
import { define } from "../../shared/js/layout/draw.js";
import { uniqueId } from "../../shared/js/layout/fields.js";
import { withText } from "../../shared/js/layout/parts.js";
import { onCleanup } from "../../shared/js/layout/reactive.js";
import { placeNear } from "../../shared/js/page/feedback.js";

define("dialog", (props, { node, scope, children }) => {
  const title = withText(h("h2", { id: uniqueId() }), () => props.label);
  const close = iconButton(ICON_CLOSE, t("Close"), "", () => dialog.close());
  close.type = "button";
  const content = h(
    "div",
    { class: "stack" },
    h("div", { class: "dialog-head" }, title, close),
    children(h("div", { class: "stack" })),
  );
  title.hidden = !("label" in props);
  const name = title.hidden ? { "aria-label": t("Dialog") } : { "aria-labelledby": title.id };
  const dialog = h("dialog", { class: "card overlay", ...name }, content);
  const page = document.body.style;
  scope[`#${node.id}`] = dialog;
  dialog.addEventListener("open", () => {
    const anchor = document.activeElement;
    dialog.showModal();
    /** @type {HTMLElement | null} */ (content.querySelector("input,select,textarea"))?.focus();
    // The host makes the frame only as tall as the page.
    page.minHeight = `${content.offsetHeight + 64}px`;
    placeNear(dialog, anchor);
  });
  dialog.onclose = () => {
    page.minHeight = "";
    props.on_close?.();
  };
  onCleanup(() => dialog.open && page.removeProperty("min-height"));
  return dialog;
});
