// Values that know who read them, so that a change runs only the work that depends on it.

/** @typedef {{run?: () => void, cleanups: (() => void)[]}} Owner */
/**
 * @template T
 * @typedef {{get: () => T, set: (value: T) => void}} Signal
 */

/** @type {Owner | undefined} */
let owner;
/** @type {Set<Owner> | undefined} */
let pending;

/**
 * Runs when the effect or the copy that is being made now runs again, or goes.
 * @param {() => void} cleanup
 */
export function onCleanup(cleanup) {
  owner?.cleanups.push(cleanup);
}

/** @param {Owner} target */
function clean(target) {
  for (const cleanup of target.cleanups.splice(0)) cleanup();
}

/**
 * @template T
 * @param {Owner} next
 * @param {() => T} work
 */
function within(next, work) {
  const before = owner;
  owner = next;
  try {
    return work();
  } finally {
    owner = before;
  }
}

/**
 * Makes something that outlives the running effect. Gives it, and what ends its own effects.
 * @template T
 * @param {() => T} make
 * @returns {[T, () => void]}
 */
export function detached(make) {
  const root = { cleanups: [] };
  return [within(root, make), () => clean(root)];
}

/**
 * Runs now, and again whenever a signal that it read changes.
 * @param {() => unknown} work
 */
export function effect(work) {
  /** @type {Owner} */
  const self = {
    cleanups: [],
    run: () => {
      clean(self);
      within(self, work);
    },
  };
  onCleanup(() => {
    self.run = undefined;
    clean(self);
  });
  self.run?.();
}

/**
 * Calls `apply` now, and again only when `read` gives something else.
 * @template T
 * @param {() => T} read
 * @param {(value: T) => unknown} apply
 */
export function watch(read, apply) {
  /** @type {unknown} */
  let last = watch;
  effect(() => {
    const value = read();
    if (value !== last) apply(value);
    last = value;
  });
}

/**
 * Effects run once, after all the changes that `work` makes.
 * @param {() => void} work
 */
export function batch(work) {
  if (pending) return work();
  pending = new Set();
  try {
    work();
    for (const reader of pending) {
      pending.delete(reader);
      reader.run?.();
    }
  } finally {
    pending = undefined;
  }
}

/**
 * @template T
 * @param {T} value
 * @returns {Signal<T>}
 */
export function signal(value) {
  /** @type {Set<Owner>} */
  const readers = new Set();
  return {
    get: () => {
      const reader = owner;
      if (reader?.run && !readers.has(reader)) {
        readers.add(reader);
        onCleanup(() => readers.delete(reader));
      }
      return value;
    },
    set: (next) => {
      if (next === value) return;
      value = next;
      batch(() => {
        for (const reader of readers) pending?.add(reader);
      });
    },
  };
}
