// Wires a template to the host and the page.
import { actionButtons } from "./action-bar.js";
import { callTool, navigate, openLink, sendMessage } from "./actions.js";
import { hostContext, options } from "./config.js";
import { findAll, h, part } from "./dom.js";
import { askToConfirm } from "./feedback.js";
import { formatValue } from "./format.js";
import { applyHostLook, reportHeight } from "./frame.js";
import { connectToHost } from "./host.js";
import { startPolling, stopPolling } from "./polling.js";
import { redraw, stage } from "./render.js";
import { expectData, receiveData, receiveFailure, receiveResult, refresh, refreshIfIdle } from "./source.js";

/** @import {RenderHook, Template} from "./render.js" */

/** @param {any} changes */
function mergeContext(changes) {
  const { locale, timeZone } = hostContext;
  Object.assign(hostContext, changes);
  applyHostLook();
  if (locale !== hostContext.locale || timeZone !== hostContext.timeZone) redraw();
  reportHeight();
}

/** @param {RenderHook} hook */
function onRender(hook) {
  stage.hooks.push(hook);
  // A fast host can deliver data before the user's script has run.
  redraw();
}

/** @param {Template} template */
export function startApp(template) {
  stage.template = template;
  const actions = { refresh, navigate, callTool, sendMessage, openLink, confirm: askToConfirm };
  Object.assign(window, { App: { h, format: formatValue, options, onRender, ...actions } });

  part("actions").append(...actionButtons());
  for (const button of findAll("[data-refresh]")) button.addEventListener("click", refresh);
  new ResizeObserver(reportHeight).observe(document.documentElement);
  const seconds = options.refresh_seconds;
  const interval = seconds ? setInterval(refreshIfIdle, Math.max(seconds, 1) * 1000) : 0;
  startPolling(receiveData);

  /** @type {Record<string, (params: any) => void>} */
  const handlers = {
    mcp_app_data: (message) => receiveData(message.data),
    user_message_sent: () => expectData(),
    "ui/notifications/tool-input": (params) => expectData(params.arguments ?? {}),
    "ui/notifications/tool-result": receiveResult,
    "ui/notifications/tool-cancelled": (params) => receiveFailure("The request was cancelled", params.reason),
    "ui/notifications/host-context-changed": mergeContext,
    "ui/resource-teardown": () => clearInterval(interval),
  };
  connectToHost(new Map(Object.entries(handlers)), (context) => {
    stopPolling();
    mergeContext(context);
  });
}
