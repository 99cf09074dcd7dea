// Fixed words in the reader's language. An app with no languages carries none of this.

/** The language in use, with the translations of fixed `words` and the labels for `values` in the data. */
export const language = {
  tag: "",
  dir: "ltr",
  /** @type {Record<string, any>} */
  words: {},
  /** @type {Record<string, string>} */
  values: {},
  /**
   * Until a language is chosen: what each text was made from, so that it can be said again.
   * @type {Map<string, [string, ...any[]]>}
   */
  said: new Map(),
  /**
   * And the elements that were made, which may not be on the page yet.
   * @type {Element[]}
   */
  made: [],
};

/**
 * One of the forms of a plural, which are listed by category. Any other translation passes through.
 * @param {any} forms
 * @param {any} count A number, or a whole one that has been formatted.
 */
export function pluralForm(forms, count) {
  if (!forms?.other) return forms;
  const number = Number.isNaN(+count) ? Number.parseInt(`${count}`.replace(/\D/g, ""), 10) : +count;
  return forms[new Intl.PluralRules(language.tag).select(number)] ?? forms.other;
}

/**
 * @param {any} value
 * @returns {string | undefined}
 */
export function valueLabel(value) {
  return Object.hasOwn(language.values, value) ? language.values[value] : undefined;
}

/**
 * The value that a label stands for. Any other text passes through.
 * @param {any} label
 */
export function labelledValue(label) {
  return Object.keys(language.values).find((value) => language.values[value] === label) ?? label;
}

/**
 * For a text that the builder has found elsewhere. `{0}` stands for the first value, which chooses the plural.
 * @param {string} message
 * @param {any[]} values
 * @returns {string}
 */
export function translate(message, ...values) {
  const known = Object.hasOwn(language.words, message);
  /** @type {string} */
  const pattern = known ? pluralForm(language.words[message], values[0]) : message;
  const text = pattern.replace(/\{(\d)\}/g, (whole, at) => values[at] ?? whole);
  if (!language.tag) language.said.set(text, [message, ...values]);
  return text;
}

/**
 * Marks a fixed word: `t("Save")`, or a template literal with values, which the builder sets apart.
 * Call it when drawing, since the language is not known while modules load.
 */
export const t = translate;
