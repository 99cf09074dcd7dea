// The controls. The choice is kept in the address, so a link leads to the same view and Back works.
import { contains, findReply, openFrame, review } from "./frame.js";

/** @import {App, Fixture} from "./frame.js" */

const LANGUAGES = review.languages.map(([tag]) => tag);
const STATES = ["loading", "empty", "data", "updating", "error"];
const ALL_WIDTHS = "all";
const NAVIGATION = /call the tool "([^"]+)" with the arguments (\{.*\})/s;
let noticeTimer = 0;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * How apps opened one another: the first app and its fixture, then each app with the input that it got.
 * @returns {[string, any][]}
 */
function openings() {
  try {
    const steps = JSON.parse(new URLSearchParams(location.hash.slice(1)).get("opened") ?? "[]");
    const known = steps.every(
      (/** @type {any} */ step) => step[1] && review.apps.some(({ name }) => name === step[0]),
    );
    return known ? steps : [];
  } catch {
    return [];
  }
}

/** Follows the openings again, so that a link or a reload comes to the same record. */
function openedFixture() {
  /** @type {{app: App, fixture: Fixture} | undefined} */
  let source;
  for (const [name, given] of openings()) {
    const app = /** @type {App} */ (review.apps.find((one) => one.name === name));
    const fixture = source
      ? { ...app.fixtures[0], input: given, result: resultFor(source, app, given) }
      : (app.fixtures.find((one) => one.name === given) ?? app.fixtures[0]);
    source = { app, fixture };
  }
  return source?.fixture;
}

function currentView() {
  const asked = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: string, choices: string[], usual: string) => string} */
  const choice = (key, choices, usual) => choices.find((one) => one === asked.get(key)) ?? usual;
  const app = review.apps.find(({ name }) => name === asked.get("app")) ?? review.apps[0];
  const fixture =
    openedFixture() ?? app.fixtures.find(({ name }) => name === asked.get("fixture")) ?? app.fixtures[0];
  return {
    app,
    fixture,
    state: choice("state", STATES, "data"),
    width: choice("width", review.widths.map(String), ALL_WIDTHS),
    scheme: choice("scheme", ["light", "dark"], review.scheme),
    language: choice("language", LANGUAGES, LANGUAGES[0] ?? ""),
  };
}

/** @param {Record<string, string>} changes */
function choose(changes) {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (changes.app) asked.delete("fixture");
  if (changes.app || changes.fixture) asked.delete("opened");
  for (const [key, value] of Object.entries(changes)) asked.set(key, value);
  location.hash = asked.toString();
}

/** @param {string} text */
function tell(text) {
  part("notice").textContent = text.length > 400 ? `${text.slice(0, 400)}…` : text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => part("notice").replaceChildren(), 8000);
}

/**
 * Does what the model would with an app's message.
 * @param {string} text
 */
function hear(text) {
  tell(`The app writes to the chat: ${text}`);
  const [, tool, input] = NAVIGATION.exec(text) ?? [];
  const target = review.apps.find((app) => app.tool.name === tool);
  if (!target) return;
  const { app, fixture } = currentView();
  const before = openings().length ? openings() : [[app.name, fixture.name]];
  const opened = JSON.stringify([...before, [target.name, JSON.parse(input)]]);
  choose({ app: target.name, state: "data", opened });
}

/**
 * @param {any} data
 * @param {(record: object) => boolean} isWanted
 * @returns {object | undefined}
 */
function findRecord(data, isWanted) {
  if (data === null || typeof data !== "object") return undefined;
  return isWanted(data)
    ? data
    : Object.values(data)
        .map((one) => findRecord(one, isWanted))
        .find(Boolean);
}

/**
 * The design's reply; else the record that was clicked or the form filled in. A list filters itself by its input.
 * @param {{app: App, fixture: Fixture}} source
 * @param {App} target
 * @param {any} input
 */
function resultFor({ app, fixture }, target, input) {
  const reply = [fixture.replies, app.replies, target.fixtures[0].replies, target.replies]
    .map((replies) => findReply(replies, target.tool.name, input))
    .find(Boolean);
  if (reply) return reply.result;
  const { content, structuredContent: own } = target.fixtures[0].result;
  const shown = fixture.result.structuredContent;
  // A mapping may have taken the id from any field.
  const record =
    target.template === "detail" &&
    (findRecord(shown, (one) => contains(one, input)) ??
      findRecord(shown, (one) => !Array.isArray(one) && Object.values(one).includes(input.id)));
  const more = target.template === "form" ? { values: input.values ?? input } : {};
  return { content, structuredContent: record || JSON.parse(JSON.stringify({ ...own, ...more })) };
}

/**
 * @param {string} id
 * @param {string} key
 * @param {string[][]} choices Each a value and its label.
 */
function addButtons(id, key, choices) {
  for (const [value, label] of choices) {
    const button = Object.assign(document.createElement("button"), { name: key, value, textContent: label });
    button.addEventListener("click", () => choose({ [key]: value }));
    part(id).append(button);
  }
}

/** @param {string} word */
function labelled(word) {
  return [word, word[0].toUpperCase() + word.slice(1)];
}

function show() {
  const view = currentView();
  const { app, fixture, state, width, scheme, language } = view;
  /** @type {Record<string, string>} */
  const chosen = { app: app.name, state, width, scheme };
  document.documentElement.dataset.scheme = scheme;
  for (const button of document.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(chosen[button.name] === button.value));
  }
  part("fixtures").replaceChildren(
    ...app.fixtures.map(({ name }) => new Option(name, name, false, name === fixture.name)),
  );
  part("languages").replaceChildren(
    ...review.languages.map(([tag, name]) => new Option(name, tag, false, tag === language)),
  );
  part("title").textContent = app.title;
  const binding = app.standalone ? "A standalone page" : `Tool ${app.tool.name} · ${app.name}.html`;
  part("facts").textContent = `${binding} · ${app.size}`;
  part("fallback").hidden = app.standalone;
  part("text").textContent = fixture.result.content?.[0]?.text ?? "";

  const figures = (width === ALL_WIDTHS ? review.widths : [Number(width)]).map((pixels) => {
    const figure = document.createElement("figure");
    const caption = Object.assign(document.createElement("figcaption"), { textContent: `${pixels} px` });
    figure.append(caption, openFrame({ ...view, width: pixels }, { tell, hear }));
    return figure;
  });
  part("frames").replaceChildren(...figures);
}

/** @param {KeyboardEvent} event */
function followKey({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const { apps } = review;
  if (step) choose({ app: apps[(apps.indexOf(currentView().app) + step + apps.length) % apps.length].name });
  if (STATES[Number(key) - 1]) choose({ state: STATES[Number(key) - 1] });
}

addButtons(
  "apps",
  "app",
  review.apps.map(({ name, title }) => [name, title]),
);
addButtons("states", "state", STATES.map(labelled));
addButtons("widths", "width", [ALL_WIDTHS, ...review.widths.map(String)].map(labelled));
addButtons("schemes", "scheme", ["dark", "light"].map(labelled));
part("fixtures").addEventListener("change", ({ target }) => {
  choose({ fixture: /** @type {HTMLSelectElement} */ (target).value });
});
part("languages").addEventListener("change", ({ target }) => {
  choose({ language: /** @type {HTMLSelectElement} */ (target).value });
});
part("languages").parentElement?.toggleAttribute("hidden", LANGUAGES.length < 2);
addEventListener("keydown", followKey);
addEventListener("hashchange", show);
show();
