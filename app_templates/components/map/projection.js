// Web Mercator, in which raster tiles are cut. A point is a share of the world's width and height.
import { toNumber } from "../../shared/js/data/values.js";

/** @typedef {{x: number, y: number}} Point */

export const TILE = 256;
export const MAX_ZOOM = 19;
const CLOSEST_FIT = 16;
const PIN_ROOM = 56;

/**
 * @param {any} latitude
 * @param {any} longitude
 * @returns {Point | null}
 */
export function project(latitude, longitude) {
  const [lat, lng] = [toNumber(latitude), toNumber(longitude)];
  if (lat === null || lng === null || Math.abs(lat) > 90) return null;
  const angle = (Math.max(-85, Math.min(85, lat)) * Math.PI) / 180;
  return { x: lng / 360 + 0.5, y: 0.5 - Math.asinh(Math.tan(angle)) / (2 * Math.PI) };
}

/**
 * The shorter way round the world, since places may lie on both sides of the date line.
 * @param {number} distance
 */
export function wrapped(distance) {
  return distance - Math.round(distance);
}

/**
 * The centre and the closest zoom that show all the points.
 * @param {Point[]} points
 * @param {number} width
 * @param {number} height
 */
export function fit(points, width, height) {
  const xs = points.map(({ x }) => x - Math.floor(x)).sort((a, b) => a - b);
  const ys = points.map(({ y }) => y).sort((a, b) => a - b);
  // The widest stretch with no point in it is what the map leaves out.
  const gaps = xs.map((x, at) => x - (at ? xs[at - 1] : xs[xs.length - 1] - 1));
  const first = gaps.indexOf(Math.max(...gaps));
  const [across, down] = [Math.max(0, 1 - gaps[first]), ys[ys.length - 1] - ys[0]];
  const scale = Math.min(Math.max(1, width - PIN_ROOM) / across, Math.max(1, height - PIN_ROOM) / down);
  const zoom = Math.max(0, Math.min(CLOSEST_FIT, Math.floor(Math.log2(scale / TILE))));
  return { x: xs[first] + across / 2, y: ys[0] + down / 2, zoom };
}
