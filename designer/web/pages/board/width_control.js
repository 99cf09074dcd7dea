// The single pane's drag handle, number box and width shortcuts.

import { tellPython } from "./bridge.js";
import { byId, element } from "./element.js";

export class WidthControl {
  box = element("input", "");
  stops = element("span", "stops");
  handle = element("div", "handle");
  dragging = false;

  /**
   * @param {import("./pane_view.js").PaneView} pane
   * @param {Look} look
   * @param {() => number} scale
   */
  constructor(pane, look, scale) {
    this.pane = pane;
    this.range = look.widthRange;
    const [min, max] = this.range.map(String);
    Object.assign(this.box, { type: "number", min, max, ariaLabel: "Width in pixels" });
    this.box.addEventListener("change", () => this.choose(this.box.valueAsNumber || pane.spec.width));
    // Otherwise the next key, meant for a state, would be typed into the box.
    this.box.addEventListener("keydown", (event) => event.key === "Enter" && this.box.blur());
    for (const width of look.widths) {
      const stop = element("button", "", String(width));
      stop.addEventListener("click", () => this.choose(width));
      this.stops.append(stop);
    }
    const controls = [element("label", "width-box", this.box, "px"), this.stops];
    // Hosts are compared at one width, so its control stands above them all.
    if (look.mode === "hosts") {
      byId("shared-width").replaceChildren(...controls);
      return;
    }
    pane.header.prepend(...controls);

    const slider = { role: "slider", ariaLabel: "Pane width", ariaValueMin: min, ariaValueMax: max };
    Object.assign(this.handle, slider, { tabIndex: 0, title: "Drag, or use the arrow keys" });
    this.handle.addEventListener("pointerdown", (event) => this.drag(event, scale()));
    this.handle.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      this.choose(pane.spec.width + direction * (event.shiftKey ? 10 : 1));
    });
    pane.frameBox.append(this.handle);
  }

  /**
   * @param {PointerEvent} press
   * @param {number} scale
   */
  drag(press, scale) {
    const start = this.pane.spec.width;
    this.dragging = true;
    this.handle.setPointerCapture(press.pointerId);
    this.handle.onpointermove = (move) => this.choose(start + (move.clientX - press.clientX) / scale);
    this.handle.onlostpointercapture = () => {
      this.handle.onpointermove = null;
      this.dragging = false;
      dispatchEvent(new Event("resize"));
    };
  }

  /** @param {number} wanted */
  choose(wanted) {
    const width = Math.min(Math.max(Math.round(wanted), this.range[0]), this.range[1]);
    this.show(width);
    tellPython("width", { width });
  }

  /** @param {number} width */
  show(width) {
    this.box.value = this.handle.ariaValueNow = String(width);
    for (const stop of this.stops.children) stop.ariaPressed = String(stop.textContent === String(width));
  }
}
