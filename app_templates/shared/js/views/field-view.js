// One field of one record, as text, a badge or a link.

import { uses } from "../core/config.js";
import { h, isSafeSource, isSafeUrl } from "../core/dom.js";
import { t } from "../core/words.js";
import { EMAIL_ADDRESS, styleFor } from "../data/fields.js";
import { toNumber } from "../data/values.js";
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
  if ((!uses("stated_formats") || uses("format.status")) && format === "status")
    return badge(field.read(record));
  if (uses("format.image") && format === "image") return pictureView(field, record);
  if (uses("format.rating") && format === "rating" && toNumber(field.read(record)) !== null)
    return ratingView(field, record);
  if (!uses("stated_formats") || uses("format.email") || uses("format.link")) {
    const href =
      format === "email" ? EMAIL_ADDRESS.test(text) && `mailto:${text}` : format === "link" && text;
    if (href && isSafeUrl(href)) return linkView(href, text, key);
  }
  return h("span", { class: "value", title: text }, text);
}

/**
 * @param {string} href
 * @param {string} text
 * @param {string} key
 */
function linkView(href, text, key) {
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

/**
 * Of a list of pictures, the first. One that fails leaves its placeholder.
 * @param {Field} field
 * @param {any} record
 */
function pictureView(field, record) {
  const [address] = [field.read(record)].flat();
  const picture = h("img", {
    class: "field-picture",
    alt: field.label,
    referrerpolicy: "no-referrer",
    loading: "lazy",
  });
  const placeholder = h("span", { class: "field-picture" });
  picture.onerror = () => picture.replaceWith(placeholder);
  if (typeof address !== "string" || !isSafeSource(address)) return placeholder;
  picture.src = address;
  return picture;
}

/**
 * @param {Field & {max?: number}} field
 * @param {any} record
 */
function ratingView(field, record) {
  const text = formatValue(field.read(record), { ...field, format: "number" });
  const best = field.max ?? 5;
  const stars = h("i", { class: "stars", style: { "--share": `${(field.read(record) / best) * 100}%` } });
  return h(
    "span",
    { class: "value rated", role: "img", "aria-label": t(`${text} out of ${best}`) },
    stars,
    text,
  );
}
