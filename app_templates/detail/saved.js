// Edits in place go to the update tool, and stand until the next data.
import { options } from "../shared/js/core/config.js";
import { t } from "../shared/js/core/words.js";
import { withValue } from "../shared/js/data/paths.js";
import { tryTool } from "../shared/js/host/actions.js";

/** @type {Set<{subject: string, keys: string[], value: any}>} */
export const saved = new Set();

/**
 * The record with the values that the tool has confirmed, so that every place which shows one agrees.
 * @param {any} record
 * @param {object} subject
 */
export function asSaved(record, subject) {
  return [...saved]
    .filter((edit) => edit.subject === JSON.stringify(subject))
    .reduce((changed, { keys, value }) => withValue(changed, keys, value), record);
}

/**
 * @param {object} subject The arguments that name the record.
 * @param {string[]} keys
 * @param {any} value
 */
export async function saveValue(subject, keys, value) {
  const outcome = await tryTool(options.update_tool, withValue(subject, keys, value), t("Saved"));
  if (outcome.result) saved.add({ subject: JSON.stringify(subject), keys, value });
  return outcome;
}
