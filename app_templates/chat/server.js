// The server's two routes, and its stream of events.
import { options } from "../shared/js/core/config.js";

const LINE_END = /\r\n|\n|\r/;

/**
 * The words in a server's `error`, which may be text or an object with a message.
 * @param {any} error
 */
export function errorText(error) {
  return [error, error?.message].find((text) => typeof text === "string" && text.trim());
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function post(route, body, signal) {
  const server = /** @type {any} */ (window).LOCAL_CONFIG?.RAG_SERVER || options.server_url;
  const response = await fetch(`${server}`.trim().replace(/\/+$/, "") + route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error(`The server${server && ` at ${server}`} could not be reached.`);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  throw new Error(errorText(reply?.error) ?? `The server answered with status ${response.status}.`);
}

/** @param {AbortSignal} signal */
export async function createConversation(signal) {
  const reply = await (await post("/conversations", {}, signal)).json().catch(() => null);
  return reply?.conversation_id ?? reply?.id ?? undefined;
}

/**
 * A chunk can end anywhere: inside a character, or between the CR and the LF of one line end.
 * A stream that breaks just ends.
 * @param {Response} response
 */
async function* streamLines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let afterCr = false;
  try {
    for (;;) {
      const text = (await reader?.read().catch(() => null))?.value;
      if (text === undefined) break;
      const lines = text.slice(+(afterCr && text[0] === "\n")).split(LINE_END);
      afterCr = text.endsWith("\r");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    reader?.cancel().catch(() => null);
  }
  // Some servers leave out the blank line after the last event.
  yield* [rest, ""];
}

/** @param {string} text */
function parseEvent(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Asks a question, and yields each event of the reply. Comments, and data that is not JSON, are skipped.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function* chatEvents(request, signal) {
  const { system_prompt, model, top_k } = options;
  const settings = Object.entries({ system_prompt, model, top_k }).filter((entry) => entry[1]);
  const response = await post("/chat", { ...request, ...Object.fromEntries(settings) }, signal);
  let data = "";
  for await (const line of streamLines(response)) {
    if (line.startsWith("data:")) data += `${line.slice(5)}\n`;
    if (line) continue;
    const event = parseEvent(data);
    data = "";
    if (event && !signal.aborted) yield event;
  }
}
