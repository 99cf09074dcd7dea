// A short hash, to tell whether two things are the same.

/** @param {unknown[]} parts */
export function digest(parts) {
  const text = parts.join("\n");
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at += 1) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low, 0x5bd1e995) ^ (high >>> 15);
  }
  return `${low >>> 0}-${high >>> 0}`;
}
