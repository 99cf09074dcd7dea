import { signal } from "./reactive.js";

/** @typedef {(props: Record<string, any>) => import("../core/dom.js").Child} Drawer */

/** The functions that an app's own script has registered, which may be after the data has come. */
export const customDrawers = signal(/** @type {Record<string, Drawer>} */ ({}));
