// Where a template draws its data. It is most of the page, and the same while the app is updating.

import { digest } from "./digest.js";
import { subjectsOf } from "./sheets.js";

/** @param {Document} page */
export function drawnData(page) {
  return page.getElementById("content");
}

/**
 * A fingerprint of it. Nothing if it is not on show, or if the app's state has a say in its style.
 * @param {Document} page
 * @param {import("./sheets.js").StyleRule[]} rules
 * @param {(holder: Element) => unknown[]} looks Of the elements in it.
 */
export function fingerprintOfData(page, rules, looks) {
  const holder = drawnData(page);
  if (!holder?.checkVisibility()) return null;
  const styled = rules.filter(({ selector }) => selector.includes("data-state")).flatMap(subjectsOf);
  if (styled.some((element) => element.contains(holder) || holder.contains(element))) return null;
  return digest([holder.outerHTML, ...looks(holder)]);
}

/**
 * Spares the engine from laying out what is in it, until the function that it returns is called.
 * An animation sets the style without changing the page.
 * @param {Element} holder
 */
export function setAside(holder) {
  const { height } = holder.getBoundingClientRect();
  const style = { contentVisibility: "hidden", containIntrinsicHeight: `${height}px` };
  const animation = holder.animate([style, style], { fill: "both" });
  return () => animation.cancel();
}
