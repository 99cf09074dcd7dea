// Gives back the memory of replaced frames once the designer pauses, and now and then if they do not.

const PAUSE_MS = 2000;
const MOST_FRAMES = 120;
let timer = 0;
let frames = 0;

function collect() {
  frames = 0;
  // A check is over soon, and a pause in it would only slow it.
  if (document.documentElement.dataset.mode === "stack") return;
  window.mcpDesignerCollect?.({ type: "major", execution: "async", flavor: "last-resort" });
}

export function noteFrameGone() {
  clearTimeout(timer);
  frames += 1;
  timer = setTimeout(collect, frames < MOST_FRAMES ? PAUSE_MS : 0);
}
