// A WebSocket of text messages, by way of Python. A development server's hot reload travels by it.

export function standInForWebSocket() {
  const proxy = parent;
  const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };

  class RelayedSocket extends EventTarget {
    readyState = STATES.CONNECTING;
    protocol = "";
    bufferedAmount = 0;
    #port;

    /**
     * @param {string | URL} url
     * @param {string | string[]} protocols
     */
    constructor(url, protocols = []) {
      super();
      this.url = new URL(url, location.href).href;
      const { port1, port2 } = new MessageChannel();
      this.#port = port1;
      port1.onmessage = (/** @type {MessageEvent<FetchPart>} */ { data }) => {
        if (data.status) {
          this.readyState = STATES.OPEN;
          this.protocol = data.headers?.protocol ?? "";
          this.#fire(new Event("open"));
        } else if (data.text !== undefined) {
          this.#fire(new MessageEvent("message", { data: data.text }));
        } else {
          if (data.failed) this.#fire(new Event("error"));
          this.#end(data.failed ? 1006 : 1000);
        }
      };
      const headers = [["protocols", [protocols].flat().join(",")]];
      const standIn = { url: this.url, method: "SOCKET", headers, body: new ArrayBuffer(0) };
      proxy.postMessage({ standIn }, "*", [port2]);
    }

    /** @param {unknown} message */
    send(message) {
      this.#port.postMessage({ text: String(message) });
    }

    close() {
      this.#port.postMessage("abort");
      setTimeout(() => this.#end(1000));
    }

    /** @param {number} code */
    #end(code) {
      if (this.readyState === STATES.CLOSED) return;
      this.readyState = STATES.CLOSED;
      this.#fire(new CloseEvent("close", { code, wasClean: code === 1000 }));
    }

    /** @param {Event} event */
    #fire(event) {
      Object(this)[`on${event.type}`]?.(event);
      this.dispatchEvent(event);
    }
  }
  Object.assign(RelayedSocket.prototype, STATES);
  Object.assign(window, { WebSocket: Object.assign(RelayedSocket, STATES) });
}
