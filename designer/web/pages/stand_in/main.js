// The only code of ours among an app's own scripts. It stands in for what the engine cannot be told for one
// frame alone, and does nothing unless the frame's element asks for it.

import { reduceMotion } from "../pane/motion_query.js";
import { standInForFetch } from "./fetch.js";

const wanted = window.frameElement?.getAttribute("data-stand-in")?.split(" ") ?? [];
if (wanted.includes("any-fetch") || wanted.includes("web-fetch"))
  standInForFetch(wanted.includes("any-fetch"));
if (wanted.includes("motion")) {
  const ownMatchMedia = matchMedia;
  window.matchMedia = (query) => ownMatchMedia(reduceMotion(String(query)));
}
