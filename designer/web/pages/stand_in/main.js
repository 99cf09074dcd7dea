// The only code of ours among an app's own scripts. It stands in for what the engine cannot be told for one
// frame alone, and does nothing unless the frame's element asks for it.

import { reduceMotion } from "../pane/motion_query.js";
import { standInForFetch } from "./fetch.js";

const wishes = window.frameElement?.getAttribute("data-stand-in")?.split(" ") ?? [];
if (wishes.includes("any-fetch") || wishes.includes("web-fetch"))
  standInForFetch(wishes.includes("any-fetch"));
if (wishes.includes("motion")) {
  const ownMatchMedia = matchMedia;
  window.matchMedia = (query) => ownMatchMedia(reduceMotion(String(query)));
}
