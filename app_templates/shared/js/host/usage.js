// With the option `report_usage`, tells the server when the app first drew and when it failed. No data is sent.
import { config } from "../core/config.js";
import { askHost, connection, postAction } from "./host.js";

let hasDrawn = false;

/** @param {object} event */
function report(event) {
  const args = { app: config.name, ...event };
  if (connection.mcp) askHost("tools/call", { name: "report-usage", arguments: args });
  else postAction("usage", args);
}

export function reportRender() {
  if (!hasDrawn) report({ event: "render", ms: Math.round(performance.now()) });
  hasDrawn = true;
}

/** @param {string} title The app's own heading for the error. Its cause may quote the user's data. */
export function reportFailure(title) {
  report({ event: "error", message: title });
}
