// What an app can ask of its host, in whichever protocol it speaks.
// Each resolves to the host's result, or to null where the host refused or gives no reply.

import { config } from "../core/config.js";
import { h, isSafeUrl } from "../core/dom.js";
import { t } from "../core/words.js";
import { showNotice } from "../page/feedback.js";
import { setBusy } from "../page/states.js";
import { askHost, connection, postAction, resultText } from "./host.js";

/**
 * @param {string} method
 * @param {object} params
 * @param {string} success What to say once the host has agreed.
 * @param {string} failure What to say if it refuses without a reason.
 */
async function askAndTell(method, params, success, failure) {
  const result = await askHost(method, params);
  const text = result.isError ? resultText(result) || failure : success;
  if (text) showNotice(text);
  return result.isError ? null : result;
}

/** @param {string} text */
async function tellOnly(text) {
  showNotice(text);
  return null;
}

/** @param {string} text */
export function sendMessage(text) {
  if (!connection.mcp) return tellOnly(t(`Ask in the chat: ${text}`));
  const message = { role: "user", content: [{ type: "text", text }] };
  return askAndTell("ui/message", message, t("Sent"), t("The host did not take the message"));
}

/**
 * MCP Apps has no navigation, so the app asks the model in a fixed form of words.
 * @param {string} app
 */
export function navigate(app, params = {}, tool = config.tools[app] ?? `show-${app}`) {
  if (connection.mcp) {
    return sendMessage(
      `Open the ${app} app: call the tool "${tool}" with the arguments ${JSON.stringify(params)}`,
    );
  }
  postAction("navigate", { app, params });
  return tellOnly(t("Sent"));
}

/**
 * Calls a tool, and says in words how it went. `result` is there only when it is known to have worked.
 * @param {string} tool
 * @param {object} args
 * @param {string} success
 * @returns {Promise<{text: string, failed?: boolean, result?: any}>}
 */
export async function tryTool(tool, args, success) {
  if (!connection.mcp) {
    postAction("tool_call", { tool, args });
    return { text: t("Sent") };
  }
  setBusy(true);
  const result = await askHost("tools/call", { name: tool, arguments: args });
  setBusy(false);
  if (result.isError) return { text: resultText(result) || t("The tool failed"), failed: true };
  return { text: success, result };
}

/** @param {string} tool */
export async function callTool(tool, args = {}) {
  const { text, result = null } = await tryTool(tool, args, t("Done"));
  showNotice(text);
  return result;
}

/** @param {string} url */
export function openLink(url) {
  if (!isSafeUrl(url)) return tellOnly(t("Only web and mail links can be opened"));
  if (connection.mcp) return askAndTell("ui/open-link", { url }, "", t(`The host did not open ${url}`));
  // LocalBosses has no message for this, and a sandbox blocks the new tab without a word.
  h("a", { href: url, target: "_blank", rel: "noopener" }).click();
  return tellOnly(t(`If nothing opens, go to ${url}`));
}
