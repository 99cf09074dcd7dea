import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { ICON_BACK, ICON_CHEVRON, iconButton } from "../../shared/js/core/icons.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { onCleanup } from "../../shared/js/layout/reactive.js";

define("carousel", (props, { children }) => {
  // With the focus, it scrolls by the arrow keys.
  const track = h("div", { class: "track", tabindex: 0, role: "group" });
  /** @param {number} direction */
  const move = (direction) => {
    const sign = track.matches(":dir(rtl)") ? -direction : direction;
    // It then snaps to the nearest card.
    track.scrollBy(sign * track.clientWidth * 0.8, 0);
  };
  const back = iconButton(ICON_BACK, "Previous", "", () => move(-1));
  const next = iconButton(ICON_CHEVRON, "Next", "", () => move(1));
  if (uses("form")) back.type = next.type = "button";
  const buttons = h("div", { class: "arrows" }, back, next);
  const update = () => {
    const [at, room] = [Math.abs(track.scrollLeft), track.scrollWidth - track.clientWidth];
    buttons.hidden = room < 2;
    back.ariaDisabled = `${at < 2}`;
    next.ariaDisabled = `${at > room - 2}`;
  };
  const observer = new ResizeObserver(update);
  onCleanup(() => observer.disconnect());
  track.onscroll = update;
  bindAttribute(track, "aria-label", () => show(props.label ?? "Carousel"));
  children(track, () => {
    // Observing anew measures after the next layout, and does not force one.
    observer.disconnect();
    observer.observe(track);
  });
  return h("div", {}, track, buttons);
});
