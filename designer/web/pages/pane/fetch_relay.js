// Carries a page's fetches between its stand-in and Python.

export class FetchRelay {
  /** @type {Map<number, MessagePort>} */
  ports = new Map();
  count = 0;

  /** @param {Reporter} report */
  constructor(report) {
    this.report = report;
  }

  /**
   * The app could send the same, so nothing in it is trusted to have the right type.
   * @param {{ url: string, method: string, headers: [string, string][], body: ArrayBuffer }} asked
   * @param {MessagePort} port
   */
  open(asked, port) {
    const { url, method, headers } = new Request(asked.url, { method: asked.method, headers: asked.headers });
    const body = btoa(Array.from(new Uint8Array(asked.body), (byte) => String.fromCharCode(byte)).join(""));
    const id = ++this.count;
    this.ports.set(id, port);
    port.onmessage = ({ data }) => {
      if (typeof data?.text === "string") this.report("socket-send", { id, text: data.text });
      else if (this.ports.delete(id)) this.report("fetch-abort", { id });
    };
    this.report("fetch", { id, url, method, headers: [...headers], body });
  }

  /**
   * @param {number} id
   * @param {FetchPart} part
   */
  pass(id, part) {
    this.ports.get(id)?.postMessage(part);
    if (part.end) this.ports.delete(id);
  }
}
