// The page between the board and the app. It relays messages and swaps frames.

import { AppFrame, holdNavigation } from "./app_frame.js";
import { typeAndSend } from "./chat_input.js";
import { answerQuestion, defineProbe } from "./probes.js";
import { simulateVision } from "./vision.js";

/** @type {Map<number, AppFrame>} */
const appFrames = new Map();
/** @type {AppFrame | undefined} */
let shownFrame;
/** @type {MessagePort | undefined} */
let boardPort;
/** @type {Backdrop} */
let backdrop = { scheme: "dark", canvas: "", pageVariables: {} };

/** @type {Reporter} */
function tellBoard(type, details) {
  boardPort?.postMessage({ type, ...details });
}

export function startProxy() {
  holdNavigation(window, () => {});
  window.adoptAppWindow = (view) => frameOf(view)?.adopt(view);
  window.defineProbe = defineProbe;
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) tellBoard("escape");
  });
  addEventListener("message", (event) => {
    // The port arrives before any app exists, and no app can see or forge what passes through it.
    if (event.source === parent && !boardPort) {
      boardPort = event.ports[0];
      boardPort.onmessage = ({ data }) => obey(data);
    } else if (event.data?.standIn && event.ports.length) {
      frameOf(event.source)?.fetches.open(event.data.standIn, event.ports[0]);
    } else {
      frameOf(event.source)?.relay(event.data);
    }
  });
}

/** @param {unknown} view */
function frameOf(view) {
  return [...appFrames.values()].find((frame) => frame.element.contentWindow === view);
}

/** @param {PaneCommand} command */
function obey(command) {
  if (command.type === "backdrop") {
    backdrop = command;
    document.documentElement.style.background = command.canvas;
    for (const frame of appFrames.values()) frame.setBackdrop(backdrop);
  } else if (command.type === "vision") {
    simulateVision(command.matrix);
  } else if (command.type === "freeze") {
    shownFrame?.freeze().then((frozen) => tellBoard("frozen", frozen));
  } else if (command.type === "ask") {
    answerQuestion(command, shownFrame, tellBoard);
  } else if (command.type === "load") {
    loadFrame(command.mount, command);
  } else {
    const frame = appFrames.get(command.mount);
    if (frame) obeyFor(frame, command);
  }
}

/**
 * @param {AppFrame} frame
 * @param {MountCommand} command
 */
function obeyFor(frame, command) {
  switch (command.type) {
    case "post":
      return frame.post(messageOf(command));
    case "patch":
      return frame.patch(command);
    case "height":
      return frame.height.request(command.height);
    case "room":
      return frame.setRoom(command.room);
    case "type":
      return typeAndSend(/** @type {Document} */ (frame.element.contentDocument), command.text);
    case "fetched":
      frame.quiet.noteActivity();
      return frame.fetches.pass(command.id, command.part);
    case "await-quiet": {
      const replaced = command.toSwap && frame !== shownFrame ? shownFrame : undefined;
      return frame.reportWhenQuiet(command.wait, command.quiet, replaced);
    }
    case "reveal":
      frame.reveal(shownFrame, command.keepPlace);
      shownFrame = frame;
      return tellSize(frame);
    case "retire":
      return frame.retire(command.awaited, () => appFrames.delete(command.mount));
  }
}

/** @param {{ json: string, envelope?: string, mark?: string }} post */
function messageOf({ json, envelope, mark }) {
  if (!envelope) return JSON.parse(json);
  // A reviver is not called for what it returns.
  return JSON.parse(envelope, (_key, value) =>
    value === `${mark} data` ? JSON.parse(json) : value === `${mark} text` ? json : value,
  );
}

/** @param {AppFrame} frame */
function tellSize(frame) {
  if (frame === shownFrame) tellBoard("height", { height: frame.shownHeight, room: frame.room });
}

/**
 * @param {number} mount
 * @param {Loading} loading
 */
function loadFrame(mount, loading) {
  const frame = new AppFrame(
    (type, details) => tellBoard(type, { mount, ...details }),
    () => tellSize(frame),
  );
  appFrames.set(mount, frame);
  frame.setBackdrop(backdrop);
  frame.setRoom(loading.room);
  frame.load(loading);
}
