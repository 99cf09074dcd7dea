// Finds controls that Tab cannot reach, and those that look the same with the focus as without it.

import { followsActiveDescendant } from "./lib/active_descendant.js";
import { kindOf, selectorOf } from "./lib/names.js";
import { elementsOf, readSheets, skipTo } from "./lib/sheets.js";
import { ancestorsOf, contentsOf, isForEyes, isShown, renderedParent, treeRoots } from "./lib/tree.js";

const NATIVE = "a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable=true]";
const ROLES =
  "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option slider treeitem combobox";
const GROUP_ROLES = "tablist menu menubar listbox radiogroup grid treegrid tree toolbar";
const [WIDGETS, GROUPS] = [ROLES, GROUP_ROLES].map((roles) =>
  roles.replace(/\w+/g, "[role=$&]").replaceAll(" ", ","),
);
// The caret shows the focus in these.
const TYPED_IN =
  "textarea, [contenteditable], input:not([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=image])";
const LOOKS =
  `box-shadow border-color border-width border-style background-color background-image color opacity filter
  text-decoration-line font-weight transform scale fill stroke stroke-width visibility display content`.split(
    /\s+/,
  );
const MAX_KINDS = 60;

/** @param {Element} element */
function takesTab(element) {
  const focusable = element.matches(`${NATIVE}, [tabindex], iframe, video[controls], audio[controls]`);
  const order = element.hasAttribute("tabindex") ? /** @type {HTMLElement} */ (element).tabIndex : 0;
  return (
    focusable &&
    order >= 0 &&
    !element.matches(":disabled") &&
    element.checkVisibility({ visibilityProperty: true })
  );
}

/** @param {Element | null} element */
function hasHand(element) {
  return !!element && getComputedStyle(element).cursor === "pointer";
}

/**
 * Why it is taken for a control; nothing where it is none.
 * @param {Element} element
 * @param {boolean} hearsClicks
 */
function signOfControl(element, hearsClicks) {
  if (element.matches("html, body, option, :disabled, [aria-disabled=true]")) return undefined;
  if (element.localName === "label") {
    const { control } = /** @type {HTMLLabelElement} */ (element);
    const isHidden =
      control && !control.checkVisibility({ visibilityProperty: true }) && !control.matches(":disabled");
    if (control) return isHidden ? "hidden-input" : undefined;
  }
  if (element.matches(NATIVE)) return "tabindex";
  if (element.matches(`${WIDGETS}, [onclick], [onmousedown], [onpointerdown]`)) return "handler";
  // A large box that listens does so for what it holds.
  const isListener =
    element.getAttribute("data-hears-clicks") === "" && element.querySelectorAll("*").length < 12;
  // Chart libraries listen on every canvas.
  if (isListener && element.clientHeight < 200 && element.localName !== "canvas") return "handler";
  return hearsClicks && hasHand(element) && !hasHand(renderedParent(element)) ? "pointer" : undefined;
}

/**
 * Whether the keyboard has another way to it: a stop round it or in it, or arrow keys from a neighbour.
 * @param {Element} element
 * @param {Set<Element>} stopSet
 * @param {Set<Element>} holders Those that have a stop inside them.
 */
function hasOtherWay(element, stopSet, holders) {
  const ancestors = ancestorsOf(element);
  if (holders.has(element) || ancestors.some((one) => one.matches("label") && holders.has(one))) return true;
  if (!element.matches(NATIVE) && ancestors.some((one) => stopSet.has(one) && !isScroller(one))) return true;
  const group = ancestors.find((one) => one.matches(GROUPS));
  if (group && (holders.has(group) || stopSet.has(group))) return true;
  if (followsActiveDescendant(element)) return true;
  const stops = [...stopSet];
  if (group?.id && stops.some((stop) => stop.getAttribute("aria-controls")?.split(" ").includes(group.id)))
    return true;
  const href = element.getAttribute("href");
  if (href) return stops.some((stop) => stop.getAttribute("href") === href);
  // In a roving set, the one whose turn it is has tabindex 0.
  const roves = (/** @type {Element} */ stop) =>
    stop.getAttribute("tabindex") === "0" && stop.localName === element.localName;
  return (
    element.hasAttribute("tabindex") &&
    stops.some((stop) => roves(stop) && stop.classList[0] === element.classList[0])
  );
}

/** @param {Element} element */
function isScroller(element) {
  return (
    element.matches("[role=region], [role=tabpanel], main") ||
    /auto|scroll/.test(getComputedStyle(element).overflow)
  );
}

/** @param {CSSStyleDeclaration} style */
function ringOf(style) {
  const isClear = /^rgba\(.*, 0\)$/.test(style.outlineColor);
  return style.outlineStyle === "none" || style.outlineWidth === "0px" || isClear ? "" : style.outline;
}

/** @param {Element} control */
function ownRing(control) {
  return isForEyes(control) ? ringOf(getComputedStyle(control)) : "";
}

/**
 * How it and its surroundings look, as far as the focus could show there.
 * @param {Element} control
 */
function looksAround(control) {
  const labels = /** @type {HTMLInputElement} */ (control).labels ?? [];
  const beside = [control, control.nextElementSibling, control.previousElementSibling, ...labels];
  const near = beside.flatMap((one) => (one ? contentsOf(one).elements.slice(0, 10) : []));
  const visible = [...near, ...ancestorsOf(control).slice(0, 4)].filter(isForEyes);
  const looks = visible.flatMap((element) =>
    [null, "::before", "::after"].map((pseudo) => {
      const style = getComputedStyle(element, pseudo);
      if (pseudo && style.content === "none") return "";
      return [ringOf(style), ...LOOKS.map((property) => style.getPropertyValue(property))];
    }),
  );
  return looks.join();
}

/**
 * Whether taking the focus changes what `read` sees.
 * @param {Element} control
 * @param {(control: Element) => string} read
 */
function focusChanges(control, read) {
  const before = read(control);
  /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  if (root.activeElement === control && !control.matches(":focus-visible")) {
    throw new Error("the page has no keyboard focus");
  }
  // One that passes the focus on is judged where that lands.
  const changes = root.activeElement !== control || read(control) !== before;
  /** @type {HTMLElement | null} */ (root.activeElement)?.blur();
  return changes;
}

/**
 * Controls with a focus rule for a part whose style cannot be read, such as a slider's thumb.
 * @param {(Document | ShadowRoot)[]} roots
 */
function focusedByPart(roots) {
  const part = /:focus(?:-visible)?::(?:-webkit-[a-z-]+|file-selector-button|marker)/g;
  return readSheets(roots).rules.flatMap((rule) => {
    const selector = rule.selector.replace(part, ":is(*)");
    return selector === rule.selector ? [] : elementsOf({ ...rule, selector });
  });
}

/**
 * Controls that are styled alike are one cause.
 * @param {Element[]} elements
 */
function byKind(elements) {
  /** @type {Map<string, Element[]>} */
  const kinds = new Map();
  for (const element of elements) {
    const parent = renderedParent(element);
    const own = element.id && !/\d/.test(element.id) ? `#${element.id}` : kindOf(element);
    const key = [
      parent && kindOf(parent),
      own,
      element.getAttribute("type"),
      element.getAttribute("style")?.match(/outline/),
    ].join();
    if (!kinds.get(key)?.push(element)) kinds.set(key, [element]);
  }
  return [...kinds.values()].slice(0, MAX_KINDS);
}

/**
 * @param {Element[]} alike
 * @param {string} fault
 */
function faultOf(alike, fault) {
  const [first] = alike;
  const kind = first.classList[0] ? `${first.localName}.${first.classList[0]}` : first.localName;
  return { fault, kind, selector: selectorOf(first), elements: alike.length };
}

/**
 * @param {Subject} subject
 * @param {boolean} hearsClicks Whether any of the app's code could.
 */
async function examine({ view, page }, hearsClicks) {
  // The page's focus comes by another way than this question. Each pane takes it from the others in its turn.
  for (let tries = 0; tries < 100; tries += 1) {
    view.focus();
    if (page.hasFocus()) break;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const all = contentsOf(page.documentElement).elements;
  const modal = all.findLast((element) => element.matches(":modal"));
  const isLive = (/** @type {Element} */ element) => !element.closest("[inert], [aria-hidden=true]");
  const elements = modal ? contentsOf(modal).elements : all;
  const stops = elements.filter((element) => takesTab(element) && isLive(element));
  const [stopSet, holders] = [new Set(stops), new Set(stops.flatMap(ancestorsOf))];
  const unreachable = elements.filter(
    (element) =>
      !stopSet.has(element) &&
      signOfControl(element, hearsClicks) &&
      isShown(element) &&
      isLive(element) &&
      isForEyes(element) &&
      !isBackdrop(element) &&
      !hasOtherWay(element, stopSet, holders),
  );
  const missed = new Set(unreachable);
  const outermost = unreachable.filter((element) => !ancestorsOf(element).some((one) => missed.has(one)));
  const found = byKind(outermost).map((alike) => faultOf(alike, signOfControl(alike[0], hearsClicks) ?? ""));

  const kinds = byKind(stops.filter((stop) => !stop.matches(`${TYPED_IN}, iframe, video, audio`)));
  const focused = /** @type {HTMLElement | null} */ (page.activeElement);
  let resume = () => {};
  try {
    focused?.blur();
    // Most have an outline, which is quickly seen.
    const ringless = kinds.filter(([first]) => !focusChanges(first, ownRing));
    if (ringless.length) resume = skipTo(view, treeRoots(page, all), ["transition"]);
    const styledInside = new Set(ringless.length ? focusedByPart(treeRoots(page, all)) : []);
    const silent = ringless.filter(
      ([first]) => !styledInside.has(first) && !focusChanges(first, looksAround),
    );
    return [...found, ...silent.map((alike) => faultOf(alike, "no-focus"))];
  } finally {
    focused?.focus({ preventScroll: true });
    resume();
  }
}

/**
 * A click beside a dialog closes it, which its own button does too.
 * @param {Element} element
 */
function isBackdrop(element) {
  const style = getComputedStyle(element);
  return style.position === "fixed" && style.inset === "0px";
}

defineProbe("keyboard", { examine });
