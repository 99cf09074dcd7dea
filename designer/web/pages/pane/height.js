// A frame's height: what the app reports, else what its content needs, and never an endless climb.

const FIRST_HEIGHT = 360;
const MIN_HEIGHT = 48;
const MAX_HEIGHT = 20000;
// How often the same step is taken in a row, when the content does not change with it and when it does.
const IDLE_REPEATS = 2;
const GROWING_REPEATS = 30;

export class FrameHeight {
  value = 0;
  reported = false;
  lastContent = -1;
  streak = { step: 0, count: 0, content: 0 };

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
    this.value = Math.min(Math.max(Math.ceil(height), MIN_HEIGHT), MAX_HEIGHT);
    this.element.style.height = `${this.value}px`;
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
  }

  /** @param {number} height */
  request(height) {
    this.reported = true;
    const content = this.content();
    const step = Math.ceil(height) - this.value;
    const count = step === this.streak.step ? this.streak.count + 1 : 1;
    const allowed = content === this.streak.content ? IDLE_REPEATS : GROWING_REPEATS;
    this.streak = { step, count, content };
    if (count <= allowed && this.resize(height)) this.resized(this.value);
  }

  measure() {
    if (this.reported || this.element.contentDocument?.readyState === "loading") return;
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

  /** A picture is of the full height, even where the app reported less. */
  showEverything() {
    if (this.resize(this.scrollable())) this.resized(this.value);
  }
}
