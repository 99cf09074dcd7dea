// Gives back the memory of frames that are gone: once the designer pauses, and now and then if they do not.

const PAUSE_MS = 2000;
const MOST_FRAMES = 120;
const MOST_PANES = 8;
const MOST_FRAMES_IN_A_CHECK = 10;
const MOST_FRAMES_BETWEEN_FULL_COLLECTIONS = 100;
let timer = 0;
let frames = 0;
let panes = 0;

function collect() {
  frames = 0;
  panes = 0;
  window.mcpDesignerCollect?.({ type: "major", execution: "async", flavor: "last-resort" });
}

function isHeadless() {
  return document.documentElement.dataset.mode === "stack";
}

export function noteFrameGone() {
  frames += 1;
  if (isHeadless()) {
    // A full collection also throws away the probes' compiled code, so most are not full.
    if (frames >= MOST_FRAMES_BETWEEN_FULL_COLLECTIONS) collect();
    else if (frames % MOST_FRAMES_IN_A_CHECK === 0)
      window.mcpDesignerCollect?.({ type: "major", execution: "async" });
    return;
  }
  clearTimeout(timer);
  timer = setTimeout(collect, frames < MOST_FRAMES ? PAUSE_MS : 0);
}

/** A check never pauses, so it collects between apps. */
export function notePaneGone() {
  panes += 1;
  if (isHeadless() && panes >= MOST_PANES) collect();
  noteFrameGone();
}
