// Where data comes from: the host's messages, and the app's own request for it again.

import { config, hostContext } from "../core/config.js";
import { t } from "../core/words.js";
import { rememberPlace, showData } from "../page/render.js";
import { pageState, setBusy, showError } from "../page/states.js";
import { askHost, connection, postAction, resultText } from "./host.js";
import { stopPolling } from "./polling.js";

/**
 * The arguments of the tool call on show. `turn` counts events, so that a late reply can be dropped, and
 * `calls` the host's new calls.
 * @type {{args: Record<string, any>, turn: number, calls: number}}
 */
export const toolCall = { args: {}, turn: 0, calls: 0 };

/** @param {any} data */
export function receiveData(data) {
  toolCall.turn++;
  stopPolling();
  showData(data);
}

/**
 * @param {string} title
 * @param {string} [cause]
 */
export function receiveFailure(title, cause) {
  toolCall.turn++;
  const restorePlace = rememberPlace();
  showError(title, cause || t("No reason was given."));
  restorePlace();
}

/**
 * A whole number that JavaScript would round stays as its digits.
 * @param {string} _key
 * @param {any} value
 * @param {{source?: string}} [context]
 */
function keepDigits(_key, value, { source = "" } = {}) {
  return /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value;
}

/** @param {any} result */
export function receiveResult(result) {
  const text = resultText(result);
  if (result.isError) return receiveFailure(t("The request failed"), text);
  let data = result.structuredContent;
  try {
    data ??= JSON.parse(text || "null", /\d{16}/.test(`${text}`) ? keepDigits : undefined);
  } catch {
    return receiveFailure(t("The tool sent text instead of data"), text);
  }
  receiveData(data);
}

function expectData() {
  toolCall.turn++;
  setBusy(true);
}

/** @param {object} args */
export function expectCall(args) {
  toolCall.calls++;
  toolCall.args = args;
  expectData();
}

export async function refresh() {
  expectData();
  const { turn, args } = toolCall;
  if (connection.mcp) {
    const name = hostContext.toolInfo?.tool?.name ?? config.tool;
    const result = await askHost("tools/call", { name, arguments: args });
    if (turn === toolCall.turn) receiveResult(result);
  } else {
    postAction("refresh", {});
    // LocalBosses never says that it declined.
    setTimeout(() => turn === toolCall.turn && setBusy(false), 10000);
  }
}

/** A refresh that nobody asked for waits while the app is unseen or already expects data. */
export function refreshIfIdle() {
  if (!document.hidden && !pageState.busy && pageState.view !== "loading") refresh();
}
