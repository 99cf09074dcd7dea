// Pairs the runs of *, _ and ~~ in a line of text.
import { h } from "../core/dom.js";
import { EAST_ASIAN } from "./links.js";

/**
 * @typedef {{mark: string, size: number, left: number, opens: boolean, closes: boolean}} Run
 * @typedef {Node | string | Run} Piece
 */

/** Keeps a text full of unclosed marks quick to read, and the elements shallow. */
export const DEEPEST = 24;
const PUNCTUATION = /[\p{P}\p{S}]/u;

/**
 * Whether a run touches the words on its `inner` side.
 * @param {string} inner
 * @param {string} outer
 */
function touches(inner, outer) {
  const apart = /[\s\p{P}\p{S}]/u.test(outer) || EAST_ASIAN.test(inner + outer);
  return /\S/.test(inner) && (apart || !PUNCTUATION.test(inner));
}

/**
 * @param {string} marks
 * @param {string} before The character before them.
 * @param {string} after
 * @returns {Piece}
 */
export function markRun(marks, before, after) {
  const { 0: mark, length: size } = marks;
  // 2*3*4 is arithmetic, and 1~3 is a range.
  if (/\d\d/.test(before + after) || (mark === "~" ? size !== 2 : size > DEEPEST)) return marks;
  const [starts, ends] = [touches(after, before), touches(before, after)];
  const opens = starts && (mark !== "_" || !ends || PUNCTUATION.test(before));
  const closes = ends && (mark !== "_" || !starts || PUNCTUATION.test(after));
  return { mark, size, left: size, opens, closes };
}

/**
 * @param {Piece} piece
 * @returns {piece is Run}
 */
function isRun(piece) {
  return typeof piece === "object" && "mark" in piece;
}

/** @param {Piece} piece */
function unpaired(piece) {
  return isRun(piece) ? piece.mark.repeat(piece.left) : piece;
}

/**
 * CommonMark's rule of three keeps the inner marks of *a**b**c* from closing the outer ones.
 * @param {Run} opener
 * @param {Run} closer
 */
function canPair(opener, closer) {
  const ambiguous = opener.closes || closer.opens;
  const barred = ambiguous && (opener.size + closer.size) % 3 === 0 && closer.size % 3 > 0;
  return opener.left > 0 && opener.mark === closer.mark && !barred;
}

/** @param {Piece[]} pieces */
export function emphasize(pieces) {
  /** @type {Piece[]} */
  const done = [];
  /** @type {Run[]} */
  let openers = [];
  for (const piece of pieces) {
    while (isRun(piece) && piece.closes && piece.left) {
      const opener = openers.filter((run) => canPair(run, piece)).pop();
      if (!opener) break;
      const used = Math.min(2, opener.left, piece.left);
      const tag = piece.mark === "~" ? "del" : used > 1 ? "strong" : "em";
      done.push(h(tag, {}, done.splice(done.lastIndexOf(opener) + 1).map(unpaired)));
      opener.left -= used;
      piece.left -= used;
      openers.length = openers.indexOf(opener) + (opener.left ? 1 : 0);
    }
    if (isRun(piece) && piece.opens && piece.left) openers = [...openers.slice(-DEEPEST), piece];
    done.push(piece);
  }
  return done.map(unpaired);
}
