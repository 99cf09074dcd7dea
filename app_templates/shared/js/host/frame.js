// The app's place in the host: its look and its height.
import { hostContext, uses } from "../core/config.js";
import { findAll, h, part } from "../core/dom.js";
import { connection, notifyHost } from "./host.js";

const defaultScheme = document.documentElement.dataset.theme ?? "dark";
// What Claude asks of an inline card, though its frame would grow to many screens.
const SCREENFUL = 500;
let reportedHeight = 0;
// The height at which an inline app is cut off; NaN where it is shown whole.
let foldHeight = NaN;
const hostVariables = new CSSStyleSheet();
const hostFonts = h("style");

export function applyHostLook() {
  const { theme, styles, containerDimensions: room, safeAreaInsets: safe } = hostContext;
  const touch = hostContext.deviceCapabilities?.touch;
  const edges = safe?.top + safe?.bottom || 0;
  document.documentElement.dataset.theme = theme === "light" || theme === "dark" ? theme : defaultScheme;
  // With no specificity, the host's variables are there for a theme to use but never replace its tokens.
  hostVariables.replaceSync(":where(:root){}");
  const { style } = /** @type {CSSStyleRule} */ (hostVariables.cssRules[0]);
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    // A token cannot fall back from a variable of its own name, such as --font-sans, so each has a second.
    if (name.startsWith("--"))
      for (const alias of [name, `--host${name.slice(1)}`]) style.setProperty(alias, value);
  }
  // A layout's height is its designer's choice, except where the reader could not scroll it.
  const folds =
    (!uses("layout") || touch) &&
    hostContext.displayMode === "inline" &&
    hostContext.availableDisplayModes?.includes("fullscreen");
  const limit = room?.height ?? (uses("layout") ? room?.maxHeight : Math.min(room?.maxHeight, SCREENFUL));
  foldHeight = folds ? limit - edges : NaN;
  const sizes = { "--frame-height": room?.height - edges, "--fold": foldHeight, "--target": touch && 44 };
  for (const [name, size] of Object.entries(sizes)) if (size) style.setProperty(name, `${size}px`);
  if (safe) style.padding = `${safe.top}px ${safe.right}px ${safe.bottom}px ${safe.left}px`;
  document.adoptedStyleSheets = [hostVariables];
  // An adopted sheet may not @import, which is how some hosts send their fonts.
  const fonts = styles?.css?.fonts ?? "";
  if (fonts !== hostFonts.textContent) document.head.appendChild(hostFonts).textContent = fonts;
}

/** The content's height does not depend on the frame's, so reporting it cannot loop. */
export function reportHeight() {
  if (!connection.mcp) return;
  part("expand").hidden = !(findAll("main")[0]?.scrollHeight > foldHeight + 1);
  const room = hostContext.containerDimensions;
  const content = Math.ceil(document.documentElement.getBoundingClientRect().height);
  const height = Math.min(content, room?.height || room?.maxHeight || content);
  if (height !== reportedHeight) notifyHost("size-changed", { height });
  reportedHeight = height;
}
