import { h, isSafeSource } from "../../shared/js/core/dom.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";

/** @param {any} address */
function safe(address) {
  return (typeof address === "string" && isSafeSource(address) && address) || null;
}

define("media", (props) => {
  const captions = "captions" in props && h("track", { kind: "captions" });
  const player = h(
    props.kind === "audio" ? "audio" : "video",
    { controls: "", preload: "none", playsinline: "" },
    captions,
  );
  const failure = h("p", { class: "muted", role: "status" });
  player.onerror = () => (failure.textContent = "This cannot be played here");
  player.onloadstart = () => (failure.textContent = "");
  for (const name of ["src", "poster"]) bindAttribute(player, name, () => safe(props[name]));
  if (captions) bindAttribute(captions, "src", () => safe(props.captions));
  bindAttribute(player, "aria-label", () => props.label);
  return h("div", {}, player, failure);
});
