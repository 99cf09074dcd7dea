// Fingerprints of a page. They tell two states apart, and tell which cells need not be measured again.

import { finishAnimations } from "../pane/look.js";
import { digest } from "./lib/digest.js";
import { fingerprintOfData } from "./lib/drawn_data.js";
import { readSheets } from "./lib/sheets.js";
import { contentsOf, isForEyes, isShown, renderedParent, treeRoots } from "./lib/tree.js";

// A state that differs only in colour does so in a container or an early element.
const MAX_PAINTED = 120;
const MAX_TARGETS = 1000;
const SMALLEST_TARGET = 24;
const TARGETS = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

/** @param {DOMRect} box */
function placeOf(box) {
  return `${box.x.toFixed(1)} ${box.y.toFixed(1)} ${box.width.toFixed(1)} ${box.height.toFixed(1)}`;
}

/** @param {Element} element */
function paintOf(element) {
  const style = getComputedStyle(element);
  const pseudos = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  const { value, src } = /** @type {HTMLInputElement} */ (element);
  const paint = [style.color, style.backgroundColor, style.backgroundImage, style.opacity, style.filter];
  return [...paint, ...pseudos, value, src, element.getAttribute("d"), pictureOf(element)];
}

/** @param {Element} element */
function pictureOf(element) {
  try {
    return /** @type {HTMLCanvasElement} */ (element).toDataURL?.();
  } catch {
    // It holds a picture from another origin.
    return "";
  }
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 */
function scrolls(element, box) {
  if (
    box.width < 13 ||
    (element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight)
  ) {
    return false;
  }
  return /auto|scroll/.test(getComputedStyle(element).overflow);
}

/**
 * @param {Subject} subject
 * @param {boolean} isTemplate
 */
function fingerprints({ view, page }, isTemplate) {
  finishAnimations(page, { holdEndless: true });
  const root = page.documentElement;
  const { elements, texts } = contentsOf(root);
  const roots = treeRoots(page, elements);
  const sheets = readSheets(roots);
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const shown = elements.map(isShown);
  const seen = elements.flatMap((_, at) =>
    shown[at] && boxes[at].width > 1 && boxes[at].height > 1 ? [at] : [],
  );
  const hidden = new Set(
    elements.filter((_, at) => !shown[at] || (boxes[at].width <= 1 && boxes[at].height <= 1)),
  );
  // The root's other attributes carry the scheme, whose effects show in the boxes.
  const markup = digest([
    root.lang,
    root.dir,
    root.innerHTML,
    ...roots.map((one) => ("host" in one ? one.innerHTML : "")),
  ]);
  const bySchemeAndWidth = sheets.rules.some(({ selector, conditions }) => {
    return /width/.test(conditions.join()) && /dark|light|theme|scheme/.test(selector + conditions.join());
  });
  const targets = elements.flatMap((element, at) =>
    element.matches(TARGETS) && boxes[at].width ? [boxes[at]] : [],
  );
  const scrolling = elements.map((one, at) => scrolls(one, boxes[at]));
  /** @param {Element} holder */
  const looksIn = (holder) => {
    const first = elements.indexOf(holder);
    return boxes.slice(first, first + holder.querySelectorAll("*").length + 1).map((box, at) => {
      const top = box.width || box.height ? Math.round(box.y - boxes[first].y) : 0;
      return `${box.x} ${top} ${box.width} ${Math.round(box.height)} ${shown[first + at]} ${scrolling[first + at]}`;
    });
  };
  return {
    data: isTemplate ? fingerprintOfData(page, sheets.rules, looksIn) : null,
    size: elements.length,
    markup,
    // What assistive technology is given.
    structure: digest([markup, shown.join(), scrolling.join()]),
    boxes: digest(boxes.map(placeOf)),
    media: digest([...sheets.media].filter((query) => view.matchMedia(query).matches)),
    painted: digest([
      ...seen.map((at) => placeOf(boxes[at])),
      ...seen.slice(0, MAX_PAINTED).map((at) => paintOf(elements[at])),
      ...texts.filter((text) => !isHiddenText(text, hidden)).map((text) => text.data),
    ]),
    bySchemeAndWidth,
    values: digest(elements.map((element) => /** @type {HTMLInputElement} */ (element).value)),
    // Without these, two of axe's costlier rules have nothing to find.
    hasCrowdedTarget: targets.length > MAX_TARGETS || targets.some((box) => isCrowded(box, targets)),
    hasBareLink: elements.some(isBareLink),
  };
}

/**
 * Whether a target is overlapped, or is small and has another close by.
 * @param {DOMRect} box
 * @param {DOMRect[]} targets
 */
function isCrowded(box, targets) {
  const [x, y] = [box.width, box.height].map((size) =>
    size < SMALLEST_TARGET ? SMALLEST_TARGET - size / 2 : -1,
  );
  return targets.some((other) => {
    const isNear =
      other.left < box.right + x &&
      other.right > box.left - x &&
      other.top < box.bottom + y &&
      other.bottom > box.top - y;
    const isRoomy = x < 0 && y < 0 && other.width * other.height < (box.width * box.height) / 4;
    return other !== box && isNear && !isRoomy && !holds(other, box);
  });
}

/**
 * @param {DOMRect} outer
 * @param {DOMRect} inner
 */
function holds(outer, inner) {
  const isRound =
    outer.left <= inner.left &&
    outer.right >= inner.right &&
    outer.top <= inner.top &&
    outer.bottom >= inner.bottom;
  return isRound && outer.width * outer.height > inner.width * inner.height * 4;
}

/** @param {Element} element */
function isBareLink(element) {
  return element.matches("a[href], [role=link]") && getComputedStyle(element).textDecorationLine === "none";
}

/**
 * @param {Text} text
 * @param {Set<Element>} suspects
 */
function isHiddenText(text, suspects) {
  const holder = renderedParent(text);
  return !holder || (suspects.has(holder) && !isForEyes(holder));
}

defineProbe("look", { fingerprints });
