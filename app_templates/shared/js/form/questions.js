// What the form asks: from a list of fields, a JSON Schema, or the record that is being edited.

import { hostContext } from "../core/config.js";
import { t } from "../core/words.js";
import { firstOf, readKeys, readSlot } from "../data/paths.js";
import { humanize, isBlank, isObject, toList } from "../data/values.js";
import { toText } from "../format/format.js";

/**
 * @typedef {Record<string, any> & {name: string, label: string, type: string,
 *   choices: {value: any, label: string}[]}} Question
 */
/** @typedef {{title: string, questions: Question[]}} Step */

/** The title of a form that makes a record. */
export const ADDING = /^(new|add|create)\b/i;
/** Keys under which APIs keep a record's own values. */
const WRAPPERS = ["properties", "attributes", "fields"];
export const ID_KEYS = ["id", "_id", "Id", "ID", "uuid"];

/** @type {Record<string, string>} */
const TYPE_ALIASES = {
  boolean: "checkbox",
  "date-time": "datetime",
  phone: "tel",
  uri: "url",
  currency: "number",
  money: "number",
  array: "list",
};
const TYPES =
  /^(email|url|tel|password|number|integer|range|date|time|month|datetime(-local)?|color|textarea|checkbox|hidden|list|json)$/;

/**
 * @param {any} field
 * @returns {Question}
 */
function toQuestion(field) {
  const name = `${field.name}`;
  const choices = toList(field.options)
    .filter((option) => option != null)
    .map((option) => {
      const value = option.value ?? option;
      return { value, label: isBlank(option.label) ? humanize(toText(value)) : toText(option.label) };
    });
  const stated = toText(field.type);
  let type = readKeys(TYPE_ALIASES, [stated]) ?? stated;
  if (choices.length)
    type =
      /multi|checkbox|list/.test(type) || field.multiple ? "multiple" : type === "radio" ? type : "select";
  else if (!TYPES.test(type)) type = "text";
  return {
    ...field,
    name,
    keys: Array.isArray(field.keys) && field.keys.join(".") === name ? field.keys : [name],
    type,
    choices,
    label: isBlank(field.label) ? humanize(name) : toText(field.label),
  };
}

/**
 * A property with its `$ref` followed, and as its first branch that is not null.
 * @param {any} rule
 * @param {any} root
 */
function resolved(rule, root) {
  const branch = { ...toList(rule?.anyOf ?? rule?.allOf).find((one) => one?.type !== "null"), ...rule };
  return {
    ...(typeof branch.$ref === "string" && readKeys(root, branch.$ref.split("/").slice(1))),
    ...branch,
  };
}

/** @param {any} schema */
function fieldsOfSchema(schema) {
  return Object.entries(isObject(schema?.properties) ? schema.properties : {}).map(([name, property]) => {
    const rule = resolved(property, schema);
    const kind = [rule.type].flat().find((one) => one !== "null");
    const item = kind === "array" ? resolved(rule.items, schema) : rule;
    const titled = toList(item.oneOf).map((one) =>
      one?.const != null ? { value: one.const, label: one.title } : null,
    );
    const text = rule.format ?? (rule.maxLength > 200 ? "textarea" : "text");
    return {
      ...rule,
      name,
      label: rule.title,
      type: item.type === "object" ? "json" : kind === "string" ? text : kind,
      itemType: item.type,
      required: toList(schema.required).includes(name) && kind !== "boolean",
      options: item.enum ?? titled,
      min: rule.minimum,
      max: rule.maximum,
    };
  });
}

/** @param {any} value */
function typeOfValue(value) {
  if (typeof value !== "string") return typeof value;
  if (/^\d{4}-\d\d-\d\d($|T)/.test(value)) return value.length > 10 ? "datetime" : "date";
  if (/^\S+@\S+\.\w+$/.test(value)) return "email";
  return /^https?:\S+$/.test(value) ? "url" : /\n|.{60}/.test(value) ? "textarea" : "text";
}

/**
 * @param {Record<string, any>} record
 * @param {number} depth How many levels of objects are asked about too.
 * @param {string[]} parents
 * @returns {any[]}
 */
function fieldsOfRecord(record, depth = 0, parents = []) {
  return Object.entries(record).flatMap(([key, value]) => {
    const keys = [...parents, key];
    if (isObject(value) && depth && key !== "values") return fieldsOfRecord(value, depth - 1, keys);
    if (ID_KEYS.includes(key) || Object(value) === value) return [];
    return {
      name: keys.join("."),
      keys,
      label: humanize(keys.filter((one, at) => at || !parents[0] || !WRAPPERS.includes(one)).join("_")),
      type: typeOfValue(value),
    };
  });
}

/**
 * Whether a form for adding one kind of record was opened with a record of another kind.
 * @param {any} data
 * @param {any[]} fields
 * @param {Record<string, any>} record
 */
function isForAnotherKind(data, fields, record) {
  const given = Object.keys(record).filter((key) => !ID_KEYS.includes(key));
  const shared = fields.filter(({ name }) => given.includes(name)).length;
  const hasId = given.length < Object.keys(record).length;
  return (
    hasId &&
    ADDING.test(data.title) &&
    2 * shared <= Math.min(fields.length, given.length) &&
    shared < given.length
  );
}

/** @param {Record<string, any>} record */
function unwrapped(record) {
  const entries = Object.entries(record).flatMap((entry) =>
    WRAPPERS.includes(entry[0]) && isObject(entry[1]) ? Object.entries(entry[1]) : [entry],
  );
  return Object.fromEntries(entries);
}

/** @param {any} fields */
function named(fields) {
  return toList(fields).filter((field) => firstOf(field, ["name"]) && typeof field.name !== "object");
}

/**
 * The steps, and the values that they start with. Data that describes no form is a record to edit.
 * @param {any} data
 * @param {Record<string, any>} input The tool's arguments.
 * @param {any} ownFields Those of the app, for data that lists none.
 * @returns {{steps: Step[], values: Record<string, any>, isRecord: boolean}}
 */
export function readForm(data, input, ownFields) {
  const schema = readSlot(data, "schema", ["inputSchema", "schema"]) ?? (data.type === "object" && data);
  const described = [
    ...named(data.fields),
    ...toList(data.steps).flatMap((step, index) =>
      named(step?.fields).map((field) => ({ ...field, step: step.title ?? index + 1 })),
    ),
    ...fieldsOfSchema(schema),
  ];
  const stated = isForAnotherKind(data, described, unwrapped({ ...data.values, ...(input.values ?? input) }))
    ? []
    : described;
  const isRecord = !stated.length;
  const own = readSlot(data, "values", ["values", "record"]) ?? (!described.length && data);
  const sources = [own, own?.properties, own?.attributes, own?.fields, input, unwrapped(input), input.values];
  const values = Object.assign({}, ...sources.filter(isObject));
  const ofTool = fieldsOfSchema(hostContext.toolInfo?.tool?.inputSchema);
  const asked = [ofTool, fieldsOfRecord(input, ID_KEYS.some((key) => key in input) ? 4 : 0)].map((all) =>
    all.filter(({ name }) => !ID_KEYS.includes(name)),
  );
  // A value goes back under the key that it came in.
  const ofRecord = fieldsOfRecord(values).map((field) => {
    const wrapper = WRAPPERS.find((key) => isObject(own?.[key]) && field.name in own[key]);
    const keys = [wrapper, field.name];
    return wrapper ? { ...field, keys, name: keys.join("."), value: values[field.name] } : field;
  });
  const fields = [stated, named(ownFields), ...asked, ofRecord].find((all) => all.length) ?? [];

  /** @type {Map<string, Question[]>} */
  const steps = new Map();
  let title = "";
  for (const field of fields) {
    // A field that names no step stays in that of the field before it.
    if (!isBlank(field.step))
      title = typeof field.step === "number" ? t(`Step ${field.step}`) : toText(field.step);
    steps.set(title, [...(steps.get(title) ?? []), toQuestion(field)]);
  }
  return {
    steps: Array.from(steps, ([name, questions]) => ({ title: name || t("Start"), questions })),
    values,
    isRecord,
  };
}
