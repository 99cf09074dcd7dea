// The page between the board and the app. It relays messages and swaps frames.

import { AppFrame, holdNavigation } from "./app_frame.js";
import { answerQuestion, defineProbe } from "./probes.js";

/** @type {Map<number, AppFrame>} */
const appFrames = new Map();
/** @type {AppFrame | undefined} */
let shownFrame;
/** @type {MessagePort | undefined} */
let boardPort;
let previewScheme = "dark";

/** @type {Reporter} */
function tellBoard(type, details) {
  boardPort?.postMessage({ type, ...details });
}

export function startProxy() {
  holdNavigation(window, () => {});
  window.adoptAppWindow = (view) => frameOf(view)?.adopt(view);
  window.defineProbe = defineProbe;
  addEventListener("message", (event) => {
    // The port arrives before any app exists, and no app can see or forge what passes through it.
    if (event.source === parent && !boardPort) {
      boardPort = event.ports[0];
      boardPort.onmessage = ({ data }) => obey(data);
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
    previewScheme = command.scheme;
    document.documentElement.style.background = command.canvas;
    for (const frame of appFrames.values()) frame.setScheme(previewScheme);
  } else if (command.type === "freeze") {
    shownFrame?.freeze().then((frozen) => tellBoard("frozen", frozen));
  } else if (command.type === "ask") {
    answerQuestion(command, shownFrame, tellBoard);
  } else if (command.type === "load") {
    loadFrame(command.mount, command.url, command.sandbox);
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
      return frame.post(command.json);
    case "restyle":
      return frame.restyle(command.edits);
    case "height":
      return frame.height.request(command.height);
    case "await-quiet":
      return frame.reportWhenQuiet(command.wait, command.quiet);
    case "reveal":
      frame.reveal(shownFrame, command.keepPlace);
      shownFrame = frame;
      return tellBoard("height", { height: frame.height.value });
    case "retire":
      return frame.retire(() => appFrames.delete(command.mount));
  }
}

/**
 * @param {number} mount
 * @param {string} url
 * @param {string} sandbox
 */
function loadFrame(mount, url, sandbox) {
  // What an app stored in one state must not show in the next.
  localStorage.clear();
  sessionStorage.clear();
  const frame = new AppFrame(
    (type, details) => tellBoard(type, { mount, ...details }),
    (height) => frame === shownFrame && tellBoard("height", { height }),
  );
  appFrames.set(mount, frame);
  frame.setScheme(previewScheme);
  frame.load(url, sandbox);
}
