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

/** The server's address with no slash at its end. Empty is the page's own origin. */
function serverAddress() {
  const written = /** @type {any} */ (window).LOCAL_CONFIG?.RAG_SERVER || options.server_url;
  const address = `${written}`.trim().replace(/\/+$/, "");
  // A host with no scheme would be taken for a folder of this site.
  const host = /^(localhost|[\w-]+(\.[\w-]+)+|\[[\da-f:]+\]|[\w-]+(?=:\d))(:\d+)?(?=\/|$)/i.exec(
    address,
  )?.[0];
  if (!host) return address;
  const local = /^(localhost|127[\d.]+|\[::1\])(:|$)/i.test(host);
  const plain = local || (location.protocol !== "https:" && /\d$/.test(host) && !host.endsWith(":443"));
  return `${plain ? "http" : "https"}://${address}`;
}

/** What the relative addresses in the server's answers and sources are relative to. */
export function linkBase() {
  try {
    return new URL(`${serverAddress()}/`, document.baseURI).href;
  } catch {
    return undefined;
  }
}

/** @param {number} status */
function statusText(status) {
  if (status === 429) return "The server has had too many requests. Wait a moment, then try again.";
  if (status === 401 || status === 403) return `The server refused access (status ${status}).`;
  if (status === 404 || status === 405) return `There is no chat server at this address (status ${status}).`;
  if (status === 413) return "This conversation is too long for the server. Start a new chat.";
  return `The server could not answer (status ${status}).`;
}

/**
 * The time that a Retry-After header names, in seconds or as a date.
 * @param {Headers} headers
 */
function retryTime(headers) {
  const after = headers.get("Retry-After") ?? "";
  return (/^[\d.]+$/.test(after) ? Date.now() + 1000 * +after : Date.parse(after)) || 0;
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function post(route, body, signal) {
  const server = serverAddress();
  const response = await fetch(server + route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error(`The server${server && ` at ${server}`} could not be reached.`);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  const error = new Error(errorText(reply?.error) ?? statusText(response.status));
  throw Object.assign(error, { retryAt: retryTime(response.headers) });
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
 * The events in one block of `data:` lines. Words such as "[DONE]" are none, but broken JSON is a loss.
 * @param {string[]} lines
 * @returns {any[]}
 */
function readEvents(lines) {
  const whole = parseEvent(lines.join("\n"));
  if (whole) return [whole];
  return lines.flatMap((line) => parseEvent(line) ?? (/[{}"]/.test(line) ? { type: "unreadable" } : []));
}

/**
 * Asks a question, and yields each event of the reply. The page adds two types: `ping` for any sign of
 * life, and `unreadable` in place of an event that came broken.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function* chatEvents(request, signal) {
  const { system_prompt, model, top_k } = options;
  const settings = Object.entries({ system_prompt, model, top_k }).filter((entry) => entry[1]);
  const response = await post("/chat", { ...request, ...Object.fromEntries(settings) }, signal);
  const data = [];
  for await (const line of streamLines(response)) {
    // A line that is no field of an event is what remains of a broken one.
    if (!/^(:|id:|event:|retry:|$)/.test(line)) data.push(line.replace(/^data:/, ""));
    for (const event of line ? [{ type: "ping" }] : readEvents(data.splice(0))) {
      if (!signal.aborted) yield event;
    }
  }
}
