// Any CSS colour as the screen shows it.

const COLOURS =
  /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)|(?<![\w-])[a-z]{3,}(?![\w(-])/gi;
/** @type {Map<string, Rgba | undefined>} */
const knownColours = new Map();
/** @type {Map<string, Rgba[]>} */
const knownLists = new Map();
/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let swatch;

export const NO_COLOUR = [0, 0, 0, 0];

/** @param {string} text */
function paintOnce(text) {
  const legacy = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(text);
  if (legacy) return legacy.slice(1).map((part) => Number(part ?? 1));
  if (!CSS.supports("color", text) || /^(currentcolor|inherit|initial|unset|revert)$/i.test(text)) return;
  swatch ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  swatch.fillStyle = text;
  // A canvas keeps few digits of a translucent colour, so alpha is taken off first.
  const alpha = /(?:\/ |^rgba\(.*, )([\d.e-]+)\)$/.exec(String(swatch.fillStyle))?.[1];
  if (alpha?.startsWith("0") && String(swatch.fillStyle).startsWith("rgba"))
    return paintOnce(swatch.fillStyle);
  swatch.fillStyle = String(swatch.fillStyle).replace(/ \/ [^)]*/, "");
  swatch.fillRect(0, 0, 1, 1);
  return [...swatch.getImageData(0, 0, 1, 1).data.slice(0, 3), Number(alpha ?? 1)];
}

/**
 * @param {string} text
 * @returns {Rgba | undefined} Nothing for what is no colour, such as `none`.
 */
export function rgba(text) {
  if (!knownColours.has(text)) knownColours.set(text, paintOnce(text));
  return knownColours.get(text);
}

/** @param {string} value A border, a shadow, a gradient or a custom property. */
export function coloursIn(value) {
  let colours = knownLists.get(value);
  if (!colours) {
    const found = value.replace(/url\(".*?"\)/g, "").match(COLOURS) ?? [];
    colours = found.map(rgba).filter((colour) => colour !== undefined);
    knownLists.set(value, colours);
  }
  return colours;
}

/**
 * @param {Rgba} first
 * @param {Rgba} second
 */
export function sameColour(first, second) {
  return first.every((part, index) => Math.abs(part - second[index]) <= (index < 3 ? 1 : 0.01));
}

/**
 * @param {Rgba} colour
 * @param {number} opacity
 */
export function faded(colour, opacity) {
  return [...colour.slice(0, 3), colour[3] * opacity];
}

/**
 * @param {string} value A computed `box-shadow`.
 * @returns {{ colour: Rgba, inset: boolean, reach: number }[]}
 */
export function shadowsIn(value) {
  return [...value.matchAll(/(\w+\([^)]*\)) (\S+)px (\S+)px (\S+)px (\S+)px( inset)?/g)]
    .map(([, colour, x, y, blur, spread, inset]) => ({
      colour: rgba(colour) ?? NO_COLOUR,
      inset: !!inset,
      reach: Math.max(Math.abs(Number(x)), Math.abs(Number(y))) + Number(blur) + Number(spread),
    }))
    .filter((shadow) => shadow.colour[3] && shadow.reach > 0);
}
