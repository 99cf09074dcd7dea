// The only code of ours among an app's own scripts. It stands in for what the engine cannot be told for one
// frame alone, and does nothing unless the frame's element asks for it.

import { rewriteQuery } from "../pane/media_query.js";
import { standInForConsole } from "./console.js";
import { standInForFetch } from "./fetch.js";
import { standInForOpenAi } from "./openai.js";
import { standInForWebSocket } from "./socket.js";
import { standInForTouch } from "./touch.js";
import { reportRefusedWasm } from "./wasm.js";
import { reportMissingWebGl } from "./webgl.js";

const wanted = JSON.parse(window.frameElement?.getAttribute("data-stand-in") ?? "{}");
if (wanted["any-fetch"] || wanted["web-fetch"]) standInForFetch(!!wanted["any-fetch"]);
if (wanted.motion || wanted.touch) {
  const needs = { reducedMotion: wanted.motion, touch: !!wanted.touch };
  const ownMatchMedia = matchMedia;
  window.matchMedia = (query) => ownMatchMedia(rewriteQuery(String(query), needs));
}
if (wanted.touch) standInForTouch(wanted.touch);
if (wanted.socket) standInForWebSocket();
if (wanted.console) standInForConsole();
if (wanted.console) reportRefusedWasm();
if (wanted.webgl) reportMissingWebGl();
if (wanted.openai) {
  const [globals, element] = [standInForOpenAi(wanted.openai), window.frameElement];
  // The app's own reload starts from what it last had.
  addEventListener("pagehide", () => {
    element?.setAttribute("data-stand-in", JSON.stringify({ ...wanted, openai: globals }));
  });
}
