import { signal, watch } from "./reactive.js";

/**
 * Gives what keeps a value in state. That is written only when the value changes from none.
 * @param {() => any} target
 */
export function reporter(target) {
  const text = signal("null");
  watch(text.get, (now) => {
    if (now !== JSON.stringify(target()?.get())) target()?.set(JSON.parse(now));
  });
  return (/** @type {any} */ value) => text.set(JSON.stringify(value));
}
