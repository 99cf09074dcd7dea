// What a value that is edited in place must be: the same rules, in the same words, as a form's field.
import { config, options, uses } from "../core/config.js";
import { keysOfPath } from "../data/paths.js";
import { humanize, keyWords, toList, toNumber } from "../data/values.js";
import { toText } from "../format/format.js";

const COUNT_WORDS = /\b(seats|quantity|qty|count|items)$/;
const NAME_WORDS = /^(name|title)$/;

/**
 * What the value shows about itself.
 * @param {import("../data/fields.js").Field} field
 * @param {any} value
 */
function evidentRule({ format, key }, value) {
  const words = keyWords(key);
  if (typeof value === "boolean") return { type: "checkbox" };
  if (format.startsWith("date")) return { type: "date" };
  if (Number.isInteger(value) && value >= 0 && COUNT_WORDS.test(words)) return { type: "integer", min: 0 };
  const isFigure = /number|money|percent/.test(format) && (value == null || toNumber(value) !== null);
  if (isFigure || typeof value === "number") return { type: "number" };
  const type = format === "email" ? format : format === "link" ? "url" : "text";
  return { type, required: format === "status" || NAME_WORDS.test(words) };
}

/**
 * A later source wins: the value, the schema, the `rules` option, then the mapped field.
 * @param {import("../data/fields.js").Field & {keys: string[], recordPath: string}} field
 * @param {any} value
 * @returns {import("../data/validation.js").Rule & Record<string, any>}
 */
export function ruleFor(field, value) {
  const { keys, recordPath } = field;
  const schema = [...keysOfPath({}, recordPath), ...keys].reduce(
    (parent, key) => parent?.properties?.[key],
    config.schema,
  );
  const limits = Object.entries({ min: schema?.minimum, max: schema?.maximum, options: schema?.enum });
  const stated = uses("rules") && toList(options.rules).find((rule) => rule?.name === keys.join("."));
  const evident = evidentRule(field, value);
  const rule = {
    ...evident,
    ...Object.fromEntries(limits.filter((one) => one[1] != null)),
    ...stated,
    ...field,
  };
  const choices = toList(rule.options)
    .filter((option) => option != null)
    .map((option) => ({ value: option.value ?? option, label: option.label ?? humanize(toText(option)) }));
  return {
    ...rule,
    choices,
    type:
      /^(integer|number|email|url)$/.test(rule.type) && evident.type !== "date" ? rule.type : evident.type,
  };
}
