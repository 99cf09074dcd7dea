// Sorts a record's fields into groups, and finds its lists.
import { uses } from "../shared/js/core/config.js";
import { t } from "../shared/js/core/words.js";
import { discoverFields, isForMachines } from "../shared/js/data/discover.js";
import { extraFields } from "../shared/js/data/slots.js";
import { isBlank, isObject, keyWords, toList } from "../shared/js/data/values.js";
import { essence } from "../shared/js/format/format.js";

/** @import {Field} from "../shared/js/data/fields.js" */

/** Up to this many fields read better as one group. */
const FEW = 6;
const CONTACT_WORDS = /\b(e?mail|phone|mobile|website|address|city|country)$/;

/**
 * A list of records, also where an API wraps it as `{data: […]}`.
 * @param {any} value
 */
export function rowsOf(value) {
  return toList(value?.data ?? value).filter(isObject);
}

/** @param {Field} field */
function groupName({ key, format }) {
  if (format === "money") return t("Amounts");
  if (format === "email" || CONTACT_WORDS.test(keyWords(key))) return t("Contact");
  return format.startsWith("date") ? t("Dates") : t("Details");
}

/**
 * Fields for people. Blanks are left out where they would outnumber what there is to read.
 * @param {any} record
 */
function readableFields(record) {
  const fields = discoverFields([record], true).filter((field) => !isForMachines(field, field.read(record)));
  const filled = fields.filter((field) => !isBlank(field.read(record)));
  return fields.length - filled.length > FEW ? filled : fields;
}

/**
 * A list of records becomes a table, and an object with no name a group of its own.
 * @param {any} record
 * @param {Field[]} taken Those that the header shows.
 * @returns {Field[]}
 */
function inferFields(record, taken) {
  const fields = readableFields(record).filter(({ key }) => !taken.some((field) => field.key === key));
  return fields.flatMap((field) => {
    const value = field.read(record);
    if (rowsOf(value).length) return { ...field, format: "table" };
    const members = isObject(essence(value))
      ? readableFields(value).filter((one) => !isBlank(one.read(value)))
      : [];
    if (members.length < 3) return { ...field, group: fields.length > FEW ? groupName(field) : t("Details") };
    return members.map((member) => {
      const path = `${field.path}.${member.path}`;
      return { ...member, path, group: field.label, editable: false, read: () => member.read(value) };
    });
  });
}

/**
 * @param {any} record
 * @param {string} path Where the record is in the data.
 * @param {Field[]} taken
 */
export function detailFields(record, path, taken) {
  return uses("mapping.fields") ? extraFields({ path, records: [record] }) : inferFields(record, taken);
}

/**
 * By group, in the order of the fields. Without a mapping, amounts lead.
 * @param {Field[]} fields
 */
export function inGroups(fields) {
  /** @type {Map<string, Field[]>} */
  const groups = new Map(
    uses("mapping.fields") ? [] : [t("Amounts"), t("Contact"), t("Details")].map((name) => [name, []]),
  );
  for (const field of fields) {
    const name = `${field.group ?? t("Details")}`;
    groups.set(name, [...(groups.get(name) ?? []), field]);
  }
  return [...groups].filter((group) => group[1].length);
}
