import { h } from "../../shared/js/core/dom.js";
import { iconButton } from "../../shared/js/core/icons.js";
import { t } from "../../shared/js/core/words.js";
import { toList } from "../../shared/js/data/values.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { isTrue, show } from "../../shared/js/layout/evaluate.js";
import { safeSource, whileBusy, withText } from "../../shared/js/layout/parts.js";
import { effect, onCleanup, signal, watch } from "../../shared/js/layout/reactive.js";
import { placeChildren } from "../../shared/js/page/render.js";
import { fit, MAX_ZOOM, project, TILE, wrapped } from "./projection.js";
import { tileLayer } from "./tiles.js";

/** @import {Props} from "../../shared/js/layout/draw.js" */
/** @typedef {{x: number, y: number, zoom: number}} View */

const MAX_PLACES = 500;
const KEY_STEP = 60;

/**
 * Moves the map by dragging and by the arrow keys.
 * @param {HTMLElement} area
 * @param {(across: number, down: number) => void} pan
 */
function movable(area, pan) {
  /** @type {PointerEvent | null} */
  let last = null;
  area.onpointerdown = (event) => {
    if (event.button || /** @type {Element} */ (event.target).closest("button")) return;
    area.setPointerCapture(event.pointerId);
    last = event;
  };
  area.onpointermove = (event) => {
    if (!last) return;
    pan(last.clientX - event.clientX, last.clientY - event.clientY);
    last = event;
  };
  area.onpointerup = area.onpointercancel = () => (last = null);
  area.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    pan(step[0] * KEY_STEP, step[1] * KEY_STEP);
  };
}

/**
 * A place's pin and its line in the list.
 * @param {Props} props
 * @param {any} row
 * @param {number} index
 * @param {[HTMLElement, HTMLElement]} buttons
 */
function fill(props, row, index, [pin, line]) {
  const name = () => show(props.title ? props.title({ row }) : (row?.name ?? row?.title ?? row?.label));
  const picture = "picture" in props && h("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer" });
  if (picture) {
    picture.onload = () => (picture.className = "loaded");
    bindAttribute(picture, "src", () => safeSource(props.picture({ row })));
  }
  const detail = "detail" in props && withText(h("span", { class: "muted" }), () => props.detail({ row }));
  bindAttribute(pin, "aria-label", () => `${index + 1}. ${name()}`);
  bindAttribute(pin, "title", name);
  pin.replaceChildren(h("span", { class: "map-number" }, index + 1));
  line.replaceChildren(
    ...[
      picture && h("span", { class: "map-picture" }, picture),
      h("span", { class: "map-words" }, withText(h("b"), name), detail),
      h("span", { class: "map-number", "aria-hidden": true }, index + 1),
    ].filter((part) => part !== false),
  );
}

define("map", (props) => {
  const [size, failed, pressed] = [signal([0, 0]), signal(false), signal(-1)];
  const [rows, moved] = [signal(/** @type {any[]} */ ([])), signal(/** @type {View | null} */ (null))];
  const points = signal(/** @type {ReturnType<typeof project>[]} */ ([]));
  /** @type {View} */
  let view = { x: 0, y: 0, zoom: 0 };
  const layer = tileLayer(failed.set);
  /** @type {(path: string, label: string, step: number) => HTMLElement} */
  const zoomer = (path, label, step) => {
    const change = () => moved.set({ ...view, zoom: Math.max(0, Math.min(MAX_ZOOM, view.zoom + step)) });
    return Object.assign(iconButton(path, label, "", change), { type: "button" });
  };
  const [pins, list, more] = [h("div"), h("div", { class: "map-list" }), h("p", { class: "muted" })];
  const area = h(
    "div",
    { class: "map-area", role: "group", tabindex: 0 },
    layer.element,
    pins,
    h(
      "div",
      { class: "map-zoom" },
      zoomer("M8 3.5v9M3.5 8h9", t("Zoom in"), 1),
      zoomer("M3.5 8h9", t("Zoom out"), -1),
    ),
    withText(h("p", { class: "map-credit" }), () => props.attribution ?? ""),
  );
  bindAttribute(area, "aria-label", () => show(props.label ?? t("Map")));
  movable(area, (across, down) => {
    const world = TILE * 2 ** view.zoom;
    moved.set({ ...view, x: view.x + across / world, y: Math.max(0, Math.min(1, view.y + down / world)) });
  });
  const observer = new ResizeObserver(
    () => area.clientWidth && size.set([area.clientWidth, area.clientHeight]),
  );
  observer.observe(area);
  onCleanup(() => observer.disconnect());

  /** @param {number} index */
  const reveal = (index) => {
    const [point, world] = [points.get()[index], TILE * 2 ** view.zoom];
    const [width, height] = size.get();
    if (!point) return;
    const [across, down] = [Math.abs(wrapped(point.x - view.x)), Math.abs(point.y - view.y)];
    if (across * world > width / 2 - 16 || down * world > height / 2 - 16) moved.set({ ...view, ...point });
  };
  /** @type {[HTMLElement, HTMLElement][]} */
  const buttons = [];
  /** @type {(index: number, kind: string) => HTMLElement} */
  const placeButton = (index, kind) => {
    const button = h("button", { type: "button", class: kind, onfocus: () => reveal(index) });
    button.onclick = () => {
      pressed.set(index);
      whileBusy(button, () => props.on_click?.({ row: rows.get()[index] }));
    };
    return button;
  };
  effect(() => {
    const all = toList(props.rows);
    const shown = all.slice(0, MAX_PLACES);
    rows.set(shown);
    points.set(
      shown.map((row) =>
        project(
          props.lat ? props.lat({ row }) : (row?.lat ?? row?.latitude),
          props.lng ? props.lng({ row }) : (row?.lng ?? row?.lon ?? row?.longitude),
        ),
      ),
    );
    more.hidden = all.length === shown.length;
    more.textContent = more.hidden ? "" : t(`${all.length - shown.length} not shown`);
    shown.forEach((row, index) => {
      buttons[index] ??= [placeButton(index, "map-pin"), placeButton(index, "map-place")];
      fill(props, row, index, buttons[index]);
      const isSelected = () => (props.selected ? isTrue(props.selected({ row })) : pressed.get() === index);
      for (const button of buttons[index]) bindAttribute(button, "aria-pressed", () => `${isSelected()}`);
    });
    for (const [at, parent] of [pins, list].entries())
      placeChildren(
        parent,
        shown.map((_, index) => buttons[index][at]),
      );
  });
  // Other places, or other tiles, start afresh.
  watch(
    () => JSON.stringify([points.get(), props.tiles]),
    () => {
      moved.set(null);
      pressed.set(-1);
      failed.set(false);
    },
  );
  effect(() => {
    const [address, located] = [safeSource(props.tiles), points.get().filter((point) => point !== null)];
    const [width, height] = size.get();
    area.hidden = !address || !located.length || failed.get();
    if (!address || area.hidden || !width) return;
    const fitted = fit(located, width, height);
    view = moved.get() ?? { ...fitted, zoom: Math.round(props.zoom ?? fitted.zoom) };
    layer.draw(address, view, width, height);
    const world = TILE * 2 ** view.zoom;
    points.get().forEach((point, index) => {
      const [pin] = buttons[index];
      pin.hidden = !point;
      if (point)
        pin.style.translate = `${wrapped(point.x - view.x) * world}px ${(point.y - view.y) * world}px`;
    });
  });
  return h("div", {}, area, list, more);
});
