// All panes share one thread. So when they load, the one that the designer is looking at goes first,
// then the others in sight, and then the rest.

import { nextFrame } from "../pane/look.js";
import { afterPendingMessages } from "../pane/own_time.js";

/** @import {PaneView} from "./pane_view.js" */

// The longest that panes wait for those ahead of them, which may be waiting for a timer or a server.
const TURN_MS = 250;

/** The commands of each pane that waits, from its `load` on. @type {Map<PaneView, PaneCommand[]>} */
const waiting = new Map();
/** The panes whose turn it is, each with its load. @type {Map<PaneView, number>} */
const loading = new Map();
let leads = false;
let timer = 0;

/** @param {PaneView} view */
function isInSight(view) {
  const { top, right, bottom, left } = view.root.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/** @param {PaneView} view */
export function stopWaiting(view) {
  for (const command of waiting.get(view) ?? []) pass(view, command);
  waiting.delete(view);
}

function nextTurn() {
  clearTimeout(timer);
  loading.clear();
  const inSight = [...waiting.keys()].filter(isInSight).sort((one, other) => other.pointedAt - one.pointedAt);
  // As the window opens, none is in sight yet.
  const next = (inSight.length ? inSight : [...waiting.keys()]).slice(0, leads ? 1 : undefined);
  leads = false;
  next.forEach(stopWaiting);
  timer = waiting.size && setTimeout(nextTurn, loading.size ? TURN_MS : 0);
}

async function nextTurnOncePainted() {
  const turn = timer;
  await afterPendingMessages();
  await nextFrame();
  await afterPendingMessages();
  if (turn === timer) nextTurn();
}

/**
 * @param {PaneView} view
 * @param {PaneCommand} command
 * @returns {boolean} Whether it ends a load of this turn.
 */
function pass(view, command) {
  view.send(command);
  if (command.type === "load") loading.set(view, command.mount);
  const ends = command.type === "drawn" || command.type === "retire";
  return ends && loading.get(view) === command.mount && loading.delete(view);
}

/**
 * @param {PaneView} view
 * @param {PaneCommand} command
 */
export function sendInTurn(view, command) {
  if (command.type === "load" && !waiting.has(view)) {
    waiting.set(view, []);
    // Once the rest of this batch has come.
    if (!leads) queueMicrotask(nextTurn);
    leads = true;
  }
  const held = waiting.get(view);
  if (held) held.push(command);
  else if (pass(view, command) && !loading.size && waiting.size) nextTurnOncePainted();
}
