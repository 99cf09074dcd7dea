// What the pointer does in Design: select, move, and drag a handle.

import { scrollAround } from "../lib/scrolling.js";
import { addressOf, copiesOf, isWithin, nodeAt, parentOf } from "./nodes.js";

/** @import {Handle} from "./handles.js" */
/** @import {Point} from "./nodes.js" */
/** @import {Surface} from "./surface.js" */
/** @typedef {{move: (point: Point) => void, end: (event?: PointerEvent) => void}} Gesture With no event it is cancelled. */

// In pixels of the screen.
const DRAG_START = 4;
const HANDLE_REACH = 7;

/**
 * @param {Surface} surface
 * @param {Handle} handle
 * @param {Point} start
 * @returns {Gesture}
 */
function adjusting(surface, { key, axis, grab }, start) {
  const snap = grab();
  /** @type {string | number | undefined} */
  let value;
  /** @param {string} stage */
  const tell = (stage) => surface.subject.tell({ type: "adjust", stage, key, value, width: innerWidth });
  return {
    move(point) {
      const moved = point[axis] - start[axis];
      if (value === undefined && Math.abs(moved) < 2) return;
      const setting = snap(moved);
      Object.assign(surface, { pointer: point, reading: setting.label });
      if (setting.value === value) return;
      value = setting.value;
      tell("preview");
    },
    end: (event) => value !== undefined && tell(event ? "apply" : "cancel"),
  };
}

/**
 * @param {Surface} surface
 * @param {Element | undefined} element
 * @param {boolean} [adds]
 */
function select(surface, element, adds = false) {
  const address = element ? addressOf(element) : "";
  if (element) surface.copy = Math.max(copiesOf(surface.subject.page, address).indexOf(element), 0);
  surface.subject.tell({ type: "select", address, adds });
}

/**
 * The selected node that an element is in. The outermost does not count, since everything is in it.
 * @param {Surface} surface
 * @param {Element | undefined} element
 */
function isInSelection(surface, element) {
  const { selection } = surface.wanted;
  return !!element && selection.some((one) => one.includes(".") && isWithin(addressOf(element), one));
}

/**
 * A click selects the innermost node. A drag that starts in the selection moves all of that.
 * @param {Surface} surface
 * @param {PointerEvent} press
 * @returns {Gesture}
 */
function selecting(surface, press) {
  const element = nodeAt(surface.subject.page, press);
  const adds = press.shiftKey || press.ctrlKey || press.metaKey;
  const held = !adds && isInSelection(surface, element);
  const moved = held ? surface.wanted.selection : element && parentOf(element) ? [addressOf(element)] : [];
  if (!held) select(surface, element, adds);
  return {
    move(point) {
      const far = Math.hypot(point.x - press.x, point.y - press.y) * surface.wanted.scale > DRAG_START;
      if (!surface.dragged && far && moved.length && !adds) {
        surface.dragged = { label: surface.wanted.nodes[moved[0]]?.name, moved, barred: {}, onto: [] };
        surface.subject.tell({ type: "lift", moved });
      }
      surface.pointer = point;
    },
    end(event) {
      if (surface.dragged) {
        const { slot, reason } = (event && surface.target()) || {};
        surface.subject.tell({ type: "move", moved, slot, reason, copies: event?.altKey });
      } else if (held && event) select(surface, element);
    },
  };
}

/**
 * Returns what cancels the gesture that is under way, and says whether there was one.
 * @param {Surface} surface
 */
export function followPointer(surface) {
  const { shield } = surface.marks;
  /** @type {Gesture | undefined} */
  let gesture;
  /** @param {Point} point */
  const handleAt = ({ x, y }) =>
    surface.handles.find(({ at }) => Math.hypot(at.x - x, at.y - y) * surface.wanted.scale < HANDLE_REACH);
  /** @param {PointerEvent} [event] */
  const end = (event) => {
    const ended = gesture;
    gesture = undefined;
    if (!ended) return false;
    ended.end(event);
    Object.assign(surface, { dragged: undefined, pointer: null, reading: "" });
    surface.draw();
    return true;
  };
  shield.onpointerdown = (event) => {
    if (event.button) return;
    /** @type {HTMLElement | null} */ (document.querySelector(".typing"))?.blur();
    const handle = handleAt(event);
    gesture = handle ? adjusting(surface, handle, event) : selecting(surface, event);
    shield.setPointerCapture(event.pointerId);
  };
  shield.onpointermove = (event) => {
    const handle = !gesture && handleAt(event);
    if (!gesture) shield.style.cursor = !handle ? "" : handle.axis === "x" ? "ew-resize" : "ns-resize";
    surface.hovered = gesture || handle ? undefined : nodeAt(surface.subject.page, event);
    gesture?.move({ x: event.x, y: event.y });
    surface.draw();
  };
  shield.onpointerup = end;
  shield.onpointercancel = () => end();
  shield.onpointerleave = () => {
    surface.hovered = undefined;
    surface.draw();
  };
  shield.ondblclick = (event) =>
    !event.shiftKey && !handleAt(event) && surface.subject.tell({ type: "open" });
  shield.oncontextmenu = (event) => {
    event.preventDefault();
    const element = nodeAt(surface.subject.page, event);
    if (!isInSelection(surface, element)) select(surface, element);
    surface.subject.tell({ type: "menu" });
  };
  shield.addEventListener(
    "wheel",
    (event) => scrollAround(surface.subject.page.elementFromPoint(event.x, event.y), event),
    { passive: false },
  );
  return () => end();
}
