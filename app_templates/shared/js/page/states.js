// Which of the page's four views shows, and whether it is being updated.

import { uses } from "../core/config.js";
import { part } from "../core/dom.js";
import { t } from "../core/words.js";
import { reportHeight } from "../host/frame.js";
import { reportFailure, reportRender } from "../host/usage.js";
import { announce } from "./feedback.js";

/** @typedef {"loading" | "empty" | "error" | "data"} View */

/** @type {{view: View, busy: boolean, error?: {title: string, message: string}, onChange?: () => void}} */
export const pageState = { view: "loading", busy: false };

/**
 * Updating is an indicator over the view, which stays readable.
 * @param {boolean} busy
 */
export function setBusy(busy) {
  pageState.busy = busy && pageState.view !== "loading";
  document.body.dataset.state = pageState.busy ? "updating" : pageState.view;
  if (pageState.busy) announce(t("Updating"));
  if (uses("layout")) pageState.onChange?.();
  reportHeight();
}

/** @param {View} view */
export function showView(view) {
  pageState.view = view;
  if (uses("report_usage") && view === "data") reportRender();
  for (const id of ["loading", "empty", "error", "data"]) part(id).hidden = id !== view;
  setBusy(false);
}

export function showEmpty() {
  showView("empty");
  announce(part("empty").innerText);
}

/**
 * @param {string} title
 * @param {string} cause
 */
export function showError(title, cause) {
  part("error-title").textContent = title;
  part("error-cause").textContent = cause;
  if (uses("view.error")) pageState.error = { title, message: cause };
  showView("error");
  if (uses("report_usage")) reportFailure(title);
  announce(`${title}. ${cause}`);
}
