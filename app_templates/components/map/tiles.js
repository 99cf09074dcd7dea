import { h } from "../../shared/js/core/dom.js";
import { placeChildren } from "../../shared/js/page/render.js";
import { TILE } from "./projection.js";

/**
 * A layer of raster tiles, which keeps those that stay in view.
 * @param {(failed: boolean) => void} onSettled Told that they failed only if none from this address has loaded.
 */
export function tileLayer(onSettled) {
  const element = h("div", { class: "map-tiles" });
  let shown = new Map();
  const working = new Set();
  /** @type {(address: string, source: string) => HTMLElement} */
  const tile = (address, source) => {
    const image = h("img", { alt: "", draggable: "false" });
    image.onload = image.onerror = (event) => {
      image.hidden = /** @type {Event} */ (event).type === "error";
      if (!image.hidden) working.add(address);
      if (image.parentNode && (!image.hidden || [...shown.values()].every((each) => each.hidden)))
        onSettled(!working.has(address));
    };
    image.setAttribute("src", source);
    return image;
  };
  /** @type {(address: string, view: {x: number, y: number, zoom: number}, width: number, height: number) => void} */
  const draw = (address, { x, y, zoom }, width, height) => {
    const count = 2 ** zoom;
    const [left, top] = [Math.round(x * count * TILE - width / 2), Math.round(y * count * TILE - height / 2)];
    const next = new Map();
    for (let row = Math.max(0, Math.floor(top / TILE)); row < count && row * TILE < top + height; row++)
      for (let column = Math.floor(left / TILE); column * TILE < left + width; column++) {
        /** @type {Record<string, any>} */
        const parts = { z: zoom, x: ((column % count) + count) % count, y: row, s: "a", r: "" };
        const key = [address, zoom, column, row].join();
        const image =
          shown.get(key) ??
          tile(
            address,
            address.replace(/{([zxysr])}/g, (_, name) => parts[name]),
          );
        image.style.translate = `${column * TILE - left}px ${row * TILE - top}px`;
        next.set(key, image);
      }
    shown = next;
    placeChildren(element, [...next.values()]);
  };
  return { element, draw };
}
