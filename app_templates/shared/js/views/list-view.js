// What the timeline, the pipeline and the calendar need from whoever shows them: a template or a layout.
import { options, uses } from "../core/config.js";
import { part } from "../core/dom.js";
import { recordParams } from "../data/records.js";
import { navigate } from "../host/actions.js";
import { redraw } from "../page/render.js";

/**
 * @typedef {object} ListView
 * @property {Record<string, any>} settings A template's options, or a component's properties of the same names.
 * @property {Record<string, any>} state What the reader has chosen. It outlives a drawing.
 * @property {Element} root
 * @property {() => void} redraw
 * @property {((record: any) => void) | false} onOpen
 * @property {(record: any) => string} keyOf Names a record across drawings, so that it keeps the focus.
 */

const state = {};

/**
 * A template's one view.
 * @param {string} listPath
 * @returns {ListView}
 */
export function pageView(listPath) {
  return {
    settings: options,
    state,
    root: part("content"),
    redraw,
    onOpen: uses("detail_app") && ((record) => navigate(options.detail_app, recordParams(record, listPath))),
    keyOf: (record) => JSON.stringify(recordParams(record, listPath)),
  };
}
