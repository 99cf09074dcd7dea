// Keeps an app's own time: each timer is due its delay after the one that set it, however late that ran.
// Only the headless browser adds this, to the app's own world. own_time.js asks it from outside.

if (window !== top && parent !== top) {
  const FRAME_MS = 16;
  const SHORTEST_MS = 4;
  const [startTimeout, startInterval, stop, startFrame, stopFrame] = [
    setTimeout,
    setInterval,
    clearTimeout,
    requestAnimationFrame,
    cancelAnimationFrame,
  ].map((native) => /** @type {Function} */ (native).bind(window));
  const [wallTime, Reply] = [performance.now.bind(performance), CustomEvent];

  /** @type {Map<number, { due: number, wallDue: number, delay: number, held: boolean, run: () => void }>} */
  const timers = new Map();
  /** @type {Map<number, number>} */
  const frames = new Map();
  let [now, holding, effects] = [0, false, 0];

  /**
   * @param {Function} start
   * @param {boolean} repeats
   */
  const tracked =
    (start, repeats) =>
    (/** @type {unknown} */ handler, /** @type {unknown} */ wait, /** @type {unknown[]} */ ...given) => {
      if (typeof handler !== "function") return start(handler, wait, ...given);
      const delay = Math.max(Number(wait) || 0, SHORTEST_MS);
      const run = () => {
        now = timer.due;
        if (repeats) Object.assign(timer, { due: now + delay, wallDue: wallTime() + delay });
        else window.clearTimeout(id);
        handler.apply(window, given);
      };
      const timer = { due: now + delay, wallDue: wallTime() + delay, delay, held: holding, run };
      const id = start(() => timer.held || run(), wait);
      timers.set(id, timer);
      // What it will do much later cannot be waited for.
      if (delay >= 1000) effects += 1;
      return id;
    };
  const forget = (/** @type {number} */ id) => {
    timers.delete(Number(id));
    stop(id);
  };
  Object.assign(window, {
    setTimeout: tracked(startTimeout, false),
    setInterval: tracked(startInterval, true),
    clearTimeout: forget,
    clearInterval: forget,
    requestAnimationFrame(/** @type {FrameRequestCallback} */ callback) {
      const due = now + FRAME_MS;
      const id = startFrame((/** @type {number} */ time) => {
        frames.delete(id);
        if (!holding) now = due;
        callback(time);
      });
      frames.set(id, due);
      return id;
    },
    cancelAnimationFrame(/** @type {number} */ id) {
      frames.delete(id);
      stopFrame(id);
    },
  });

  // These leave no trace in the page, but a control that uses them is not dead.
  for (const [owner, name] of /** @type {[any, string][]} */ ([
    [window.Clipboard?.prototype, "writeText"],
    [window.Clipboard?.prototype, "write"],
    [HTMLMediaElement.prototype, "play"],
    [window.AudioScheduledSourceNode?.prototype, "start"],
    [window.SpeechSynthesis?.prototype, "speak"],
    [window.Worker?.prototype, "postMessage"],
    [HTMLInputElement.prototype, "showPicker"],
    [Element.prototype, "requestFullscreen"],
    [Element.prototype, "scrollIntoView"],
    [Element.prototype, "animate"],
  ])) {
    if (!owner?.[name]) continue;
    owner[name] = new Proxy(owner[name], {
      apply(target, self, given) {
        effects += 1;
        return Reflect.apply(target, self, given);
      },
    });
  }

  const earliest = () =>
    [...timers.values()].filter(({ held }) => held === holding).sort((a, b) => a.due - b.due)[0];

  /** @type {Record<string, () => void>} */
  const commands = {
    restart() {
      for (const timer of timers.values())
        timer.due = timer.held ? Math.max(timer.due - now, 0) : Math.max(timer.wallDue - wallTime(), 0);
      for (const id of frames.keys()) frames.set(id, 0);
      now = 0;
    },
    hold() {
      commands.restart();
      holding = true;
      for (const timer of timers.values()) timer.held = true;
    },
    release() {
      holding = false;
    },
    next: () => earliest()?.run(),
  };
  addEventListener("designer-time", (event) => {
    commands[/** @type {CustomEvent} */ (event).detail]?.();
    const state = { now, effects, timer: earliest()?.due, frame: frames.values().next().value };
    dispatchEvent(new Reply("designer-time-told", { detail: JSON.stringify(state) }));
  });
}
