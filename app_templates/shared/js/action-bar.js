// The buttons that the `actions` option declares.
import { callTool, navigate, openLink, sendMessage } from "./actions.js";
import { options } from "./config.js";
import { h } from "./dom.js";
import { askToConfirm } from "./feedback.js";
import { refresh } from "./source.js";

/**
 * @typedef {{label: string, app?: string, tool?: string, args?: object, message?: string,
 *   link?: string, confirm?: string, primary?: boolean}} Action
 */

/** @param {Action} action */
async function runAction({ label, app, tool, args, message, link, confirm: question }) {
  if (question && !(await askToConfirm(question, label))) return;
  if (app) navigate(app, args, tool);
  else if (message) sendMessage(message);
  else if (link) openLink(link);
  // The tool has probably changed what is on show.
  else if (tool && (await callTool(tool, args))) refresh();
}

export function actionButtons() {
  /** @type {Action[]} */
  const actions = options.actions;
  return actions.map((action) => {
    const kind = action.primary ? "button primary" : "button";
    return h("button", { class: kind, onclick: () => runAction(action) }, action.label);
  });
}
