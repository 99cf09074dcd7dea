// Asks timers.js about an app's own time, which passes no faster than the machine runs its timers.

/**
 * `timer` and `frame` are when the next of each is due. `effects` counts what leaves no trace in the page.
 * @typedef {{ now: number, effects: number, timer?: number, frame?: number }} OwnTime
 */

/**
 * `restart` counts from 0 again. `hold` does too, and then timers fire only on `next`.
 * After `release` new timers fire by themselves again. The window keeps no such time, and gives no answer.
 * @param {Window | null} view
 * @param {"read" | "restart" | "hold" | "next" | "release"} command
 * @returns {OwnTime | undefined}
 */
export function ownTime(view, command = "read") {
  let told;
  const hear = (/** @type {Event} */ event) => {
    told = JSON.parse(/** @type {CustomEvent} */ (event).detail);
  };
  view?.addEventListener("designer-time-told", hear);
  view?.dispatchEvent(new CustomEvent("designer-time", { detail: command }));
  view?.removeEventListener("designer-time-told", hear);
  return told;
}

/**
 * Resolves once the messages that were posted before it have been handled.
 * @returns {Promise<unknown>}
 */
export function afterPendingMessages() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
