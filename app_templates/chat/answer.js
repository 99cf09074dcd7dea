// Fills in one turn from the server's stream.
import { options } from "../shared/js/core/config.js";
import { toList } from "../shared/js/data/values.js";
import { earlierMessages, serverId } from "./history.js";
import { chatEvents, createConversation, errorText } from "./server.js";

/** @import {Turn} from "./history.js" */

const GAP = " […] ";

/**
 * Throws unless the whole answer came. What an earlier try left stays until there is more.
 * @param {Turn} turn
 * @param {AbortSignal} signal
 * @param {(news: boolean) => void} onHeard Called with false when the server only shows that it is there.
 */
export async function streamAnswer(turn, signal, onHeard) {
  turn.id = serverId(turn.chat);
  if (options.create_conversation) turn.id ??= await createConversation(signal);
  const messages = earlierMessages(turn);
  const body = {
    question: turn.question,
    conversation_id: turn.id,
    ...(messages.length > 0 && { messages }),
  };
  const reply = { answer: "", sources: toList(null) };
  let lost = false;
  for await (const event of chatEvents(body, signal)) {
    const { type, text } = event;
    if (type === "error") throw new Error(errorText(event.error) ?? "The server reported an error.");
    if (type === "sources") reply.sources = toList(event.sources);
    const piece = type === "delta" ? (text ?? "") : "";
    if (type === "unreadable" || typeof piece === "object") {
      lost = true;
      if (!reply.answer.endsWith(GAP)) reply.answer += GAP;
    } else reply.answer += piece;
    if (reply.answer || type === "done") Object.assign(turn, reply, { state: "streaming" });
    if (type === "done") {
      turn.id = event.conversation_id ?? turn.id;
      if (lost) throw new Error("A part of this answer was lost on the way. The gap is marked […].");
      return;
    }
    onHeard(type !== "ping");
  }
  throw new Error("The connection ended before the answer did.");
}
