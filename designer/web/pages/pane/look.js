// Reads an app's page from outside, and holds it still for a picture.

const PICTURES = "img, svg, canvas, video, input, select, textarea, button, progress, meter, hr";

/**
 * The next animation frame, or a moment's wait where the frame is out of sight and gets none.
 * @returns {Promise<unknown>}
 */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {ShadowRoot[]}
 */
export function shadowRoots(root) {
  const roots = [...root.querySelectorAll("*")].flatMap((element) => element.shadowRoot ?? []);
  return roots.flatMap((inner) => [inner, ...shadowRoots(inner)]);
}

/** @param {Document} page */
export function visibleText(page) {
  const hidden = shadowRoots(page).flatMap((root) => [...root.children]);
  const parts = [page.body, ...hidden].filter((element) => element?.checkVisibility());
  return parts
    .map((element) => /** @type {HTMLElement} */ (element).innerText ?? "")
    .join("\n")
    .trim();
}

/**
 * Its elements and their words. Nothing if it may show more than those tell.
 * @param {HTMLIFrameElement} frame
 */
function outlineOf({ contentDocument: page }) {
  const elements = [...(page?.querySelectorAll("body, body :not(script, style)") ?? [])];
  if (elements.some((one) => one.shadowRoot || one.localName === "canvas")) return "";
  const parts = elements.map((one) => [one.localName, ...[...one.childNodes].map((node) => node.nodeValue)]);
  return parts.map((part) => part.join("")).join();
}

/**
 * @param {HTMLIFrameElement} one
 * @param {HTMLIFrameElement} other
 */
export function saysTheSame(one, other) {
  const outline = outlineOf(one);
  return !!outline && outline === outlineOf(other);
}

/** @param {CSSStyleDeclaration} style */
function isFilled(style) {
  return style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none";
}

/** @param {Element} element */
function paints(element) {
  const box = element.getBoundingClientRect();
  if (!box.width || !box.height || !element.checkVisibility({ visibilityProperty: true })) return false;
  if (element.matches(PICTURES) || element.shadowRoot) return true;
  const hasText = [...element.childNodes].some(
    (node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim(),
  );
  if (hasText || element.localName === "body") return hasText;
  const style = getComputedStyle(element);
  return isFilled(style) || style.borderWidth !== "0px";
}

/** @param {Document} page */
export function isBlank(page) {
  for (const element of page.querySelectorAll("body, body *")) {
    if (paints(element)) return false;
  }
  return true;
}

/**
 * Whether the page's text is the default black, with no background of its own anywhere behind it.
 * @param {Document} page
 */
export function isBlackOnNothing(page) {
  for (const element of page.querySelectorAll("html, body, body *")) {
    const style = getComputedStyle(element);
    if (style.color !== "rgb(0, 0, 0)" && !element.matches("a, a *")) return false;
    if (isFilled(style) && !element.matches(PICTURES)) return false;
  }
  return !isBlank(page);
}

/**
 * @param {Document} page
 * @param {{ holdEndless?: boolean }} [options]
 */
export function finishAnimations(page, { holdEndless = false } = {}) {
  for (const animation of [page, ...shadowRoots(page)].flatMap((root) => root.getAnimations())) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) {
      animation.finish();
    } else if (holdEndless) {
      animation.pause();
      animation.currentTime = 0;
    }
  }
}
