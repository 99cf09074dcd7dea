// Fixed words in the reader's language. An app with no languages carries none of this.

/** The language in use: its `tag`, and the translations of fixed `words` and of `values` in the data. */
export const language = {
  tag: "",
  /** @type {Record<string, any>} */
  words: {},
  /** @type {Record<string, string>} */
  values: {},
  /**
   * Until a language is chosen: what each text was made from, so that it can be said again.
   * @type {Map<string, [string, ...any[]]>}
   */
  said: /* @__PURE__ */ new Map(),
};

/**
 * One of the forms of a plural, which are listed by category. Any other translation passes through.
 * @param {any} forms
 * @param {any} count
 */
export function pluralForm(forms, count) {
  const number = typeof count === "number" ? count : Number(`${count}`.replace(/\D/g, ""));
  return forms?.other ? (forms[new Intl.PluralRules(language.tag).select(number)] ?? forms.other) : forms;
}

/**
 * Marks a fixed word: `t("Save")`, or a template literal with values. The first value chooses the plural.
 * Call it when drawing, since the language is not known while modules load.
 * @param {string} message
 * @param {any[]} values The builder moves them here from the literal.
 * @returns {string}
 */
export function t(message, ...values) {
  const known = Object.hasOwn(language.words, message);
  /** @type {string} */
  const pattern = known ? pluralForm(language.words[message], values[0]) : message;
  const text = pattern.replace(/\{(\d)\}/g, (whole, at) => values[at] ?? whole);
  if (!language.tag) language.said.set(text, [message, ...values]);
  return text;
}
