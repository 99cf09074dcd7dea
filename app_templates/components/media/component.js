import { h } from "../../shared/js/core/dom.js";
import { t } from "../../shared/js/core/words.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { safeSource } from "../../shared/js/layout/parts.js";

define("media", (props) => {
  const captions = "captions" in props && h("track", { kind: "captions" });
  const player = h(
    props.kind === "audio" ? "audio" : "video",
    { controls: "", preload: "none", playsinline: "" },
    captions,
  );
  const failure = h("p", { class: "muted", role: "status" });
  player.onerror = () => (failure.textContent = t("This cannot be played here"));
  player.onloadstart = () => (failure.textContent = "");
  for (const name of ["src", "poster"]) bindAttribute(player, name, () => safeSource(props[name]));
  if (captions) bindAttribute(captions, "src", () => safeSource(props.captions));
  bindAttribute(player, "aria-label", () => props.label);
  return h("div", {}, player, failure);
});
