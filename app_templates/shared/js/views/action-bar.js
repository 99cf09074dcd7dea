// The buttons that the `actions` option declares.

import { h } from "../core/dom.js";
import { callTool, navigate, openLink, sendMessage } from "../host/actions.js";
import { refresh } from "../host/source.js";
import { askToConfirm } from "../page/feedback.js";

/**
 * @typedef {{label: string, app?: string, tool?: string, args?: object, message?: string,
 *   link?: string, confirm?: string, primary?: boolean}} Action
 */

/**
 * @param {Action} action
 * @param {object} [subject] Arguments that say what it is done to.
 */
async function runAction({ label, app, tool, args: own, message, link, confirm: question }, subject) {
  const args = { ...own, ...subject };
  if (question && !(await askToConfirm(question, label))) return;
  if (app) navigate(app, args, tool);
  else if (message) sendMessage(subject ? `${message} ${JSON.stringify(subject)}` : message);
  else if (link) openLink(link);
  // The tool has probably changed what is on show.
  else if (tool && (await callTool(tool, args))) refresh();
}

/**
 * @param {Action[]} actions
 * @param {() => object} [subjectNow]
 */
export function actionButtons(actions, subjectNow) {
  return actions.map((action) => {
    const kind = action.primary ? "button primary" : "button";
    const onclick = () => runAction(action, subjectNow?.());
    return h("button", { class: kind, "data-key": `action ${action.label}`, onclick }, action.label);
  });
}
