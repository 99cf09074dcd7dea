// Design: selecting, moving, sizing and typing in a layout. Python makes the edits.

import { followPointer } from "./canvas/pointer.js";
import { Surface } from "./canvas/surface.js";
import { typeOver } from "./canvas/typing.js";

/** @type {Surface | undefined} */
let surface;
let cancelGesture = () => false;

defineProbe("canvas", {
  /** Null keeps what was wanted before. Returns whether there was anything to keep. */
  show(subject, wanted) {
    if (!surface) {
      if (!wanted) return false;
      surface = new Surface(subject);
      cancelGesture = followPointer(surface);
    }
    surface.follow(subject);
    surface.show(wanted ?? surface.wanted);
    return true;
  },
  /** What is being dragged. A move that began in this pane may have ended already. */
  drag(_subject, { dragged, fromHere }) {
    if (!surface || (fromHere && !surface.dragged)) return;
    surface.dragged = dragged ?? undefined;
    if (!dragged) surface.pointer = null;
    surface.draw();
  },
  dragOver(_subject, point) {
    if (!surface || (!point && !surface.pointer)) return;
    surface.pointer = point;
    surface.draw();
  },
  drop({ tell }, point) {
    if (!surface) return;
    surface.pointer = point;
    const { slot, onto, reason } = surface.target() ?? {};
    if (point) tell({ type: "drop", slot, onto, reason });
    Object.assign(surface, { dragged: undefined, pointer: null });
    surface.draw();
  },
  cancel: () => cancelGesture(),
  type({ tell }, words) {
    const element = surface?.leadingCopy(words.address);
    if (!element) return false;
    typeOver(element, words, (text) => {
      tell({ type: "typed", text });
      surface?.draw();
    });
    surface?.draw();
    return true;
  },
});
