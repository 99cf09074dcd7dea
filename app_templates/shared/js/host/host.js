// The wire: JSON-RPC for MCP Apps and plain messages for LocalBosses, to and from the parent only.
import { config, uses } from "../core/config.js";

/**
 * MCP Apps is spoken once the handshake has succeeded, and LocalBosses until then.
 * @type {{mcp: boolean, capabilities?: Record<string, any>}}
 */
export const connection = { mcp: false };

/** @type {Map<number, (reply: any) => void>} */
const awaitedReplies = new Map();
let nextRequestId = 0;

/** @param {object} message */
function postToHost(message) {
  // Opened on its own, the page is its own parent.
  if (parent !== window) parent.postMessage(message, "*");
}

/** @param {object} message */
function postRpc(message) {
  postToHost({ jsonrpc: "2.0", ...message });
}

/**
 * @param {string} action
 * @param {object} payload
 */
export function postAction(action, payload) {
  postToHost({ type: "mcp_app_action", action, payload });
}

/**
 * @param {string} name
 * @param {object} params
 */
export function notifyHost(name, params) {
  postRpc({ method: `ui/notifications/${name}`, params });
}

/**
 * A refusal may be an error or a result with `isError`. Both reach `onResult` as the second kind.
 * @param {string} method
 * @param {object} params
 * @param {(result: any) => void} onResult
 */
function sendRequest(method, params, onResult) {
  const id = nextRequestId++;
  awaitedReplies.set(id, ({ result, error }) => {
    onResult(error ? { isError: true, content: [{ type: "text", text: error.message }] } : (result ?? {}));
  });
  postRpc({ id, method, params });
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export function askHost(method, params) {
  return new Promise((resolve) => sendRequest(method, params, resolve));
}

/**
 * The first text block of a result.
 * @param {any} result
 * @returns {string | undefined}
 */
export function resultText({ content }) {
  return Array.isArray(content) ? content.find((block) => block?.type === "text")?.text : undefined;
}

/**
 * Listens, then starts the handshake.
 * @param {Map<string, (params: any) => void>} handlers By notification, method or LocalBosses type.
 * @param {(context: any) => void} onConnect
 */
export function connectToHost(handlers, onConnect) {
  window.addEventListener("message", ({ source, data: message }) => {
    if (source !== parent || !message) return;
    const { id, method } = message;
    if (message.jsonrpc !== "2.0") {
      handlers.get(message.type)?.(message);
    } else if (method) {
      handlers.get(String(method).replace("ui/notifications/", ""))?.(message.params ?? {});
      if (id === undefined) return;
      const known = method === "ping" || method === "ui/resource-teardown";
      postRpc(known ? { id, result: {} } : { id, error: { code: -32601, message: "Method not found" } });
    } else {
      awaitedReplies.get(id)?.(message);
      awaitedReplies.delete(id);
    }
  });
  const appInfo = { name: config.name, version: "1.0.0" };
  const appCapabilities =
    uses("action.display_mode") || uses("view.fullscreen")
      ? { availableDisplayModes: ["inline", "fullscreen", "pip"] }
      : { availableDisplayModes: ["inline", "fullscreen"] };
  sendRequest("ui/initialize", { appInfo, appCapabilities, protocolVersion: "2026-01-26" }, (result) => {
    if (result.isError) return;
    connection.mcp = true;
    if (uses("state")) connection.capabilities = result.hostCapabilities;
    notifyHost("initialized", {});
    onConnect(result.hostContext);
  });
}
