// Tells when an app has held still: by the wall's time, and by its own, which is slower on a busy machine.

import { ownTime, pause } from "./own_time.js";

// An app that never holds still, such as a clock, is looked at after this long all the same.
const MAX_WAIT_MS = 1200;
const MAX_FRAMES_MS = 480;
// By the wall's time, for an app whose timers are endless and slow.
const GIVE_UP_MS = 15000;

export class Quiet {
  wall = 0;
  own = 0;
  waits = 0;
  // Set once a probe has taken the app's timers over.
  driven = false;

  /** @param {HTMLIFrameElement} element */
  constructor(element) {
    this.element = element;
  }

  noteActivity() {
    this.wall = performance.now();
    if (this.waits) this.own = ownTime(this.element.contentWindow)?.now ?? 0;
  }

  /** @param {number} quiet */
  async after(quiet) {
    if (this.driven) return;
    const start = performance.now();
    ownTime(this.element.contentWindow, "restart");
    this.own = 0;
    this.waits += 1;
    while (!this.driven && performance.now() < start + GIVE_UP_MS) {
      const left = Math.min(Math.max(start, this.wall), start + MAX_WAIT_MS) + quiet - performance.now();
      if (left <= 0 && !this.isBehind(quiet)) break;
      await pause(Math.max(left, 10));
    }
    this.waits -= 1;
  }

  /**
   * Whether something is still to run that a quick machine would have run by now.
   * @param {number} quiet
   */
  isBehind(quiet) {
    const { timer = Infinity, frame = Infinity } = ownTime(this.element.contentWindow) ?? {};
    const until = Math.min(this.own, MAX_WAIT_MS) + quiet;
    // A frame that loads unseen gets no animation frames.
    return timer <= until || (this.element.className === "shown" && frame <= Math.min(until, MAX_FRAMES_MS));
  }
}
