// Tells that something whose box overlaps a text has no part in how that text looks, which spares a picture.

import { common, grown, hasRoom, holds } from "./areas.js";

const PROBE_STEP = 4;
const MAX_PROBES = 400;

/**
 * @param {PaintedBox | undefined} box
 * @param {PaintedBox} ancestor
 * @returns {boolean}
 */
export function descendsFrom(box, ancestor) {
  if (!box) return false;
  return (
    (box.element === ancestor.element && box.part === ancestor.part) || descendsFrom(box.parent, ancestor)
  );
}

/**
 * Whether an opaque box lies on top of a little of a text, which leaves the rest as it is.
 * @param {PaintedBox} lid
 * @param {PaintedBox} box
 * @param {Area} rect
 */
function hidesOnlyAPart(lid, box, rect) {
  const above = !descendsFrom(box, lid) && (!box.lift || descendsFrom(lid.parent, box.lift));
  const opaque =
    lid.fill[3] === 1 && lid.totalOpacity === 1 && !lid.altered && lid.style.boxShadow === "none";
  const [hidden, whole] = [common(lid.rect, rect), rect].map((one) =>
    hasRoom(one) ? (one.right - one.left) * (one.bottom - one.top) : 0,
  );
  return above && opaque && hidden < whole / 2;
}

/**
 * A sticky bar, which the text can be scrolled clear of, or something under an opaque fill that is behind the text.
 * @param {PaintedBox} other
 * @param {PaintedBox} box
 * @param {Area} rect
 */
export function isOutOfTheWay(other, box, rect) {
  if (other.sticky && !descendsFrom(box, other.sticky) && !box.sticky) return true;
  if (other.lift && hidesOnlyAPart(other.lift, box, rect) && holds(other.lift.rect, other.rect)) return true;
  /** @type {PaintedBox | undefined} */
  let cover = box;
  while (cover && !(cover.fill[3] === 1 && cover.totalOpacity === 1)) cover = cover.parent;
  if (!cover?.lift || other.altered || !holds(cover.rect, rect)) return false;
  const below = !other.lift || descendsFrom(cover.lift.parent, other.lift);
  return below && !descendsFrom(other, cover.lift);
}

/**
 * Whether a drawn shape, such as a ring, leaves a place inside its bounds bare.
 * @param {PaintedBox} shape
 * @param {Area} rect
 */
export function missesShape({ element, style, altered }, rect) {
  const drawn = /** @type {SVGGeometryElement} */ (element);
  const probes = ((rect.right - rect.left) * (rect.bottom - rect.top)) / PROBE_STEP ** 2;
  const toShape =
    "isPointInFill" in element && !altered && probes < MAX_PROBES && drawn.getScreenCTM()?.inverse();
  if (!toShape) return false;
  const [filled, stroked] = [style.fill !== "none", style.stroke !== "none"];
  for (let y = rect.top; y < rect.bottom + PROBE_STEP; y += PROBE_STEP) {
    for (let x = rect.left; x < rect.right + PROBE_STEP; x += PROBE_STEP) {
      const point = new DOMPoint(Math.min(x, rect.right), Math.min(y, rect.bottom)).matrixTransform(toShape);
      if ((filled && drawn.isPointInFill(point)) || (stroked && drawn.isPointInStroke(point))) return false;
    }
  }
  return true;
}

/**
 * Whether a background is only small pictures, such as a select's arrow, that are all away from a place.
 * @param {PaintedBox} box
 * @param {Area} rect
 */
export function missesPattern({ style, rect: box, part, scale }, rect) {
  const simple =
    !part && scale === 1 && style.backdropFilter === "none" && !style.boxShadow.includes("inset");
  if (!simple || !/^(no-repeat(, )?)+$/.test(style.backgroundRepeat)) return false;
  const places = style.backgroundPositionX.split(", ");
  return style.backgroundSize.split(", ").every((size, layer) => {
    const width = Number(/^([\d.]+)px/.exec(size)?.[1]);
    const place = places[layer % places.length].replace(/^right (.*)/, "100% - $1").replace(/([+-]) /, "$1");
    const [share, offset] = [/(-?[\d.]+)%/, /(-?[\d.]+)px/].map((unit) => Number(unit.exec(place)?.[1] ?? 0));
    const left = box.left + ((box.right - box.left - width) * share) / 100 + offset;
    const reach = grown(
      { left, top: box.top, right: left + width, bottom: box.bottom },
      Number.parseFloat(style.borderLeftWidth),
    );
    return !Number.isNaN(width) && !hasRoom(common(reach, rect));
  });
}
