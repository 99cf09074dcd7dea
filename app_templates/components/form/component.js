import { h } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { whileBusy, withText } from "../../shared/js/layout/parts.js";

define("form", (props, { children }) => {
  const own = withText(h("button", { class: "button primary submit", type: "submit" }), () => props.submit);
  const form = h("form", {}, children(h("div", { class: "stack" })), own);
  // A sandboxed frame gets no submit event. Enter in a text box clicks the first submit button.
  form.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    if (button?.type !== "submit" || button.form !== form) return;
    event.preventDefault();
    if (!button.ariaDisabled && form.reportValidity()) whileBusy(form, props.on_submit);
  });
  bindAttribute(form, "aria-label", () => props.label);
  return form;
});
