// Brings a page to where its animations end, before anything is measured.

import { finishAnimations, nextFrame } from "../pane/look.js";

// The end of one animation may start the next.
const MAX_CHAIN = 4;

/** @param {Document} page */
function arrival(page) {
  const late = [...page.images].filter((image) => !image.complete);
  for (const image of late) image.loading = "eager";
  return Promise.allSettled([page.fonts.ready, ...late.map((image) => image.decode())]);
}

defineProbe("settle", {
  async finish({ page, frame }) {
    await frame.firstRendering();
    await arrival(page);
    for (let link = 0; link < MAX_CHAIN; link += 1) {
      const moving = page.getAnimations().filter(({ playState }) => playState === "running");
      finishAnimations(page);
      if (
        !moving.some(
          (animation) => animation.playState === "finished" && !("transitionProperty" in animation),
        )
      )
        break;
      await nextFrame();
    }
    frame.measure();
    return page.getElementsByTagName("*").length;
  },

  /** Takes out of a picture what is a matter of chance. */
  async finishAnimations({ page, frame }) {
    await arrival(page);
    // Something that moves may have stretched the frame as it passed.
    finishAnimations(page, { holdEndless: true });
    frame.height.lastContent = -1;
    // Only one pane can hold the focus, and a caret blinks.
    /** @type {HTMLElement | null} */ (page.activeElement)?.blur?.();
  },
});
