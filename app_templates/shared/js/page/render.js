// From data to the page, synchronously. Nothing of the data before survives, but the reader's place does.

import { config, options, uses } from "../core/config.js";
import { findAll, part } from "../core/dom.js";
import { playEntrance } from "../core/motion.js";
import { t } from "../core/words.js";
import { readSlot } from "../data/paths.js";
import { explainMismatch } from "../data/schema.js";
import { isBlank, isObject, toList, unwrapItems } from "../data/values.js";
import { currencyOf, toText } from "../format/format.js";
import { reportHeight } from "../host/frame.js";
import { announce } from "./feedback.js";
import { pageState, setBusy, showEmpty, showError, showView } from "./states.js";

const APP_CURRENCY = options.currency;

/**
 * @typedef {object} View
 * @property {(Node | boolean)[]} content No nodes means Empty. A node that is on the page already stays put.
 * @property {any} [title] In place of the data's.
 * @property {any} [subtitle]
 * @property {string} [problem] Why this data cannot be shown.
 */
/**
 * @typedef {object} Template
 * @property {(data: any) => boolean} [isEmpty] Asked before the schema, so it must take any shape.
 * @property {(data: any) => View} render
 * @property {boolean} [streams] Whether a tool's input is drawn while it arrives, if it looks like the data.
 */
/** @typedef {(data: any, content: HTMLElement) => void} RenderHook */

/** @type {{template?: Template, data?: any, entered?: boolean, hooks: RenderHook[], onContext?: () => void}} */
export const stage = { hooks: [] };

/**
 * @param {any} title
 * @param {any} [subtitle]
 */
function setHeading(title, subtitle) {
  part("title").textContent = options.title || (isBlank(title) ? config.title : toText(title));
  part("subtitle").textContent = isBlank(subtitle) ? "" : toText(subtitle);
}

/** @param {any} data */
function mismatchOf(data) {
  return uses("schema") ? explainMismatch(data, config.schema) : "";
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
  const focused = document.hasFocus() ? document.activeElement : null;
  const restoreKeyed = uses("basic_layout") ? null : rememberKeyed(focused);
  return () => {
    const keyed = !uses("basic_layout") && restoreKeyed?.();
    const target = keyed || (focused && !(hadData && isShown(focused)) && part(pageState.view));
    if (target) target.focus({ preventScroll: true });
  };
}

/**
 * What it returns scrolls the elements back, and gives the one that has the focused element's key.
 * @param {Element | null} focused
 */
function rememberKeyed(focused) {
  const focusedKey = focused?.getAttribute("data-key");
  // Reading a position is slow, and a table has many links and buttons, which never scroll.
  const scrolled = new Map(
    findAll("[data-key]:not(a,button)").map((element) => [
      element.dataset.key,
      { left: element.scrollLeft, top: element.scrollTop },
    ]),
  );
  return () => {
    let target;
    for (const element of findAll("[data-key]")) {
      const place = scrolled.get(element.dataset.key);
      if (place?.left || place?.top) element.scrollTo(place);
      if (focusedKey && element.dataset.key === focusedKey && isShown(element)) target = element;
    }
    return target;
  };
}

/**
 * Like replaceChildren, but a text box that stays keeps its caret and what is being composed in it.
 * @param {Element} parent
 * @param {Node[]} nodes
 */
export function placeChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const old of [...parent.childNodes]) if (!wanted.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    // Moving the node that has the focus would blur it, so the others go round it.
    if (node !== next && node.parentNode === parent && node.contains(document.activeElement))
      next = /** @type {ChildNode} */ (node);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {any} data
 * @param {boolean} isNew
 */
function drawData(data, isNew) {
  const { template } = stage;
  setHeading(null);
  if (!template || isBlank(unwrapItems(data)) || template.isEmpty?.(data)) return showEmpty();
  const mismatch = isNew && mismatchOf(data);
  const view = mismatch ? { content: [], problem: mismatch } : template.render(data);
  if (view.problem) return showError(t("The data has an unexpected shape"), view.problem);

  const nodes = view.content.filter((node) => node instanceof Node);
  if (!nodes.length) return showEmpty();
  setHeading(view.title ?? readSlot(data, "title", ["title"]), view.subtitle);
  placeChildren(part("content"), nodes);
  showView("data");
  for (const hook of stage.hooks) hook(data, part("content"));
  if (isNew) announce(t(`${part("title").textContent} loaded. ${part("subtitle").textContent}`));
  if (!stage.entered) playEntrance();
  stage.entered = true;
}

/**
 * A layout keeps its own elements up to date, has its own title, and may have something to show for no data.
 * @param {any} data
 * @param {boolean} isNew
 */
function updateLayout(data, isNew) {
  if (stage.template?.isEmpty?.(data)) return showEmpty();
  if (uses("schema")) {
    const mismatch = isNew && mismatchOf(data);
    if (mismatch) return showError(t("The data has an unexpected shape"), mismatch);
  }
  showView("data");
  if (uses("own_script")) for (const hook of stage.hooks) hook(data, part("content"));
  if (isNew) announce(t(`${config.title} loaded`));
}

/** @param {any} data */
export function showData(data, isNew = true) {
  const restorePlace = rememberPlace();
  stage.data = data;
  // A list often names its currency once, beside its rows.
  options.currency = currencyOf(data) ?? APP_CURRENCY;
  try {
    (uses("layout") ? updateLayout : drawData)(data, isNew);
  } catch (error) {
    showError(t("This view could not be drawn"), error instanceof Error ? error.message : String(error));
    reportError(error);
  }
  restorePlace();
  reportHeight();
}

/**
 * @param {any} value
 * @returns {boolean}
 */
function holdsRecords(value) {
  return isObject(value) ? Object.values(value).some(holdsRecords) : toList(value).some(isObject);
}

/**
 * Fills in a list while the model is still writing it. Input that is not such a list changes nothing.
 * @param {any} input
 */
export function showPartial(input) {
  const { template } = stage;
  if (!template?.streams || !holdsRecords(input) || mismatchOf(input) || template.isEmpty?.(input)) return;
  showData(input, false);
  setBusy(true);
}

/** Draws the same data again, after a change of locale or of what the reader asked to see. */
export function redraw() {
  const { view, busy } = pageState;
  if (view !== "data") return;
  showData(stage.data, false);
  setBusy(busy);
}
