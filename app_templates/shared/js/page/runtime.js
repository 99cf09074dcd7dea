// Wires a template to the host and the page.

import { hostContext, options, uses } from "../core/config.js";
import { findAll, part } from "../core/dom.js";
import { t } from "../core/words.js";
import { applyHostLook, reportHeight } from "../host/frame.js";
import { askHost, connectToHost } from "../host/host.js";
import { startPolling, stopPolling } from "../host/polling.js";
import {
  expectCall,
  receiveData,
  receiveFailure,
  receiveResult,
  refresh,
  refreshIfIdle,
} from "../host/source.js";
import { actionButtons } from "../views/action-bar.js";
import { chooseLanguage } from "./languages.js";
import { redraw, showPartial, stage } from "./render.js";

/** @param {any} changes */
function mergeContext(changes) {
  /** @type {any} */
  const before = uses("layout") || { ...hostContext };
  Object.assign(hostContext, changes);
  applyHostLook();
  if (uses("languages")) chooseLanguage();
  if (uses("layout")) stage.onContext?.();
  else if (before.locale !== hostContext.locale || before.timeZone !== hostContext.timeZone) redraw();
  reportHeight();
}

/** Where the host refuses, the app unfolds in its place. */
async function expand() {
  const { mode } = await askHost("ui/request-display-mode", { mode: "fullscreen" });
  part("data").focus({ preventScroll: true });
  mergeContext(mode === "fullscreen" ? { displayMode: mode } : { availableDisplayModes: [] });
}

/** @param {import("./render.js").Template} template */
export function startApp(template) {
  stage.template = template;
  if (uses("actions")) part("actions").append(...actionButtons(options.actions));
  for (const button of findAll("[data-refresh]")) button.addEventListener("click", refresh);
  part("expand").onclick = expand;
  // A folded page keeps its height while its content changes.
  for (const box of findAll("html,#data")) new ResizeObserver(reportHeight).observe(box);
  if (uses("poll_url")) startPolling(receiveData);

  /** @type {Record<string, (params: any) => void>} */
  const handlers = {
    mcp_app_data: (message) => receiveData(message.data),
    user_message_sent: () => expectCall({}),
    "tool-input": (params) => {
      expectCall(params.arguments ?? {});
      if (uses("root.input")) stage.onContext?.();
    },
    "tool-result": receiveResult,
    "tool-cancelled": (params) => receiveFailure(t("The request was cancelled"), params.reason),
    "host-context-changed": mergeContext,
  };
  if (uses("slots.records")) handlers["tool-input-partial"] = (params) => showPartial(params.arguments);
  if (uses("refresh_seconds")) {
    const interval = setInterval(refreshIfIdle, Math.max(options.refresh_seconds, 1) * 1000);
    handlers["ui/resource-teardown"] = () => clearInterval(interval);
  }
  connectToHost(new Map(Object.entries(handlers)), (context) => {
    stopPolling();
    mergeContext(context);
  });
}
