// What a layout adds to the global `App`, for an app's own script.
import { customDrawers } from "./custom.js";
import { current } from "./start.js";
import { stateAt } from "./state.js";

Object.assign(/** @type {any} */ (window).App, {
  /** @type {(name: string, draw: import("./custom.js").Drawer) => void} */
  component: (name, draw) => customDrawers.set({ ...customDrawers.get(), [name]: draw }),
  getState: (/** @type {string} */ name) => stateAt(current.scope, [name]).get(),
  setState: (/** @type {string} */ name, /** @type {any} */ value) =>
    stateAt(current.scope, [name]).set(value),
});
