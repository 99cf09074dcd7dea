// The global `App`, for an app's own script. The builder adds this module when that script mentions it.

import { options, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { translate } from "../core/words.js";
import { formatValue } from "../format/format.js";
import { callTool, navigate, openLink, sendMessage } from "../host/actions.js";
import { refresh } from "../host/source.js";
import { askToConfirm } from "./feedback.js";
import { redraw, stage } from "./render.js";

/** @param {import("./render.js").RenderHook} hook */
function onRender(hook) {
  stage.hooks.push(hook);
  // A fast host can deliver data before the user's script has run.
  redraw();
}

const actions = { refresh, navigate, callTool, sendMessage, openLink, confirm: askToConfirm };
/** @type {(text: string, ...values: any[]) => string} */
const t = uses("languages")
  ? translate
  : (text, ...values) => text.replace(/\{(\d)\}/g, (whole, at) => values[at] ?? whole);
Object.assign(window, { App: { h, format: formatValue, options, onRender, t, ...actions } });
