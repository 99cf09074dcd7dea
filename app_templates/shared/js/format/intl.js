import { hostContext } from "../core/config.js";

/** @type {Map<string, any>} */
const formatters = new Map();

/**
 * A formatter in the host's locale and time zone, without whichever of them is invalid.
 * Undefined if the settings are invalid. They are kept, because making one costs far more than using it.
 * @param {"NumberFormat" | "DateTimeFormat" | "RelativeTimeFormat"} kind
 * @param {Record<string, any>} settings
 * @returns {{format: (value: number | string, unit?: string) => string, resolvedOptions: () => any}}
 */
export function formatter(kind, settings, locale = hostContext.locale) {
  const { timeZone } = hostContext;
  /** @type {any} */
  const Format = Intl[kind];
  const key = JSON.stringify([kind, locale, timeZone, settings]);
  for (const [language, zone] of [[locale, timeZone], [undefined, timeZone], [locale], []]) {
    if (formatters.has(key)) break;
    try {
      formatters.set(key, new Format(language, { timeZone: zone, ...settings }));
    } catch {
      // The next pair leaves out more of the host's context.
    }
  }
  return formatters.get(key);
}
