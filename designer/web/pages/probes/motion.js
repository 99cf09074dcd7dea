// Lists what moves by itself: animations that shift or resize something, and any that never end.

import { finishAnimations } from "../pane/look.js";
import { rewriteQuery } from "../pane/media_query.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { readSheets, subjectsOf } from "./lib/sheets.js";
import { contentsOf, isShown, treeRoots } from "./lib/tree.js";

const MOVES =
  /transform|translate|rotate|scale|offset.|position|margin|^(?:left|right|top|bottom|inset|width|height)/i;
// The usual way to turn animation off is to make it last 0.01 ms.
const UNSEEN_SECONDS = 0.02;
const FRAMES = 4;
const REDUCED = { reducedMotion: true };

/** @typedef {{ element: Element, name: string, endless: boolean }} Motion */

/**
 * From the declarations, so that an animation that has already played is found too.
 * @param {Element} element
 * @param {CSSKeyframesRule[]} keyframes
 * @returns {Motion[]}
 */
function cssMotions(element, keyframes) {
  return [null, "::before", "::after"].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (style.animationName === "none" || (pseudo && (style.content === "none" || style.display === "none")))
      return [];
    return style.animationName.split(", ").flatMap((name, at) => {
      /** @param {string} list */
      const own = (list) => list.split(", ")[at % list.split(", ").length];
      const frames = /** @type {CSSKeyframeRule[]} */ ([
        ...(keyframes.findLast((rule) => rule.name === name)?.cssRules ?? []),
      ]);
      const endless = own(style.animationIterationCount) === "infinite";
      const plays =
        Number.parseFloat(own(style.animationDuration)) > UNSEEN_SECONDS &&
        own(style.animationPlayState) === "running";
      const moves = frames.some((frame) => [...frame.style].some((property) => MOVES.test(property)));
      return frames.length && plays && (endless || moves) ? { element, name, endless } : [];
    });
  });
}

/**
 * @param {Animation} animation
 * @returns {Motion[]}
 */
function scriptedMotion(animation) {
  const effect = /** @type {KeyframeEffect} */ (animation.effect);
  const { duration, iterations } = effect.getComputedTiming();
  const isCss = "animationName" in animation || "transitionProperty" in animation;
  if (isCss || !effect.target || Number(duration) <= UNSEEN_SECONDS * 1000) return [];
  const properties = effect.getKeyframes().flatMap(Object.keys);
  const moves = properties.some((property) => property !== "computedOffset" && MOVES.test(property));
  const endless = iterations === Infinity;
  return endless || moves ? [{ element: effect.target, name: "", endless }] : [];
}

/**
 * Elements that a script gives a new place frame after frame.
 * @param {Element[]} elements
 * @returns {Promise<Motion[]>}
 */
async function drivenMotions(elements) {
  const styled = elements.filter((element) => element.matches("[style], [transform]"));
  const places = styled.map(() => new Set());
  for (let frame = 0; styled.length && frame < FRAMES; frame += 1) {
    styled.forEach((element, at) => {
      const { style } = /** @type {HTMLElement} */ (element);
      const moving = [...style].filter((property) => MOVES.test(property));
      const values = moving.map((property) => style.getPropertyValue(property));
      places[at].add([...values, element.getAttribute("transform")].join());
    });
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 1000);
    });
  }
  return styled
    .filter((_, at) => places[at].size > 2)
    .map((element) => ({ element, name: "", endless: true }));
}

/**
 * @param {Subject} subject
 * @param {boolean} watchScript
 */
async function list({ page }, watchScript) {
  const { elements } = contentsOf(page.documentElement);
  const roots = treeRoots(page, elements);
  const { rules, keyframes } = readSheets(roots);
  const animating = rules.filter((rule) => rule.style.cssText.includes("animation"));
  const styled = new Set(animating.flatMap(subjectsOf));
  const declaring = elements.filter(
    (element) => styled.has(element) || element.shadowRoot || element.matches("[style*=animation]"),
  );
  const endlessByTag = elements.filter((element) =>
    element.matches("marquee, :has(> [repeatCount=indefinite])"),
  );
  const motions = [
    ...declaring.flatMap((element) => cssMotions(element, keyframes)),
    ...roots.flatMap((root) => root.getAnimations()).flatMap(scriptedMotion),
    ...endlessByTag.map((element) => ({ element, name: "", endless: true })),
    ...(watchScript ? await drivenMotions(elements) : []),
  ];
  const causes = new Map();
  for (const { element, name, endless } of motions.filter((motion) => isShown(motion.element))) {
    const cause = name || kindOf(element);
    if (!causes.has(cause)) causes.set(cause, { cause, name, endless, selector: selectorOf(element) });
  }
  return [...causes.values()];
}

/**
 * What still moves once the style sheets are told of reduced motion. A script would have to be loaded again.
 * @param {Subject} subject
 */
async function listReduced(subject) {
  if (!(await list(subject, false)).length) return [];
  const { page } = subject;
  const { mediaLists } = readSheets(treeRoots(page, contentsOf(page.documentElement).elements));
  const changes = mediaLists
    .map((media) => ({ media, before: media.mediaText, after: rewriteQuery(media.mediaText, REDUCED) }))
    .filter(({ before, after }) => before !== after);
  for (const { media, after } of changes) media.mediaText = after;
  try {
    return await list(subject, false);
  } finally {
    for (const { media, before } of changes) media.mediaText = before;
    finishAnimations(page, { holdEndless: true });
  }
}

defineProbe("motion", { list, listReduced });
