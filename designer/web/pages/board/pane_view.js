// One pane on the board: its label, its notes and the frame that holds the proxy page.

import { tellPython } from "./bridge.js";
import { Conversation } from "./conversation.js";
import { element } from "./element.js";
import { noteFrameGone, notePaneGone } from "./memory.js";

// Long enough for an app whose answer is not awaited to hear that it is being torn down.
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
  tag = element("span", "tag");
  enlarge = element("button", "enlarge", "Fullscreen");
  more = element("button", "more", "⋯");
  header = element("header", "", this.label, this.tag, this.badge, this.enlarge, this.more);
  notes = element("div", "notes");
  cover = element("div", "cover");
  window = element("div", "window");
  frameBox = element("div", "frame", this.window, this.cover);
  root = element("section", "pane", this.header, this.frameBox, this.notes);
  iframe = document.createElement("iframe");
  channel = new MessageChannel();
  height = 360;
  // When the pointer last came into it.
  pointedAt = 0;
  /** @type {((frozen: Frozen) => void) | undefined} */
  onFrozen;
  // The loads whose answer to the teardown is awaited.
  tearingDown = new Set();
  /** @type {(() => void) | undefined} */
  onTornDown;

  /** @param {PaneSpec} spec */
  constructor(spec) {
    this.spec = spec;
    this.conversation =
      spec.chat &&
      new Conversation(this.root, this.frameBox, spec.chat, () => tellPython("leave", { pane: spec.id }));
    this.enlarge.addEventListener("click", () => tellPython("enlarge", { pane: spec.id }));
    this.iframe.setAttribute("sandbox", spec.sandbox);
    this.iframe.allow = spec.allow;
    this.iframe.style.cssText = "border:0;width:100%;height:100%;display:block";
    this.iframe.src = spec.url;
    // Commands wait in the port until the proxy has it.
    const handOver = () => this.iframe.contentWindow?.postMessage("port", "*", [this.channel.port2]);
    this.iframe.addEventListener("load", handOver, { once: true });
    // Frames in a shadow root are not listed in `top.frames`, so one app cannot address another.
    this.window.attachShadow({ mode: "closed" }).append(this.iframe);
    this.channel.port1.onmessage = ({ data }) => this.hear(data);
    this.setHeight(this.height);
    this.more.title = this.more.ariaLabel = "Show alone, copy or save this pane";
    this.more.addEventListener("click", () => {
      const { left, bottom } = this.more.getBoundingClientRect();
      tellPython("pane-menu", { id: spec.id, x: left, y: bottom });
    });
    this.root.addEventListener("pointerenter", ({ timeStamp }) => {
      this.pointedAt = timeStamp;
    });
    this.label.addEventListener("dblclick", () => tellPython("show-alone", { id: spec.id }));
  }

  /** @param {{ type: string, room: Room, mount: number } & Frozen} event */
  hear(event) {
    if (event.type === "gone") noteFrameGone();
    if (event.type === "height") this.fit(event.height, event.room);
    else if (event.type === "escape") tellPython("escape");
    else if (event.type === "frozen") this.onFrozen?.(event);
    else tellPython(event.type, { ...event, pane: this.spec.id });
    if (event.type === "gone" && this.tearingDown.delete(event.mount) && !this.tearingDown.size)
      this.onTornDown?.();
  }

  /**
   * @param {number} height
   * @param {Room} room
   */
  fit(height, { tag, maxHeight, mode }) {
    this.setHeight(height);
    this.root.dataset.display = mode;
    const text = tag || (height === maxHeight ? `${height} px high` : "");
    if (this.tag.textContent === text) return;
    const made = element(tag ? "button" : "span", "", text);
    made.title = tag ? `${text}. Click to leave it` : "The host allows no more height, so the app scrolls";
    if (tag) made.addEventListener("click", () => tellPython("leave", { pane: this.spec.id }));
    this.tag.replaceChildren(made);
  }

  /** @param {PaneCommand} command */
  send(command) {
    if (command.type === "backdrop") {
      // A frame's `prefers-color-scheme` follows the element that embeds it.
      this.iframe.style.colorScheme = command.scheme;
      this.frameBox.style.background = command.canvas;
      this.root.style.setProperty("--canvas", command.canvas);
      this.root.style.colorScheme = command.scheme;
    }
    if (command.type === "retire" && command.awaited.length) this.tearingDown.add(command.mount);
    this.channel.port1.postMessage(command);
  }

  /** @param {PaneSpec} spec */
  update(spec) {
    this.spec = spec;
    this.iframe.title = `${spec.title}, ${spec.width} px`;
    this.label.textContent = spec.caption || `${spec.width} px`;
    this.label.title = `${spec.width} px`;
    this.frameBox.dataset.border = String(spec.border);
    this.enlarge.hidden = !spec.chat?.enlarges;
    if (spec.chat) this.conversation?.say(spec.chat);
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
    const level = notes.some((note) => note.level === "error") ? "error" : "warning";
    const counted = notes.filter((note) => note.level === level);
    this.badge.className = `badge ${level}`;
    this.badge.textContent = counted.length
      ? `${counted.length} ${level}${counted.length > 1 ? "s" : ""}`
      : "";
    this.badge.title = counted.map((note) => note.text).join("\n");
    this.notes.replaceChildren(...own.map(noteElement));
    this.cover.replaceChildren();
    const reason = notes.find((note) => !note.quiet);
    if (stopped) {
      const again = element("button", "", "Run again");
      again.addEventListener("click", () => tellPython("run-again"));
      this.cover.append(element("p", "", "Stopped"), again);
    } else if (blank && reason) {
      this.cover.append(element("p", "", reason.text));
    }
  }

  /** @returns {Promise<Frozen>} */
  freeze() {
    this.send({ type: "freeze" });
    return new Promise((resolve) => {
      this.onFrozen = resolve;
    });
  }

  async remove() {
    this.root.hidden = true;
    await new Promise((resolve) => {
      if (this.tearingDown.size) this.onTornDown = () => resolve(null);
      else setTimeout(resolve, REMOVAL_MS);
    });
    this.root.remove();
    this.channel.port1.close();
    notePaneGone();
  }
}
