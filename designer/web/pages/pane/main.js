import { startProxy } from "./proxy.js";

// Frames nest as board, proxy, app. The last two share an origin, and so this world's globals.
if (window !== top && parent === top) {
  startProxy();
} else if (window !== top && parent.parent === top && location.protocol === "designer:") {
  parent.adoptAppWindow?.(window);
}
