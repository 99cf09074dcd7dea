// ChatGPT's `window.openai`. Its other half is designer/host/openai.py.

// An app that reads one of these takes its data from here, and not from another protocol.
const DATA = ["toolInput", "toolOutput", "toolResponseMetadata"];

/** @typedef {(method: string, params?: object) => Promise<any>} Ask */

/**
 * @param {Record<string, any>} globals
 * @returns The same object, which is kept up to date.
 */
export function standInForOpenAi(globals) {
  const proxy = parent;
  /** @type {Map<unknown, { resolve(result: unknown): void, reject(error: Error): void }>} */
  const pending = new Map();
  let [count, used] = [0, false];

  const use = () => {
    if (!used) proxy.postMessage({ jsonrpc: "2.0", method: "openai/used" }, "*");
    used = true;
  };
  /** @type {Ask} */
  const ask = async (method, params = {}) => {
    const id = `openai:${++count}`;
    proxy.postMessage(
      JSON.parse(JSON.stringify({ jsonrpc: "2.0", id, method: `openai/${method}`, params })),
      "*",
    );
    return new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
  };
  /** @param {Record<string, unknown>} changed */
  const setGlobals = (changed) => {
    Object.assign(globals, changed);
    dispatchEvent(new CustomEvent("openai:set_globals", { detail: { globals: watched(changed, use) } }));
  };

  // Added before any listener of the app's, which would not see these messages in ChatGPT either.
  addEventListener(
    "message",
    (event) => {
      const { id, method, params, result, error } = Object(event.data);
      const answer = pending.get(id);
      if (event.source !== proxy || !(answer || method === "openai/set_globals")) return;
      event.stopImmediatePropagation();
      pending.delete(id);
      if (!answer) setGlobals(params);
      else if (error) answer.reject(new Error(error.message));
      else answer.resolve(result);
    },
    true,
  );
  Object.assign(window, {
    openai: Object.assign(watched(globals, use), methods(ask, setGlobals), files(ask)),
  });
  return globals;
}

/**
 * @param {Record<string, any>} values
 * @param {() => void} use Called when one of DATA is read.
 */
function watched(values, use) {
  const view = {};
  for (const key of Object.keys(values)) {
    Object.defineProperty(view, key, {
      enumerable: true,
      configurable: true,
      get() {
        if (DATA.includes(key)) use();
        return key === "maxHeight" ? (values[key] ?? undefined) : values[key];
      },
      set(value) {
        values[key] = value;
      },
    });
  }
  return view;
}

/**
 * @param {Ask} ask
 * @param {(changed: Record<string, unknown>) => void} setGlobals
 */
function methods(ask, setGlobals) {
  const plain = [
    "sendFollowUpMessage",
    "requestDisplayMode",
    "requestModal",
    "setOpenInAppUrl",
    "requestCheckout",
  ];
  return {
    ...Object.fromEntries(plain.map((name) => [name, (/** @type {object} */ params) => ask(name, params)])),
    /** @param {string} name */
    async callTool(name, args = {}) {
      const result = await ask("callTool", { name, arguments: args ?? {} });
      const text = (result.content ?? []).flatMap(
        (/** @type {{ text?: string }} */ block) => block.text ?? [],
      );
      dispatchEvent(new CustomEvent("openai:tool_response", { detail: { tool: { name, args } } }));
      return { ...result, result: text.join("\n"), meta: result._meta };
    },
    /** @param {unknown} state */
    async setWidgetState(state) {
      const saved = ask("setWidgetState", { state });
      setGlobals({ widgetState: state });
      await saved;
    },
    /** @param {object} link */
    openExternal(link) {
      // It returns nothing, and the host shows its own refusal.
      ask("openExternal", link).catch(() => {});
    },
    notifyIntrinsicHeight: (/** @type {number} */ height) => ask("notifyIntrinsicHeight", { height }),
    requestClose: () => ask("requestClose"),
  };
}

/**
 * Uploads stay in the page, and are all that its library holds.
 * @param {Ask} ask
 */
function files(ask) {
  /** @type {Map<string, File>} */
  const uploads = new Map();
  return {
    /** @param {File} file */
    async uploadFile(file) {
      const fileId = `file_preview_${uploads.size + 1}`;
      uploads.set(fileId, file);
      await ask("uploadFile", { fileId, fileName: file.name, mimeType: file.type, size: file.size });
      return { fileId };
    },
    async selectFiles() {
      await ask("selectFiles");
      return [...uploads].map(([fileId, { name, type }]) => ({ fileId, fileName: name, mimeType: type }));
    },
    /** @param {{ fileId: string }} wanted */
    async getFileDownloadUrl({ fileId }) {
      await ask("getFileDownloadUrl", { fileId });
      const file = uploads.get(fileId);
      if (!file) throw new Error(`The preview has no file ${fileId}`);
      const reader = new FileReader();
      reader.readAsDataURL(file);
      await new Promise((resolve) => reader.addEventListener("loadend", resolve));
      return { downloadUrl: reader.result };
    },
  };
}
