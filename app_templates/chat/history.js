// The conversations. The server is stateless, so the page keeps them and sends them back.
// Each turn is stored under a key of its own, so that no tab ever writes over what another has added.
import { options } from "../shared/js/core/config.js";
import { toList } from "../shared/js/data/values.js";
import { nameOf, recall, remember, storedNames } from "./storage.js";

/**
 * @typedef {object} Turn
 * @property {string} key
 * @property {string} chat The key of its conversation.
 * @property {number} asked When, which also gives the order.
 * @property {number} [saved]
 * @property {string | number} [id] The server's id for the conversation.
 * @property {string} question
 * @property {string} answer
 * @property {any[]} sources
 * @property {"waiting" | "streaming" | "done" | "stopped" | "failed"} state
 * @property {string} [error]
 * @property {number} [retryAt] The time before which the server wants no more questions.
 */

export const PAGE_CLOSED = "The page was closed before the answer ended.";
// Pages exported by the first release kept one conversation, here. It is read in place: a copy may not fit.
const SINGLE_CHAT = "history";
// A tab saves its running turn every second, but in the background a browser may wake it only once a minute.
const ABANDONED_MS = 75_000;

/** @type {Map<string, Turn>} */
const turns = new Map();
/** @type {Set<Turn>} */
const unsaved = new Set();

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Turn | undefined} turn */
export function isRunning(turn) {
  return turn?.state === "waiting" || turn?.state === "streaming";
}

/** @param {any} stored */
function accept(stored) {
  if (![stored?.key, stored?.question, stored?.answer].every((text) => typeof text === "string")) return;
  // The object stays the same, since buttons on the page hold it.
  const turn = Object.assign(turns.get(stored.key) ?? {}, stored, { sources: toList(stored.sources) });
  turns.set(turn.key, turn);
}

/**
 * Fails the turns whose tab went away without a word, as in a crash.
 * @param {Turn} [own] The one that this tab is answering.
 * @returns {boolean} Whether there were any.
 */
export function failAbandoned(own) {
  const abandoned = [...turns.values()].filter(
    (turn) => turn !== own && isRunning(turn) && Date.now() - (turn.saved ?? 0) > ABANDONED_MS,
  );
  for (const turn of abandoned) Object.assign(turn, { state: "failed", error: PAGE_CLOSED });
  return abandoned.length > 0;
}

export function loadTurns() {
  const single = recall(SINGLE_CHAT);
  toList(single?.turns).forEach((turn, index) => {
    accept({ ...turn, key: `turn ${index}`, chat: SINGLE_CHAT, asked: index, id: single.id });
  });
  for (const name of storedNames()) if (name.startsWith("turn ")) accept(recall(name));
  failAbandoned();
}

/**
 * Takes in what another tab has stored or deleted.
 * @param {StorageEvent} event
 * @param {Turn} [own]
 */
export function takeChange({ key, newValue }, own) {
  const name = nameOf(key);
  if (name === own?.key) return;
  if (name.startsWith("turn ")) {
    if (newValue) accept(recall(name));
    else turns.delete(name);
  } else if (name === SINGLE_CHAT && !newValue) {
    for (const turn of turnsOf(SINGLE_CHAT)) if (turn !== own) turns.delete(turn.key);
  }
}

/** @param {string} chat */
export function turnsOf(chat) {
  return [...turns.values()].filter((turn) => turn.chat === chat).sort((a, b) => a.asked - b.asked);
}

/** The turns of every conversation, the latest conversation first. */
export function conversations() {
  const latestFirst = [...turns.values()].sort((a, b) => b.asked - a.asked);
  return [...new Set(latestFirst.map(({ chat }) => chat))].map(turnsOf);
}

/**
 * Nothing gives way when storage is full: the reader is told, and chooses what to delete.
 * @param {Turn} turn
 */
export function saveTurn(turn) {
  turn.saved = Date.now();
  turns.set(turn.key, turn);
  unsaved.delete(turn);
  if (remember(turn.key, turn)) return;
  unsaved.add(turn);
  // What did fit must not pass for an answer that is still coming. This takes no more room.
  const stored = recall(turn.key);
  if (isRunning(stored)) remember(turn.key, { ...stored, state: "failed", error: undefined });
}

export function storageIsFull() {
  return unsaved.size > 0;
}

/** @param {string} chat */
export function deleteConversation(chat) {
  for (const turn of turnsOf(chat)) {
    turns.delete(turn.key);
    unsaved.delete(turn);
    remember(turn.key, null);
  }
  if (chat === SINGLE_CHAT) remember(SINGLE_CHAT, null);
  for (const turn of [...unsaved]) saveTurn(turn);
}

/** @param {string} chat */
export function serverId(chat) {
  return turnsOf(chat).reduce((id, turn) => turn.id ?? id, /** @type {Turn["id"]} */ (undefined));
}

/**
 * The latest messages before a turn. A turn that failed, is unfinished or has no answer is no part of them.
 * @param {Turn} turn
 */
export function earlierMessages({ chat, asked }) {
  const messages = turnsOf(chat)
    .filter((turn) => turn.asked < asked && turn.answer && turn.state !== "failed" && !isRunning(turn))
    .flatMap(({ question, answer }) => [
      { role: "user", content: question },
      { role: "assistant", content: answer },
    ]);
  return messages.slice(Math.max(0, messages.length - options.history_limit));
}

/**
 * The seconds for which the server asked to be left alone.
 * @param {Turn | undefined} turn
 */
export function secondsToWait(turn) {
  return Math.max(0, Math.ceil(((turn?.retryAt ?? 0) - Date.now()) / 1000));
}
