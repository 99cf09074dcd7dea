// Hands a fetch to Python, by way of the proxy page, and makes a real Response of what comes back.

const WITHOUT_BODY = [204, 205, 304];

/** @param {boolean} ownOriginToo */
export function standInForFetch(ownOriginToo) {
  const [ownFetch, proxy] = [fetch, parent];
  window.fetch = async (input, init) => {
    const request = new Request(input, init);
    if (!(ownOriginToo ? /^(https?|designer):/ : /^https?:/).test(request.url)) return ownFetch(request);
    const body = await request.arrayBuffer();
    request.signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    const { url, method } = request;
    proxy.postMessage({ standIn: { url, method, headers: [...request.headers], body } }, "*", [port2]);
    return responseFrom(port1, request.signal);
  };
}

/**
 * @param {MessagePort} port
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
function responseFrom(port, signal) {
  return new Promise((resolve, reject) => {
    const hangUp = () => {
      port.postMessage("abort");
      port.onmessage = null;
    };
    const stream = new ReadableStream({
      start(controller) {
        /** @param {unknown} reason */
        const fail = (reason) => {
          reject(reason);
          controller.error(reason);
          hangUp();
        };
        signal.addEventListener("abort", () => fail(signal.reason));
        port.onmessage = (/** @type {MessageEvent<FetchPart>} */ { data }) => {
          const { status, headers, chunk } = data;
          if (status)
            resolve(new Response(WITHOUT_BODY.includes(status) ? null : stream, { status, headers }));
          else if (chunk) controller.enqueue(Uint8Array.from(atob(chunk), (one) => one.charCodeAt(0)));
          else if (data.failed) fail(new TypeError("Failed to fetch"));
          else if (data.end) controller.close();
        };
      },
      cancel: hangUp,
    });
  });
}
