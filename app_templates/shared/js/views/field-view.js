// One field of one record, as text, a badge or a link.

import { h, isSafeUrl } from "../core/dom.js";
import { EMAIL_ADDRESS, styleFor } from "../data/fields.js";
import { DASH, formatValue } from "../format/format.js";
import { openLink } from "../host/actions.js";
import { badge } from "./badge.js";

/** @import {Field} from "../data/fields.js" */

/**
 * @param {Field} field
 * @param {any} record
 */
export function fieldText(field, record) {
  return formatValue(field.read(record), styleFor(field, record));
}

/**
 * @param {Field} field
 * @param {any} record
 * @param {string} key Names a link across renders, so that it keeps the focus.
 */
export function fieldView(field, record, key) {
  const { format } = field;
  const text = fieldText(field, record);
  if (text === DASH) return h("span", { class: "value blank" }, text);
  if (format === "status") return badge(field.read(record));
  const href = format === "email" ? EMAIL_ADDRESS.test(text) && `mailto:${text}` : format === "link" && text;
  if (!href || !isSafeUrl(href)) return h("span", { class: "value", title: text }, text);

  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    openLink(href);
  };
  const shown = text.replace(/^https?:\/\/(www\.)?|\/$/g, "");
  // Where an address has to wrap, it does so before the @.
  const parts = shown.split(/(?=@)/).flatMap((piece, index) => [index > 0 && h("wbr"), piece]);
  return h("a", { class: "value", href, title: text, "data-key": key, onclick }, parts);
}
