// Whether a page shows anything at all, and which of its pictures are broken.

import { nextFrame } from "../pane/look.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { contentsOf, isForEyes, renderedParent } from "./lib/tree.js";

const DRAWN_BY_BROWSER =
  "img, video, audio, iframe, input, select, textarea, button, progress, meter, svg > *";
const MAX_BROKEN = 50;
const MAX_READ = 2048;
const [CLEAR, WHITE] = [0, -1];
const CATCH_UP_FRAMES = 6;

/**
 * Whether all of a picture is clear, or all of it white.
 * @param {HTMLCanvasElement | HTMLImageElement} picture
 */
function isEmpty(picture) {
  const [width, height] = [picture.width, picture.height].map((size) => Math.min(size, MAX_READ));
  if (!width || !height) return true;
  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
  );
  try {
    copy.drawImage(picture, 0, 0, width, height);
    const pixels = new Int32Array(copy.getImageData(0, 0, width, height).data.buffer);
    return [CLEAR, WHITE].some((colour) => pixels.every((pixel) => pixel === colour));
  } catch {
    // It is broken, or from another origin.
    return false;
  }
}

/**
 * A plain box as wide as the page is only a backdrop, unless there are several.
 * @param {Element[]} elements
 * @param {number} pageWidth
 */
function hasShapes(elements, pageWidth) {
  const shapes = elements.filter((element) => {
    const style = getComputedStyle(element);
    const isPainted = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderWidth !== "0px";
    return isPainted && !element.matches("html, body, canvas");
  });
  return shapes.length > 2 || shapes.some((one) => one.getBoundingClientRect().width < pageWidth * 0.6);
}

/**
 * @param {Subject} subject
 * @param {boolean} usesWebGl What WebGL has drawn cannot be read back.
 */
function showsNothing({ page, view }, usesWebGl) {
  const { elements, texts } = contentsOf(page.documentElement);
  const range = page.createRange();
  /** @param {DOMRect} box */
  const hasRoom = (box) => box.width > 0 && box.height > 0 && box.bottom + view.scrollY > 0;
  const isRead = (/** @type {Text} */ text) => {
    range.selectNodeContents(text);
    return hasRoom(range.getBoundingClientRect()) && isForEyes(renderedParent(text));
  };
  if (texts.some(isRead)) return false;
  const seen = elements.filter((element) => hasRoom(element.getBoundingClientRect()) && isForEyes(element));
  /** @param {Element} element */
  const draws = (element) => {
    const picture = /** @type {HTMLImageElement} */ (element);
    if (element.localName === "canvas") return usesWebGl || !isEmpty(picture);
    if (element.localName === "img" && picture.naturalWidth) return !isEmpty(picture);
    return (
      element.matches(DRAWN_BY_BROWSER) ||
      getComputedStyle(element).backgroundImage.includes("url(") ||
      ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none")
    );
  };
  return !seen.some(draws) && !hasShapes(seen, view.innerWidth);
}

/**
 * @param {Subject} subject
 * @param {boolean} withHidden Our runtime hides a broken picture behind a placeholder.
 */
async function brokenPictures({ page, frame }, withHidden) {
  const { elements } = contentsOf(page.documentElement);
  const pictures = /** @type {HTMLImageElement[]} */ (elements.filter((one) => one.matches("img[src]")));
  const suspects = pictures.filter((picture) => picture.complete && !picture.naturalWidth);
  const found = [];
  for (const picture of suspects.slice(0, MAX_BROKEN)) {
    const url = (picture.getAttribute("src") ?? "").slice(0, 200);
    const isSeen = isForEyes(withHidden && url ? renderedParent(picture) : picture);
    // A drawing with no size of its own has no natural width either.
    if (isSeen && (await picture.decode().then(() => false, Boolean))) {
      found.push({ url, kind: kindOf(picture), selector: selectorOf(picture) });
    }
  }
  for (const { picture, holder } of withHidden ? frame.failedPictures.slice(-MAX_BROKEN) : []) {
    if (picture.isConnected || !holder?.isConnected) continue;
    const url = (picture.getAttribute("src") ?? "").slice(0, 200);
    found.push({ url, kind: kindOf(picture), selector: selectorOf(holder) });
  }
  return found;
}

defineProbe("content", {
  async examine(subject, { usesWebGl, withHidden }) {
    return { nothing: showsNothing(subject, usesWebGl), broken: await brokenPictures(subject, withHidden) };
  },

  /** An app reports its height some frames after it has drawn. */
  async catchUp() {
    for (let frames = 0; frames < CATCH_UP_FRAMES; frames += 1) await nextFrame();
  },
});
