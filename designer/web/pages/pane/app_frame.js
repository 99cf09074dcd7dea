// One load of an app, seen from the proxy page.

import { FetchRelay } from "./fetch_relay.js";
import { holdBackHovering } from "./finger.js";
import { FrameHeight } from "./height.js";
import { finishAnimations, isBlackOnNothing, isBlank, nextFrame, saysTheSame, visibleText } from "./look.js";
import { patchMarkup } from "./markup_patch.js";
import { afterPendingMessages, pause } from "./own_time.js";
import { Place } from "./place.js";
import { Quiet } from "./quiet.js";
import { Reader } from "./reader.js";

const MESSAGES_A_SECOND = 500;
// How long a frame is kept for an app that has not answered the teardown, and after its answer.
const TEARDOWN_MS = 3000;
const LAST_MESSAGES_MS = 100;
// A pane out of sight is never rendered.
const FIRST_RENDERING_MS = 1000;
const CLOSED_HEIGHT = 48;
// What an app says of its own size is no answer to a press.
const CHATTER = /"(?:method|type)":"[^"]*(?:size|Height)/;

/**
 * Keeps a page from being replaced by another; a reload or a change of hash is its own business.
 * @param {Window} view
 * @param {(url: string) => void} refused
 */
export function holdNavigation(view, refused) {
  view.navigation.addEventListener("navigate", (event) => {
    const ownReload = event.navigationType === "reload" && view !== window;
    if (event.destination.sameDocument || ownReload || event.downloadRequest !== null) return;
    event.preventDefault();
    refused(event.destination.url);
  });
}

export class AppFrame {
  element = document.createElement("iframe");
  scheme = "dark";
  adopted = false;
  hearsStorage = true;
  mutations = 0;
  // Its messages and fetches.
  requests = 0;
  quiet = new Quiet(this.element);
  measureTimer = 0;
  budget = { since: 0, used: 0 };
  /** @type {{ picture: HTMLImageElement, holder: Element | null }[]} */
  failedPictures = [];
  place = new Place();
  reader = new Reader({ reducedMotion: false, rightToLeft: false, textScale: 1 });
  /** @type {Room} */
  room = { maxHeight: null, fixed: false, tag: "" };
  /** @type {Record<string, string>} */
  pageVariables = {};
  /** @type {((id: unknown) => void) | undefined} */
  onReply;
  /** @type {Promise<unknown> | undefined} */
  rendered;

  /**
   * @param {Reporter} report
   * @param {() => unknown} resized
   */
  constructor(report, resized) {
    this.report = report;
    this.fetches = new FetchRelay((type, details) => {
      this.requests += 1;
      report(type, details);
    });
    this.height = new FrameHeight(this.element, resized);
  }

  /** The frame's height once the host's limits have had their say. */
  get shownHeight() {
    const { maxHeight, fixed, closed } = this.room;
    if (closed) return CLOSED_HEIGHT;
    return Math.min(Math.max(this.height.value, fixed ? (maxHeight ?? 0) : 0), this.cap);
  }

  get cap() {
    return Number.parseFloat(this.element.style.maxHeight) || Infinity;
  }

  /** @param {Room} room */
  setRoom(room) {
    this.room = room;
    const limit = room.maxHeight ? `${room.maxHeight}px` : "";
    Object.assign(this.element.style, { maxHeight: limit, minHeight: room.fixed ? limit : "" });
    this.element.style.visibility = room.closed ? "hidden" : "";
    this.height.holdUntilReported(room.unreported ?? 0);
    this.height.expectChange();
    this.height.resized(this.height.value);
  }

  /** @param {Loading} loading */
  load({ url, sandbox, allow, standIns, needs, drawsAtOnce, hearsStorage }) {
    this.hearsStorage = hearsStorage;
    this.reader = new Reader(needs);
    this.element.setAttribute("sandbox", sandbox);
    this.element.allow = allow;
    this.element.dataset.standIn = JSON.stringify(standIns);
    this.element.toggleAttribute("data-draws-at-once", drawsAtOnce);
    this.element.title = "App";
    this.element.src = url;
    this.element.addEventListener("load", async () => {
      // A handshake that began while the page loaded decides which protocol the host speaks.
      await afterPendingMessages();
      this.measure();
      this.report("loaded", { mutations: this.mutations });
    });
    document.body.append(this.element);
  }

  /**
   * Called as the app's document is created, before its first script.
   * @param {Window} view
   */
  adopt(view) {
    const page = view.document;
    const own = /** @type {typeof globalThis} */ (/** @type {unknown} */ (view));
    // What an app stored in one state must not show in the next, but it outlives the app's own reload.
    if (!this.adopted) for (const storage of [localStorage, sessionStorage]) storage.clear();
    this.adopted = true;
    holdNavigation(view, (url) => this.report("navigation", { url }));
    this.place.follow(view);
    if (this.reader.needs.touch) holdBackHovering(view);
    // Noted as they fail, since a template then puts a placeholder in their place.
    page.addEventListener(
      "error",
      ({ target }) => {
        const picture = /** @type {HTMLImageElement} */ (target);
        if (picture.localName === "img") this.failedPictures.push({ picture, holder: picture.parentElement });
      },
      true,
    );
    // During a swap two loads share the storage, and each would take the other for a second tab.
    // The listener opens the storage, which takes milliseconds.
    if (this.hearsStorage) {
      view.addEventListener(
        "storage",
        (event) => document.querySelectorAll("iframe").length > 1 && event.stopImmediatePropagation(),
        true,
      );
    }
    /** @type {Element | undefined} */
    let root;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => {
      if (page.documentElement !== root) {
        root = page.documentElement;
        // A classic scrollbar would take 15 px, and a pane labelled 280 must lay out at 280.
        // An animation sets the style without adding anything that the app could find or replace.
        root?.animate({ scrollbarWidth: "none" }, { fill: "forwards" }).persist();
        this.setPageVariables();
      }
      this.reader.follow(page);
      this.mutations += 1;
      this.quiet.noteActivity();
      this.measureSoon();
    }).observe(page, everything);
    view.addEventListener("DOMContentLoaded", () => {
      new own.ResizeObserver(() => this.measureSoon()).observe(page.documentElement);
    });
    for (const input of ["pointerdown", "keydown"]) {
      view.addEventListener(input, () => this.height.expectChange(), true);
    }
    view.addEventListener("keydown", ({ key }) => key === "Escape" && this.report("escape"), true);
  }

  /** @param {Backdrop} backdrop */
  setBackdrop({ scheme, pageVariables }) {
    this.scheme = scheme;
    this.pageVariables = pageVariables;
    this.setPageVariables();
    this.measureSoon();
  }

  setPageVariables() {
    const root = this.element.contentDocument?.documentElement;
    for (const [name, value] of Object.entries(this.pageVariables)) root?.style.setProperty(name, value);
  }

  measureSoon() {
    // One that loads unseen is measured when it has drawn.
    if (this.element.className !== "shown") return;
    // A timer, because frames outside the viewport get no animation frames.
    this.measureTimer ||= setTimeout(() => this.measure(), 16);
  }

  measure() {
    clearTimeout(this.measureTimer);
    this.measureTimer = 0;
    const root = this.element.contentDocument?.documentElement;
    if (!root || this.element.className === "retired") return;
    // A frame whose colour scheme differs from its page's is painted opaque, which would hide the backdrop.
    const meta = root.querySelector("meta[name=color-scheme]")?.getAttribute("content");
    const dark = this.scheme === "dark" && `${getComputedStyle(root).colorScheme} ${meta}`.includes("dark");
    this.element.style.colorScheme = dark ? "dark" : "normal";
    this.reader.follow(root.ownerDocument);
    this.height.measure();
  }

  /** @param {unknown} message */
  relay(message) {
    const now = performance.now();
    this.quiet.noteActivity();
    if (now - this.budget.since > 1000) this.budget = { since: now, used: 0 };
    this.budget.used += 1;
    if (this.budget.used === MESSAGES_A_SECOND + 1) this.report("flood", { limit: MESSAGES_A_SECOND });
    if (this.budget.used > MESSAGES_A_SECOND) return;
    let json;
    try {
      json = JSON.stringify(message) ?? "null";
    } catch (error) {
      json = JSON.stringify(`A message that is not JSON: ${error}`);
    }
    if (!CHATTER.test(json.slice(0, 200))) this.requests += 1;
    this.report("message", { json });
    const { id, method } = Object(message);
    if (!method) this.onReply?.(id);
  }

  /** @param {unknown} message */
  post(message) {
    this.quiet.noteActivity();
    this.height.expectChange();
    this.element.contentWindow?.postMessage(message, "*");
  }

  /** @param {Patch} patch */
  patch({ styles, markup }) {
    const page = /** @type {Document} */ (this.element.contentDocument);
    const sheets = [...page.querySelectorAll("style, script#app-layout")];
    const targets = styles.map(([before]) => sheets.filter((sheet) => sheet.textContent === before));
    if (targets.some((found) => found.length !== 1) || (markup && !patchMarkup(page, markup)))
      return this.report("patch-failed");
    styles.forEach(([, after], index) => {
      targets[index][0].textContent = after;
    });
    // A layout's runtime reads its width and its layout again on this event.
    if (targets.some(([element]) => element.localName === "script"))
      page.defaultView?.dispatchEvent(new Event("resize"));
    this.height.expectChange();
  }

  /**
   * @param {number} wait
   * @param {number} quiet
   * @param {AppFrame} [replaced] Once the page says all that this one does, it has drawn.
   */
  async reportWhenQuiet(wait, quiet, replaced) {
    await afterPendingMessages();
    const isDrawn = () => replaced && saysTheSame(this.element, replaced.element);
    if (quiet && !isDrawn()) await Promise.all([nextFrame(), this.quiet.after(quiet)]);
    // The app's answers to those messages, such as its height, come first.
    await afterPendingMessages();
    const page = this.element.contentDocument;
    this.measure();
    const blackOnDark = this.scheme === "dark" && !!page && isBlackOnNothing(page);
    this.report("quiet", { wait, mutations: this.mutations, blank: !page || isBlank(page), blackOnDark });
  }

  /**
   * @param {AppFrame | undefined} previous
   * @param {boolean} keepPlace
   */
  reveal(previous, keepPlace) {
    const page = this.element.contentDocument;
    if (keepPlace && previous && page) {
      finishAnimations(page);
      this.place.takeOver(previous.place, page);
    }
    this.element.className = "shown";
    this.measureSoon();
  }

  /** The engine renders a frame some time after it is revealed, and only then tells the app's resize observers. */
  firstRendering() {
    this.rendered ??= Promise.race([
      new Promise((resolve) => this.element.contentWindow?.requestAnimationFrame(resolve)),
      pause(FIRST_RENDERING_MS),
    ]).then(afterPendingMessages);
    return this.rendered;
  }

  /** @returns {Promise<Frozen>} */
  async freeze() {
    const page = /** @type {Document} */ (this.element.contentDocument);
    await page.fonts.ready;
    finishAnimations(page, { holdEndless: true });
    await nextFrame();
    await nextFrame();
    this.measure();
    this.liftCap();
    this.height.showEverything();
    return { height: this.shownHeight, text: visibleText(page), hasCanvas: !!page.querySelector("canvas") };
  }

  /** A picture is of the full height, even where the host would make the reader scroll. */
  liftCap() {
    if (this.height.scrollable() <= this.shownHeight) return;
    this.element.style.maxHeight = "";
    this.height.resized(this.height.value);
  }

  /**
   * @param {string[]} awaited The ids of the host's last requests.
   * @param {() => void} forget
   */
  async retire(awaited, forget) {
    this.element.className = "retired";
    if (awaited.length) {
      await new Promise((resolve) => {
        this.onReply = (id) => awaited.includes(String(id)) && resolve(id);
        setTimeout(resolve, TEARDOWN_MS);
      });
    }
    await new Promise((resolve) => setTimeout(resolve, LAST_MESSAGES_MS));
    this.element.remove();
    forget();
    this.report("gone");
  }
}
