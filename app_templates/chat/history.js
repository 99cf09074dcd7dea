// The conversation. The server is stateless, so the page keeps it and sends it back.
import { options } from "../shared/js/core/config.js";
import { toList } from "../shared/js/data/values.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {{question: string, answer: string, sources: any[], error?: string,
 *   state: "waiting" | "streaming" | "done" | "stopped" | "failed"}} Turn
 * @typedef {{id?: string | number, turns: Turn[]}} Conversation
 */

/** @param {Turn | undefined} turn */
export function isRunning(turn) {
  return turn?.state === "waiting" || turn?.state === "streaming";
}

/** @returns {Conversation} */
export function loadConversation() {
  const stored = recall("history");
  const turns = toList(stored?.turns)
    .filter((turn) => typeof turn?.question === "string" && typeof turn.answer === "string")
    .map((turn) => ({
      ...turn,
      sources: toList(turn.sources),
      ...(isRunning(turn) && { state: "failed", error: "The page was closed before the answer ended." }),
    }));
  return { id: stored?.id ?? undefined, turns };
}

/**
 * When storage is full, the oldest turns give way.
 * @param {Conversation} conversation
 */
export function saveConversation({ id, turns }) {
  let count = turns.length;
  while (!remember("history", { id, turns: turns.slice(-count) }) && count > 1) count >>= 1;
}

/**
 * The latest messages before the last turn. A turn that failed, or has no answer, is no part of them.
 * @param {Conversation} conversation
 */
export function earlierMessages({ turns }) {
  const messages = turns
    .slice(0, -1)
    .filter(({ state, answer }) => answer && state !== "failed")
    .flatMap(({ question, answer }) => [
      { role: "user", content: question },
      { role: "assistant", content: answer },
    ]);
  return messages.slice(Math.max(0, messages.length - options.history_limit));
}
