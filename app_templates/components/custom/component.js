import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { customDrawers } from "../../shared/js/layout/custom.js";
import { define } from "../../shared/js/layout/draw.js";
import { effect } from "../../shared/js/layout/reactive.js";
import { placeChildren } from "../../shared/js/page/render.js";

define("custom", (props) => {
  const element = h("div");
  effect(() => {
    const draw = customDrawers.get()[props.component];
    const given = props.props ?? {};
    try {
      const content = draw
        ? draw(given)
        : h("p", { class: "muted" }, `app.js has not registered “${props.component}”`);
      placeChildren(element, content instanceof Node ? [content] : [...h("div", {}, content).childNodes]);
    } catch (error) {
      element.replaceChildren(h("p", { class: "muted" }, t("This part could not be drawn")));
      reportError(error);
    }
  });
  return element;
});
