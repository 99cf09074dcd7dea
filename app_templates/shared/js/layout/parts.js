// Small pieces that several components share.
import { uses } from "../core/config.js";
import { h, isSafeSource, part } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { bindAttribute } from "./draw.js";
import { isTrue, show } from "./evaluate.js";
import { watch } from "./reactive.js";

/** @import {Props} from "./draw.js" */

/**
 * Keeps an element's text up to date. A property that is not set gives none, and a missing value a dash.
 * @template {Element} T
 * @param {T} element
 * @param {() => any} read
 */
export function withText(element, read) {
  watch(
    () => {
      const value = read();
      return value === undefined ? "" : show(value);
    },
    (text) => (element.textContent = text),
  );
  return element;
}

/**
 * Names a container for screen readers, if it has a label.
 * @param {HTMLElement} element
 * @param {Props} props
 */
export function labelled(element, props) {
  if ("label" in props) {
    element.role = "group";
    bindAttribute(element, "aria-label", () => show(props.label));
  }
  return element;
}

/**
 * The address, if a picture or a player may load it.
 * @param {any} address
 */
export function safeSource(address) {
  return (typeof address === "string" && isSafeSource(address) && address) || null;
}

/** @param {() => string | null} readPath */
export function boundIcon(readPath) {
  const drawing = icon("");
  bindAttribute(drawing.children[0], "d", readPath);
  return drawing;
}

/**
 * Runs actions, and ignores further presses until they are done.
 * @param {HTMLElement} control
 * @param {(() => Promise<boolean>) | undefined} run
 */
export async function whileBusy(control, run) {
  if (control.ariaBusy || control.ariaDisabled) return;
  control.ariaBusy = "true";
  await run?.();
  control.ariaBusy = null;
  // Its own actions may have taken the control away, and the focus with it.
  if (uses("state") && document.hasFocus() && document.activeElement === document.body)
    part("data").focus({ preventScroll: true });
}

/**
 * Makes a container work as a button. Controls inside it keep their own clicks.
 * @param {HTMLElement} element
 * @param {Props} props
 */
export function pressable(element, props) {
  const controls = "button,a,input,select,textarea,label,summary,audio,video,dialog,.pressable";
  element.classList.add("pressable");
  element.tabIndex = 0;
  element.role = element.querySelector(controls) ? "group" : "button";
  if ("selected" in props)
    bindAttribute(
      element,
      element.role === "button" ? "aria-pressed" : "aria-current",
      () => `${isTrue(props.selected)}`,
    );
  element.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest(controls) === element) whileBusy(element, props.on_click);
  });
  element.addEventListener("keydown", (event) => {
    if (event.target !== element || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    element.click();
  });
  return element;
}

/** @type {import("./draw.js").Component} */
export function container(props, { children, scope }) {
  const element = children(h("div"));
  if (uses("labelled")) labelled(element, props);
  if (uses("pressable") && "on_click" in props && !scope["#bones"]) pressable(element, props);
  return element;
}
