import { iconButton } from "../core/icons.js";
import { t } from "../core/words.js";
import { DASH } from "../format/format.js";
import { showNotice } from "../page/feedback.js";
import { fieldText } from "./field-view.js";

const ICON_COPY = "M6 6h7v7H6zM3.5 10H3V3h7v.5";

/**
 * Many hosts deny the clipboard to a frame, but still allow the older command during a click.
 * @param {string} text
 */
function copyByCommand(text) {
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const copied = document.execCommand("copy");
  document.oncopy = null;
  return copied;
}

/** @param {string} text */
async function copyText(text) {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  showNotice(
    copied || copyByCommand(text) ? t("Copied") : t(`The host blocks copying. Select it here: ${text}`),
  );
}

/**
 * @param {import("../data/fields.js").Field} field
 * @param {any} record
 * @param {string} key
 */
export function copyButton(field, record, key) {
  const text = fieldText(field, record);
  return (
    text !== DASH &&
    iconButton(ICON_COPY, t(`Copy ${field.label}`), `copy ${key} ${field.path}`, () => copyText(text))
  );
}
