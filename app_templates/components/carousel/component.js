import { h } from "../../shared/js/core/dom.js";
import { ICON_BACK, ICON_CHEVRON, iconButton } from "../../shared/js/core/icons.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { show } from "../../shared/js/layout/evaluate.js";
import { onCleanup } from "../../shared/js/layout/reactive.js";

define("carousel", (props, { children }) => {
  const track = h("div", { class: "track", tabindex: 0, role: "group" });
  /** @param {number} direction */
  const move = (direction) => {
    const step = (track.firstElementChild?.clientWidth ?? 0) + 12;
    const sign = track.matches(":dir(rtl)") ? -direction : direction;
    track.scrollBy(sign * step * Math.max(1, Math.floor(track.clientWidth / step)), 0);
  };
  const back = iconButton(ICON_BACK, "Previous", "", () => move(-1));
  const next = iconButton(ICON_CHEVRON, "Next", "", () => move(1));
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
  track.onkeydown = (event) => {
    if (event.target !== track || (event.key !== "Home" && event.key !== "End")) return;
    event.preventDefault();
    move(event.key === "End" ? 1e4 : -1e4);
  };
  bindAttribute(track, "aria-label", () => show(props.label ?? "Carousel"));
  children(track, () => {
    // Observing anew measures after the next layout, and does not force one.
    observer.disconnect();
    observer.observe(track);
  });
  return h("div", {}, track, buttons);
});
