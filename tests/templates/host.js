// The page round an app under test: the official AppBridge, or a bare page that speaks no MCP.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

let frame;

window.newFrame = async () => {
  await window.bridge?.close();
  frame?.remove();
  frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "border:0;width:800px;height:600px";
  document.body.append(frame);
  scrollTo(0, 0);
  /** Every message from the app, as it was sent. */
  window.sent = [];
  /** The requests that the SDK accepted as well formed, as [kind, params]. */
  window.accepted = [];
  /** Answers by kind. A request with none is held until `release(answer)`. */
  window.answers = { message: {}, link: {} };
  window.bridge = null;
};

addEventListener("message", (event) => {
  if (event.source === frame.contentWindow) window.sent.push(event.data);
});

window.post = (message) => frame.contentWindow.postMessage(message, "*");

window.openBare = (url) =>
  new Promise((resolve) => {
    frame.onload = () => resolve();
    frame.src = url;
  });

window.openWithBridge = async (url, hostContext) => {
  const capabilities = { openLinks: {}, serverTools: {}, message: { text: {} }, updateModelContext: {}, viewState: { maxBytes: 65536 } };
  const bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext });
  const answer = (kind) => async (params) => {
    window.accepted.push([kind, params]);
    if (window.answers[kind] === "throw") throw new Error("Refused by policy");
    return window.answers[kind] ?? new Promise((resolve) => Object.assign(window, { release: resolve }));
  };
  bridge.oncalltool = answer("tool");
  bridge.onmessage = answer("message");
  bridge.onopenlink = answer("link");
  bridge.onupdatemodelcontext = answer("context");
  bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
  bridge.onsetviewstate = async ({ state }) => Object.assign(window, { viewState: state }) && {};
  bridge.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  const initialized = new Promise((resolve) => {
    bridge.oninitialized = () => resolve();
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  window.bridge = bridge;
  await Promise.all([initialized, window.openBare(url)]);
};
