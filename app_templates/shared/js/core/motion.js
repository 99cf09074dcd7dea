// Entrances. The page is complete without them: they only play over what is already there.
import { findAll } from "./dom.js";

/** @type {WeakMap<Element, () => void>} */
const counters = new WeakMap();

/**
 * Marks an element that holds its final text as one that counts up to it.
 * @param {HTMLElement} element
 * @param {(progress: number) => string} textAt
 */
export function countsUp(element, textAt) {
  counters.set(element, () => playCounter(element, textAt));
  element.classList.add("counter");
}

/**
 * @param {HTMLElement} element
 * @param {(progress: number) => string} textAt
 */
function playCounter(element, textAt) {
  const finalText = element.textContent;
  // A figure that wraps would otherwise shake the page, and the host's frame with it.
  const room = { minHeight: `${element.getBoundingClientRect().height}px` };
  const animation = element.animate([room, room], { duration: 600, easing: "cubic-bezier(.2,.8,.2,1)" });
  const draw = () => {
    const progress = animation.effect?.getComputedTiming().progress;
    element.textContent = progress == null ? finalText : textAt(progress);
    if (progress != null) requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
  animation.finished.then(draw, draw);
  // A frame that leaves the viewport midway gets no more animation frames.
  setTimeout(() => animation.finish(), 700);
}

export function playEntrance() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  findAll(".enter")
    .slice(0, 24)
    .forEach((element, index) => {
      const timing = { duration: 240, delay: Math.min(index, 12) * 25, easing: "ease-out" };
      // From above, since what hangs out below a scroller gives it a scroll bar.
      element.animate([{ opacity: 0, translate: "0 -4px", offset: 0 }], { ...timing, fill: "backwards" });
    });
  for (const element of findAll(".counter")) counters.get(element)?.();
}
