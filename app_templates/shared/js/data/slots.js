// The parts of a list's items, such as `item_title`, as fields that know their format.
import { config, uses } from "../core/config.js";
import { mappedField, shownFields } from "./fields.js";
import { firstOf, pathInItem } from "./paths.js";
import { humanize, toList } from "./values.js";

/** @typedef {{path: string, records: any[]}} List */

/**
 * A slot of the mapping, else the first of the template's own keys. A `[[mapping.fields]]` entry with the
 * slot's path gives it its label and format; else `format` does; else a mapped slot's are guessed.
 * @param {List} list
 * @param {string} slot
 * @param {string[]} keys
 * @param {string} [format]
 * @returns {import("./fields.js").Field}
 */
export function slotField({ path, records }, slot, keys, format) {
  if (uses("mapping")) {
    const { [slot]: mapped, fields } = config.mapping;
    if (mapped) {
      const entry = toList(fields).find((one) => pathInItem(one.path, path) === pathInItem(mapped, path));
      return mappedField({ path: mapped, ...(format && { format }), ...entry }, records, path);
    }
    // A message that is the title is not the description too.
    keys = keys.filter((one) => one !== config.mapping.item_title);
  }
  const key = keys.find((one) => records.some((record) => record?.[one] != null)) ?? keys[0] ?? slot;
  return {
    key,
    path: key,
    label: humanize(key),
    format: format ?? "text",
    read: (record) => firstOf(record, keys),
  };
}

/**
 * The mapped fields that are no slot's: extra facts to show on an item.
 * @param {List} list
 */
export function extraFields({ path, records }) {
  if (uses("mapping.fields")) {
    const { fields, ...slots } = config.mapping;
    const taken = Object.keys(slots)
      .filter((slot) => /^(item_|group$)/.test(slot))
      .map((slot) => pathInItem(slots[slot], path));
    const others = toList(fields).filter((entry) => !taken.includes(pathInItem(entry.path, path)));
    return shownFields(others, records, path);
  } else return [];
}
