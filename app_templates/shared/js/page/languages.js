// Follows the host's locale with one of the project's languages.
import { config, hostContext, uses } from "../core/config.js";
import { findAll, part } from "../core/dom.js";
import { language, translate } from "../core/words.js";

/** @type {{languages: Record<string, any>, settings: any[][]}} */
let table;
/**
 * One for each word that was written down before a language was chosen.
 * @type {(() => void)[]}
 */
let updates;

/** @param {any} locale */
function nearestLanguage(locale) {
  const tags = Object.keys(table.languages);
  try {
    const wanted = new Intl.Locale(`${locale ?? tags[0]}`.replace(/_/g, "-"));
    const { script, region } = wanted.maximize();
    /** @param {string} tag */
    const likeness = (tag) => {
      const [own, full] = [new Intl.Locale(tag), new Intl.Locale(tag).maximize()];
      if (own.language !== wanted.language) return 0;
      return 1 + 4 * +(full.script === script) + (own.region ? 2 * +(own.region === region) : 1);
    };
    return tags.reduce((best, tag) => (likeness(tag) > likeness(best) ? tag : best));
  } catch {
    return tags[0];
  }
}

/** @param {Node} node A text or an attribute. */
function followText(node) {
  const source = node.nodeValue ?? "";
  const [message, ...values] = language.said.get(source) ?? [source.trim().replace(/\s+/g, " ")];
  let shown = source;
  return () => {
    // The app has put something else there since.
    if (node.nodeValue !== shown) return;
    const text = translate(
      message,
      ...values.map((value) => (typeof value === "string" ? translate(value) : value)),
    );
    shown = text === message ? source : source.replace(/\S(.*\S)?/s, () => text);
    node.nodeValue = shown;
  };
}

/** @param {any[]} keys Lead to a text in the app's settings. */
function followSetting(keys) {
  const holder = keys.slice(0, -1).reduce((value, key) => value[key], config);
  const source = holder[keys.at(-1)];
  return () => {
    holder[keys.at(-1)] = translate(source);
  };
}

export function chooseLanguage() {
  if (!table) {
    table = JSON.parse(part("app-words").textContent ?? "");
    const nodes = [...new Set([...findAll("title,body *:not(script,style)"), ...language.made])].flatMap(
      (element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text),
        ...[...element.attributes].filter(({ name }) => /^(title|aria-label|placeholder|alt)$/.test(name)),
      ],
    );
    updates = [...nodes.map(followText), ...table.settings.map(followSetting)];
  }
  const tag = nearestLanguage(hostContext.locale);
  if (tag === language.tag) return;
  const root = document.documentElement;
  const { dir } = table.languages[tag];
  if (dir !== language.dir) root.dir = dir;
  root.lang = tag;
  Object.assign(language, table.languages[tag], { tag });
  for (const update of updates) update();
}

if (uses("languages")) {
  // A template first makes its controls. A layout draws its own anew for each language.
  if (uses("layout")) chooseLanguage();
  else queueMicrotask(chooseLanguage);
}
