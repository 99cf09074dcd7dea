// What the reader has chosen. It outlives new data, and a new load where the host keeps it.
import { hostContext, uses } from "../core/config.js";
import { isObject } from "../data/values.js";
import { askHost, connection } from "../host/host.js";
import { evaluate, extend, forms, member } from "./evaluate.js";
import { batch, signal } from "./reactive.js";

/** @import {Scope} from "./evaluate.js" */
/** @import {Signal} from "./reactive.js" */

/**
 * Undefined until it is changed, and until then the layout's first value counts.
 * @type {Map<string, Signal<any>>}
 */
const changed = new Map();
let saveTimer = 0;

/** @param {string} name */
function signalOf(name) {
  const known = changed.get(name) ?? signal(undefined);
  changed.set(name, known);
  return known;
}

/**
 * The `state` of expressions.
 * @param {Record<string, any>} firstValues
 * @param {Scope} scope
 */
export function stateRoot(firstValues, scope) {
  const readers = Object.entries(firstValues).map(([name, first]) => {
    const { get } = signalOf(name);
    return [name, () => (get() === undefined ? evaluate(first, scope) : get())];
  });
  return extend({}, Object.fromEntries(readers));
}

/**
 * A copy with one part replaced, since values are shared with the data.
 * @param {any} whole
 * @param {any[]} keys
 * @param {any} value
 * @returns {any}
 */
function replaced(whole, [key, ...rest], value) {
  if (key === undefined) return value;
  const part = replaced(member(whole, key), rest, value);
  if (!Array.isArray(whole)) return { ...(isObject(whole) && whole), [key]: part };
  return Object.assign([...whole], { [key < 0 ? whole.length + key : key]: part });
}

/**
 * @param {Scope} scope
 * @param {any[]} keys
 * @returns {Signal<any>}
 */
export function stateAt(scope, [name, ...keys]) {
  return {
    get: () => member(scope.state, name, ...keys),
    set: (value) => {
      signalOf(name).set(
        uses("state_paths") ? replaced(scope.state[name], keys, value ?? null) : (value ?? null),
      );
      clearTimeout(saveTimer);
      saveTimer = setTimeout(saveState);
    },
  };
}

function saveState() {
  const text = JSON.stringify(Object.fromEntries([...changed].map(([name, { get }]) => [name, get()])));
  const state = JSON.parse(text);
  const kept = connection.capabilities?.viewState;
  if (!kept) /** @type {any} */ (window).openai?.setWidgetState?.(state);
  else if (!kept.readOnly && !(new Blob([text]).size > kept.maxBytes))
    askHost("ui/set-view-state", { state });
}

export function restoreState() {
  const saved = hostContext.viewState ?? /** @type {any} */ (window).openai?.widgetState;
  batch(() => {
    for (const [name, value] of Object.entries(saved ?? {}))
      if (signalOf(name).get() === undefined) signalOf(name).set(value);
  });
}

if (uses("state"))
  forms.target = (scope, ...keys) =>
    stateAt(
      scope,
      keys.map((key) => evaluate(key, scope)),
    );
