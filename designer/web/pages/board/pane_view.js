// One pane on the board: its label, its notes and the frame that holds the proxy page.

import { tellPython } from "./bridge.js";
import { element } from "./element.js";

// Long enough for the app to hear that it is being torn down.
const REMOVAL_MS = 100;

/** @param {Note} note */
export function noteElement(note) {
  const made = element("p", `note ${note.level}`, note.text);
  made.title = note.text;
  return made;
}

export class PaneView {
  label = element("span", "width");
  badge = element("span", "badge");
  header = element("header", "", this.label, this.badge);
  notes = element("div", "notes");
  cover = element("div", "cover");
  window = element("div", "window");
  frameBox = element("div", "frame", this.window, this.cover);
  root = element("section", "pane", this.header, this.notes, this.frameBox);
  iframe = document.createElement("iframe");
  channel = new MessageChannel();
  height = 360;
  /** @type {((frozen: Frozen) => void) | undefined} */
  onFrozen;

  /** @param {PaneSpec} spec */
  constructor(spec) {
    this.spec = spec;
    this.iframe.setAttribute("sandbox", spec.sandbox);
    this.iframe.style.cssText = "border:0;width:100%;height:100%;display:block";
    this.iframe.src = spec.url;
    // Commands wait in the port until the proxy has it.
    const handOver = () => this.iframe.contentWindow?.postMessage("port", "*", [this.channel.port2]);
    this.iframe.addEventListener("load", handOver, { once: true });
    // Frames in a shadow root are not listed in `top.frames`, so one app cannot address another.
    this.window.attachShadow({ mode: "closed" }).append(this.iframe);
    this.channel.port1.onmessage = ({ data }) => this.hear(data);
    this.setHeight(this.height);
  }

  /** @param {{ type: string } & Frozen} event */
  hear(event) {
    if (event.type === "height") this.setHeight(event.height);
    else if (event.type === "frozen") this.onFrozen?.(event);
    else tellPython(event.type, { ...event, pane: this.spec.id });
  }

  /** @param {PaneCommand} command */
  send(command) {
    if (command.type === "backdrop") {
      // A frame's `prefers-color-scheme` follows the element that embeds it.
      this.iframe.style.colorScheme = command.scheme;
      this.frameBox.style.background = command.canvas;
    }
    this.channel.port1.postMessage(command);
  }

  /** @param {PaneSpec} spec */
  update(spec) {
    this.spec = spec;
    this.iframe.title = `${spec.title}, ${spec.width} px`;
    this.label.textContent = `${spec.width} px`;
    this.setWidth(spec.width);
  }

  /** @param {number} width */
  setWidth(width) {
    this.root.style.setProperty("--width", `${width}px`);
  }

  /** @param {number} height */
  setHeight(height) {
    this.height = height;
    this.root.style.setProperty("--height", `${height}px`);
  }

  /**
   * @param {Annotation} annotation
   * @param {Note[]} own The notes that the rest of its row does not share.
   */
  annotate({ notes, blank, stopped }, own) {
    const errors = notes.filter((note) => note.level === "error").length;
    this.badge.textContent = errors ? `${errors} error${errors > 1 ? "s" : ""}` : "";
    this.notes.replaceChildren(...own.map(noteElement));
    this.cover.replaceChildren();
    if (stopped) {
      const again = element("button", "", "Run again");
      again.addEventListener("click", () => tellPython("run-again"));
      this.cover.append(element("p", "", "Stopped"), again);
    } else if (blank && notes.length) {
      this.cover.append(element("p", "", notes[0].text));
    }
  }

  /** @returns {Promise<Frozen>} */
  freeze() {
    this.send({ type: "freeze" });
    return new Promise((resolve) => {
      this.onFrozen = resolve;
    });
  }

  remove() {
    this.root.hidden = true;
    setTimeout(() => {
      this.root.remove();
      this.channel.port1.close();
    }, REMOVAL_MS);
  }
}
