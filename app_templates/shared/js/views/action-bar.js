// The buttons that the `actions` option declares.

import { config, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { readPath } from "../data/paths.js";
import { callTool, navigate, openLink, sendMessage } from "../host/actions.js";
import { refresh, toolCall } from "../host/source.js";
import { askToConfirm, showNotice } from "../page/feedback.js";
import { stage } from "../page/render.js";

/**
 * @typedef {{label: string, app?: string, tool?: string, args?: object, message?: string,
 *   link?: string, confirm?: string, primary?: boolean}} Action
 */

/**
 * Each `{path}` is filled from the button's arguments, else the record or data on show, else the tool's arguments.
 * @param {string} link
 * @param {Record<string, any>} args
 */
function openFilledLink(link, args) {
  const { data } = stage;
  const record = uses("mapping.record")
    ? readPath(data, config.mapping.record)
    : data?.id == null && (data?.data ?? data?.contact ?? data?.item);
  const sources = [args, { id: args.ids }, record, data, toolCall.args];
  let missing = "";
  const url = link.replace(/\{([^{}]+)\}/g, (_, path) => {
    const value = sources.map((source) => readPath(source, path)).find((one) => one != null);
    if (value == null) missing = path;
    return encodeURIComponent(value);
  });
  if (missing) showNotice(t(`This link needs ${missing}, which is not in the data`));
  else openLink(url);
}

/**
 * @param {Action} action
 * @param {object} [subject] Arguments that say what it is done to.
 */
async function runAction({ label, app, tool, args: own, message, link, confirm: question }, subject) {
  const args = { ...own, ...subject };
  if (question && !(await askToConfirm(question, label))) return;
  if (app) navigate(app, args, tool);
  else if (message) sendMessage(subject ? `${message} ${JSON.stringify(subject)}` : message);
  else if (link) openFilledLink(link, args);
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
