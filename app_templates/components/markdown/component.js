import { h } from "../../shared/js/core/dom.js";
import { openLink } from "../../shared/js/host/actions.js";
import { define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { watch } from "../../shared/js/layout/reactive.js";
import { markdown } from "../../shared/js/markdown/markdown.js";

/**
 * A sandbox blocks new tabs, so the host opens the link. The click goes no further: a card may be around it.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link) return;
  event.preventDefault();
  event.stopPropagation();
  openLink(link.href);
}

define("markdown", (props) => {
  const element = h("div", { class: "markdown", onclick: followLink });
  // An app has no address of its own for a relative link to start from.
  watch(
    () => show(props.text),
    (text) => element.replaceChildren(...markdown(text, { base: "about:blank" })),
  );
  return element;
});
