import { h } from "../../shared/js/core/dom.js";
import { ICON_BACK, ICON_CHEVRON, icon } from "../../shared/js/core/icons.js";
import { t } from "../../shared/js/core/words.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { onCleanup } from "../../shared/js/layout/reactive.js";

define("carousel", (props, { children }) => {
  // With the focus, it scrolls by the arrow keys.
  const strip = h("div", { class: "strip", tabindex: 0, role: "group" });
  /** @type {(path: string, label: string, direction: number) => HTMLElement} */
  const arrow = (path, label, direction) => {
    // It then snaps to the nearest card.
    const onclick = () =>
      strip.scrollBy(direction * strip.clientWidth * (strip.matches(":dir(rtl)") ? -0.8 : 0.8), 0);
    return h("button", { class: "button", type: "button", "aria-label": label, onclick }, icon(path));
  };
  const back = arrow(ICON_BACK, t("Previous"), -1);
  const next = arrow(ICON_CHEVRON, t("Next"), 1);
  const buttons = h("div", { class: "arrows" }, back, next);
  const update = () => {
    const [at, room] = [Math.abs(strip.scrollLeft), strip.scrollWidth - strip.clientWidth];
    buttons.hidden = room < 2;
    back.ariaDisabled = `${at < 2}`;
    next.ariaDisabled = `${at > room - 2}`;
  };
  const observer = new ResizeObserver(update);
  onCleanup(() => observer.disconnect());
  strip.onscroll = update;
  bindAttribute(strip, "aria-label", () => show(props.label ?? t("Carousel")));
  children(strip, () => {
    // Observing anew measures after the next layout, and does not force one.
    observer.disconnect();
    observer.observe(strip);
  });
  return h("div", {}, strip, buttons);
});
