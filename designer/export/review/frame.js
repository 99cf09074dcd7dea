// One app in one frame, with as much of an MCP Apps host as a review needs.

/**
 * @typedef {{tool: string, input: object, delay: number, result: any}} Reply
 * @typedef {{name: string, input: object, result: any, replies: Reply[]}} Fixture
 * @typedef {{name: string, title: string, template: string, size: string, standalone: boolean, tool: any, html: string,
 *   fixtures: Fixture[], replies: Reply[], photos: Record<string, string>}} App
 * @typedef {{app: App, fixture: Fixture, state: string, width: number, scheme: string,
 *   language: string}} Cell
 * @typedef {{tell: (text: string) => void, hear: (text: string) => void}} Listener
 */

/**
 * @type {{widths: number[], scheme: string, canvas: Record<string, string>, error: string, apps: App[],
 *   languages: [string, string][],
 *   chatServer: string}}
 */
export const review = JSON.parse(document.getElementById("review")?.textContent ?? "");

const MAX_HEIGHT = 20000;
/** @type {WeakMap<object, (message: any) => void>} */
const receivers = new WeakMap();

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find((one) => one.contentWindow === source);
  if (frame && data?.jsonrpc === "2.0") receivers.get(frame)?.(data);
});

/** @param {string} text */
function failure(text) {
  return { isError: true, content: [{ type: "text", text }] };
}

/**
 * A page with no files beside it gives an app its sample photos in place of their names.
 * @param {any} value
 * @param {Map<string, string>} texts
 */
function swapped(value, texts) {
  return texts.size ? JSON.parse(JSON.stringify(value), (_, member) => texts.get(member) ?? member) : value;
}

/** @param {Cell} cell */
function resultOf({ app, fixture, state }) {
  if (state === "error") return failure(review.error);
  if (state !== "empty") return fixture.result;
  return app.fixtures.find(({ name }) => name === "empty")?.result ?? { content: [], structuredContent: {} };
}

/**
 * @param {any} whole
 * @param {any} part
 * @returns {boolean}
 */
export function contains(whole, part) {
  if (part === null || typeof part !== "object") return whole === part;
  return Object.entries(part).every(([key, value]) => contains(whole?.[key], value));
}

/**
 * The reply that names the most of the call's arguments.
 * @param {Reply[]} replies
 * @param {string} tool
 * @param {object} input
 */
export function findReply(replies, tool, input) {
  const matches = replies.filter((reply) => reply.tool === tool && contains(input, reply.input));
  return matches.sort((a, b) => Object.keys(b.input).length - Object.keys(a.input).length)[0];
}

/**
 * @param {Cell} cell
 * @param {any} params
 * @param {Listener} listener
 */
async function callTool({ app, fixture }, { name, arguments: input = {} }, { tell }) {
  tell(`The app calls ${name} with ${JSON.stringify(input)}`);
  const reply = findReply(fixture.replies, name, input) ?? findReply(app.replies, name, input);
  if (!reply)
    return name === app.tool.name ? fixture.result : failure(`The design has no reply for ${name}.`);
  await new Promise((resolve) => setTimeout(resolve, reply.delay));
  return reply.result;
}

/**
 * A standalone page has no host, so a stand-in for its server goes in before it.
 * @param {Cell} cell
 */
function standalonePage({ app, fixture, state, scheme }) {
  const script = { state, scheme, error: review.error, data: fixture.result.structuredContent ?? {} };
  const server = document.createElement("script");
  server.dataset.script = encodeURIComponent(JSON.stringify(script));
  server.textContent = review.chatServer;
  const html = app.html.replace('<script src="local.config.js"></script>', "");
  return html.replace(/<head[^>]*>/i, (head) => head + server.outerHTML);
}

/**
 * @param {Cell} cell
 * @param {Listener} listener
 */
export function openFrame(cell, listener) {
  const { app, fixture, state, width, scheme } = cell;
  const frame = document.createElement("iframe");
  frame.title = `${app.title} at ${width} px`;
  frame.sandbox.add("allow-scripts", "allow-forms");
  Object.assign(frame.style, { width: `${width}px`, background: review.canvas[scheme] });
  if (app.standalone) frame.style.height = "600px";
  frame.srcdoc = app.standalone ? standalonePage(cell) : app.html;

  const photos = new Map(Object.entries(app.photos));
  const names = new Map([...photos].map(([name, address]) => [address, name]));
  /** @param {object} message */
  const post = (message) =>
    frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...swapped(message, photos) }, "*");
  /** @type {(name: string, params: object) => void} */
  const notify = (name, params) => post({ method: `ui/notifications/${name}`, params });

  /** @type {Record<string, (params: any) => unknown>} */
  const handlers = {
    "ui/initialize": () => ({
      protocolVersion: "2026-01-26",
      hostInfo: { name: "Review page", version: "1" },
      hostCapabilities: { openLinks: {}, serverTools: {}, message: { text: {} }, updateModelContext: {} },
      hostContext: {
        theme: scheme,
        displayMode: "inline",
        containerDimensions: { width },
        locale: localeFor(cell.language),
        toolInfo: { tool: app.tool },
      },
    }),
    "ui/notifications/initialized": () => {
      notify("tool-input", { arguments: fixture.input });
      if (state !== "loading") notify("tool-result", resultOf(cell));
      if (state === "updating") notify("tool-input", { arguments: fixture.input });
    },
    "ui/notifications/size-changed": ({ height }) => {
      if (height > 0) frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    },
    "tools/call": (params) => callTool(cell, params, listener),
    "ui/message": ({ content }) => listener.hear(String(content?.[0]?.text ?? "")),
    "ui/open-link": ({ url }) => listener.tell(`In a host this opens ${url}`),
    "ui/request-display-mode": () => ({ mode: "inline" }),
    "ui/update-model-context": () => {},
    ping: () => {},
  };
  receivers.set(frame, async ({ id, method, params }) => {
    const known = Object.hasOwn(handlers, method);
    const result = known ? await handlers[method](swapped(params ?? {}, names)) : null;
    if (id === undefined || !method) return;
    post(known ? { id, result: result ?? {} } : { id, error: { code: -32601, message: "Method not found" } });
  });
  return frame;
}

/**
 * The reader's own region stays, unless another language is on show.
 * @param {string} language
 */
function localeFor(language) {
  return `${navigator.language}-`.startsWith(`${language}-`)
    ? navigator.language
    : language || navigator.language;
}
