// A frame's height: what the app reports, else what its content needs, and never an endless climb.

const FIRST_HEIGHT = 360;
const MIN_HEIGHT = 48;
const MAX_HEIGHT = 20000;
// How often the same step is taken in a row, when the content does not change with it and when it does.
const IDLE_REPEATS = 2;
const GROWING_REPEATS = 30;
// How often the content may change with the frame, or a height come round again, with no other cause.
const ECHOES = 4;
const ROUND_MS = 400;
const LONG_RUN = 8;

/** @param {number} height */
function limited(height) {
  return Math.min(Math.max(Math.ceil(height), MIN_HEIGHT), MAX_HEIGHT);
}

export class FrameHeight {
  value = 0;
  reported = false;
  // Whether the host keeps the frame at its first height until the app reports one.
  held = false;
  lastContent = -1;
  streak = { step: 0, count: 0, content: 0 };
  echoes = 0;
  lastGranted = 0;
  /** @type {Set<number>} */
  asked = new Set();
  // The last height that looked like part of a loop: it was refused, or it came in a long run.
  /** @type {number | undefined} */
  suspect;
  /** @type {((height: number) => void) | undefined} */
  listener;

  /**
   * @param {HTMLIFrameElement} element
   * @param {(height: number) => unknown} resized
   */
  constructor(element, resized) {
    this.element = element;
    this.resized = resized;
    this.setFrame(FIRST_HEIGHT);
  }

  /** @param {number} height */
  setFrame(height) {
    this.value = limited(height);
    this.element.style.height = `${this.value}px`;
  }

  /** @param {number} height 0 lets the frame follow the content. */
  holdUntilReported(height) {
    this.held = height > 0 && !this.reported;
    if (this.held) this.setFrame(height);
  }

  /** The height of the content in the page's normal flow. */
  content() {
    return Math.ceil(this.element.contentDocument?.documentElement?.getBoundingClientRect().height ?? 0);
  }

  /** The height of all that can be scrolled to, which is at least the frame's. */
  scrollable() {
    return this.element.contentDocument?.scrollingElement?.scrollHeight ?? this.value;
  }

  /** Something other than a resize happened, so the next request is no echo. */
  expectChange() {
    this.streak.count = 0;
    this.echoes = 0;
    this.asked.clear();
  }

  /** @param {number} height */
  request(height) {
    this.reported = true;
    this.held = false;
    if (this.listener) return this.listener(Math.ceil(height));
    const content = this.content();
    const step = Math.ceil(height) - this.value;
    const count = step === this.streak.step ? this.streak.count + 1 : 1;
    const allowed = content === this.streak.content ? IDLE_REPEATS : GROWING_REPEATS;
    this.streak = { step, count, content };
    const granted = count <= allowed && this.echoes < ECHOES && this.resize(height);
    if (granted) {
      const cameRound = this.asked.has(this.value) && performance.now() - this.lastGranted < ROUND_MS;
      this.echoes = cameRound || this.content() !== content ? this.echoes + 1 : 0;
      this.asked.add(this.value);
      if (this.asked.size > LONG_RUN) this.suspect = height;
      this.lastGranted = performance.now();
      this.resized(this.value);
    } else if (
      step &&
      height > 0 &&
      (count > allowed || this.echoes >= ECHOES || limited(height) !== this.value)
    ) {
      this.suspect = height;
    }
  }

  /**
   * The next height that the app reports, which is then not applied; nothing if it reports none in time.
   * @param {number} ms
   * @returns {Promise<number | undefined>}
   */
  nextRequest(ms) {
    return new Promise((resolve) => {
      this.listener = resolve;
      setTimeout(resolve, ms);
    }).finally(() => {
      this.listener = undefined;
    });
  }

  measure() {
    if (this.reported || this.held || this.element.contentDocument?.readyState === "loading") return;
    const before = this.value;
    const content = this.content();
    // With nothing in the flow, the content is positioned against whatever frame it is given.
    if (content !== this.lastContent) this.resize(content > MIN_HEIGHT / 2 ? content : FIRST_HEIGHT);
    this.resize(this.scrollable());
    this.lastContent = this.content();
    if (this.value !== before) this.resized(this.value);
  }

  /**
   * Takes the step back if the content only moved along with the frame, as `100vh` plus padding does.
   * @param {number} height
   */
  resize(height) {
    const before = this.value;
    if (Math.ceil(height) === before) return false;
    const overhang = [this.content() - before, this.scrollable() - before];
    this.setFrame(height);
    const echo = overhang[0] < 0 && this.content() - this.value === overhang[0];
    if (echo || (overhang[1] > 0 && this.scrollable() - this.value === overhang[1])) this.setFrame(before);
    return this.value !== before;
  }

  /** A picture is of the full height, even where the app reported less, but not where it reported none. */
  showEverything() {
    if (!this.held && this.resize(this.scrollable())) this.resized(this.value);
  }
}
