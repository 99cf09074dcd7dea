import { uses } from "../../shared/js/core/config.js";
import { h } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue } from "../../shared/js/layout/evaluate.js";
import { safeSource } from "../../shared/js/layout/parts.js";
import { watch } from "../../shared/js/layout/reactive.js";

/** @param {any} name */
function initialsOf(name) {
  const letters = `${name ?? ""}`.match(/(?<!\S)[\p{L}\p{N}]/gu) ?? [];
  return [letters[0], letters.slice(1).at(-1)].join("").toUpperCase();
}

define("image", (props) => {
  const picture = h("img", { loading: "lazy", referrerpolicy: "no-referrer" });
  const frame = h("div", {}, picture);
  picture.onload = () => frame.classList.add("loaded");
  bindAttribute(picture, "alt", () => props.alt ?? "");
  bindAttribute(picture, "src", () => {
    const address = safeSource(props.src);
    if (address !== picture.getAttribute("src")) frame.classList.remove("loaded");
    return address;
  });
  watch(
    () => props.ratio,
    (ratio) => (frame.style.aspectRatio = `${ratio ?? ""}`.replace(":", "/")),
  );
  if (uses("image.ratio=auto") && props.ratio === "auto") frame.classList.add("own-ratio");
  if (uses("image.round")) {
    bindAttribute(frame, "data-initials", () => initialsOf(props.initials ?? props.alt));
    watch(
      () => isTrue(props.round),
      (round) => frame.classList.toggle("avatar", round),
    );
  }
  return frame;
});
