import { iconButton } from "../shared/js/core/icons.js";
import { t } from "../shared/js/core/words.js";
import { DASH } from "../shared/js/format/format.js";
import { showNotice } from "../shared/js/page/feedback.js";
import { fieldText } from "../shared/js/views/field-view.js";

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
 * @param {import("../shared/js/data/fields.js").Field} field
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
