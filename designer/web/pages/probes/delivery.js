// Sends the data once more, to tell an app that missed it from one that ignores it.

import { visibleText } from "../pane/look.js";

/**
 * Whether the page shows something else afterwards.
 * @param {Subject} subject
 * @param {{ json: string, delay: number }} again
 */
async function resend({ page, frame }, { json, delay }) {
  const before = visibleText(page);
  frame.post(JSON.parse(json));
  for (let waited = 0; waited <= delay && visibleText(page) === before; waited += 25) {
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  return visibleText(page) !== before;
}

defineProbe("delivery", { resend });
