// The app's place in the host: its look and its height.
import { hostContext } from "./config.js";
import { connection, notifyHost } from "./host.js";

let reportedHeight = 0;
const hostVariables = new CSSStyleSheet();

export function applyHostLook() {
  document.documentElement.dataset.theme = hostContext.theme === "light" ? "light" : "dark";
  // With no specificity, the host's variables are there for a theme to use but never replace its tokens.
  hostVariables.replaceSync(":where(:root){}");
  /** @type {any} */
  const rule = hostVariables.cssRules[0];
  for (const [name, value] of Object.entries(hostContext.styles?.variables ?? {})) {
    if (name.startsWith("--")) rule.style.setProperty(name, value);
  }
  document.adoptedStyleSheets = [hostVariables];
}

/** The content's height does not depend on the frame's, so reporting it cannot loop. */
export function reportHeight() {
  if (!connection.mcp) return;
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height !== reportedHeight) notifyHost("size-changed", { height });
  reportedHeight = height;
}
