// From data to the page, synchronously. Nothing of the data before survives, but the reader's place does.
import { config, options } from "./config.js";
import { findAll, part } from "./dom.js";
import { announce } from "./feedback.js";
import { toText } from "./format.js";
import { reportHeight } from "./frame.js";
import { playEntrance } from "./motion.js";
import { readSlot } from "./paths.js";
import { explainMismatch } from "./schema.js";
import { pageState, setBusy, showEmpty, showError, showView } from "./states.js";
import { isBlank, unwrapItems } from "./values.js";

/**
 * @typedef {object} Template
 * @property {(data: any) => boolean} [isEmpty] Asked before the schema, so it must take any shape.
 * @property {(data: any) => {subtitle?: any, content: (Node | boolean)[]}} render No nodes means Empty.
 */
/** @typedef {(data: any, content: HTMLElement) => void} RenderHook */

/** @type {{template?: Template, data?: any, entered?: boolean, hooks: RenderHook[]}} */
export const stage = { hooks: [] };

/**
 * @param {any} title
 * @param {any} [subtitle]
 */
function setHeading(title, subtitle) {
  part("title").textContent = options.title || (isBlank(title) ? config.title : toText(title));
  part("subtitle").textContent = isBlank(subtitle) ? "" : toText(subtitle);
}

/** @param {Element} element */
function isShown(element) {
  return element.getClientRects().length > 0;
}

/**
 * Notes the focus and the scroll positions by `data-key`, and returns what puts them back.
 * Focus is never taken from the host.
 */
export function rememberPlace() {
  const hadData = pageState.view === "data";
  const focused = document.hasFocus() && document.activeElement;
  const before = new Map(
    findAll("[data-key]").map((element) => [
      element.dataset.key,
      { left: element.scrollLeft, top: element.scrollTop, hadFocus: element === focused },
    ]),
  );
  return () => {
    let target = focused && !(hadData && isShown(focused)) && part(pageState.view);
    for (const element of findAll("[data-key]")) {
      const place = before.get(element.dataset.key);
      if (place?.left || place?.top) element.scrollTo(place);
      if (place?.hadFocus && isShown(element)) target = element;
    }
    if (target) target.focus({ preventScroll: true });
  };
}

/** @param {any} data */
function drawData(data) {
  const { template } = stage;
  setHeading(null);
  if (!template || isBlank(unwrapItems(data)) || template.isEmpty?.(data)) return showEmpty();
  const mismatch = explainMismatch(data, config.schema);
  if (mismatch) return showError("The data has an unexpected shape", mismatch);

  const { subtitle, content } = template.render(data);
  const nodes = content.filter((node) => node instanceof Node);
  if (!nodes.length) return showEmpty();
  setHeading(readSlot(data, "title", ["title"]), subtitle);
  part("content").replaceChildren(...nodes);
  showView("data");
  for (const hook of stage.hooks) hook(data, part("content"));
  announce(`${part("title").textContent} loaded. ${part("subtitle").textContent}`);
  if (!stage.entered) playEntrance();
  stage.entered = true;
}

/** @param {any} data */
export function showData(data) {
  const restorePlace = rememberPlace();
  stage.data = data;
  try {
    drawData(data);
  } catch (error) {
    showError("This view could not be drawn", error instanceof Error ? error.message : String(error));
    reportError(error);
  }
  restorePlace();
  reportHeight();
}

/** Draws the same data again, after a change of locale or of what the reader asked to see. */
export function redraw() {
  const { view, busy } = pageState;
  if (view !== "data") return;
  showData(stage.data);
  setBusy(busy);
}
