// What the form asks: from a list of fields, a JSON Schema, or the record that is being edited.
import { hostContext, options } from "../shared/js/core/config.js";
import { firstOf, readKeys, readSlot } from "../shared/js/data/paths.js";
import { humanize, isBlank, isObject, toList } from "../shared/js/data/values.js";
import { toText } from "../shared/js/format/format.js";

/**
 * @typedef {Record<string, any> & {name: string, label: string, type: string,
 *   choices: {value: any, label: string}[]}} Question
 */
/** @typedef {{title: string, questions: Question[]}} Step */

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

/** @param {Record<string, any>} record */
function fieldsOfRecord(record) {
  return Object.entries(record)
    .filter(([name, value]) => !ID_KEYS.includes(name) && Object(value) !== value)
    .map(([name, value]) => ({ name, type: typeOfValue(value) }));
}

/** @param {any} fields */
function named(fields) {
  return toList(fields).filter((field) => firstOf(field, ["name"]) && typeof field.name !== "object");
}

/**
 * The steps, and the values that they start with. Data that describes no form is a record to edit.
 * @param {any} data
 * @param {Record<string, any>} input The tool's arguments.
 * @returns {{steps: Step[], values: Record<string, any>, isRecord: boolean}}
 */
export function readForm(data, input) {
  const schema = readSlot(data, "schema", ["inputSchema", "schema"]) ?? (data.type === "object" && data);
  const stated = [
    ...named(data.fields),
    ...toList(data.steps).flatMap((step, index) =>
      named(step?.fields).map((field) => ({ ...field, step: step.title ?? index + 1 })),
    ),
    ...fieldsOfSchema(schema),
  ];
  const isRecord = !stated.length;
  const own = readSlot(data, "values", ["values", "record"]) ?? (isRecord && data);
  const sources = [own, own?.properties, own?.attributes, own?.fields, input, input.values];
  const values = Object.assign({}, ...sources.filter(isObject));
  const ofTool = fieldsOfSchema(hostContext.toolInfo?.tool?.inputSchema);
  const asked = [ofTool, fieldsOfRecord(input)].map((all) =>
    all.filter(({ name }) => !ID_KEYS.includes(name)),
  );
  const fields =
    [stated, named(options.fields), ...asked, fieldsOfRecord(values)].find((all) => all.length) ?? [];

  /** @type {Map<string, Question[]>} */
  const steps = new Map();
  let title = "";
  for (const field of fields) {
    // A field that names no step stays in that of the field before it.
    if (!isBlank(field.step))
      title = typeof field.step === "number" ? `Step ${field.step}` : toText(field.step);
    steps.set(title, [...(steps.get(title) ?? []), toQuestion(field)]);
  }
  return {
    steps: Array.from(steps, ([name, questions]) => ({ title: name || "Start", questions })),
    values,
    isRecord,
  };
}
