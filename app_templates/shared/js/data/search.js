// What a reader types into a search box, as tests of a record's text.

const LETTER = "[a-z\u0370-\u052f]";
const SHORT_NUMBER = /^\d\d?$/;

/**
 * Lower case and without accents, so that "muller" finds "Müller".
 * @param {string} text
 */
export function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/**
 * A pattern for the term at the start of a word or a number. Scripts without spaces match anywhere.
 * @param {string} term
 * @param {boolean} [whole] It must end with one too.
 */
function patternOf(term, whole) {
  const start = /^\d/.test(term) ? "(?<!\\d[.,]?)" : RegExp(`^${LETTER}`).test(term) ? `(?<!${LETTER})` : "";
  const end = /\d$/.test(term) ? "(?![.,]?\\d)" : RegExp(`${LETTER}$`).test(term) ? `(?!${LETTER})` : "";
  return start + term.replace(/[$(-+.?[-^{-}]/g, "\\$&").replace(/\s+/g, "[ _]+") + (whole ? end : "");
}

/**
 * A word and a number side by side in one value, in either order.
 * @param {string} word
 * @param {string} number A pattern.
 */
function pairOf(word, number) {
  return RegExp(`${patternOf(word)}${LETTER}*\\.? ${number}|${number}\\.? ${patternOf(word)}`);
}

/**
 * The records in which every word of the query starts a word, and every quoted phrase stands whole.
 * A short number is whole, and stays with its word where the records write them together, as in "Dec 2".
 * @template T
 * @param {T[]} records
 * @param {(record: T) => string} textOf Folded, with a line for each value.
 * @param {string} query
 */
export function matchingRecords(records, textOf, query) {
  const pieces = folded(query).split(/[\x22“”]/);
  const phrases = pieces.filter((piece, index) => index % 2 && piece.trim());
  const words = pieces.flatMap((piece, index) => (index % 2 ? [] : piece.split(/,?\s+|,$/).filter(Boolean)));
  const tests = phrases.map((phrase) => RegExp(patternOf(phrase.trim(), true)));
  words.forEach((word, index) => {
    const short = words.length > 1 && SHORT_NUMBER.test(word);
    const pattern = patternOf(word, short);
    const partner = [words[index - 1], words[index + 1]].find((other) => {
      const pair = short && other && !/\d/.test(other) && pairOf(other, "\\d+");
      return pair && records.some((record) => pair.test(textOf(record)));
    });
    tests.push(partner ? pairOf(partner, pattern) : RegExp(pattern));
  });
  return tests.length
    ? records.filter((record) => tests.every((test) => test.test(textOf(record))))
    : records;
}
