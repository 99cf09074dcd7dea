// The board's end of the channel to Python.

/** @type {Endpoint | undefined} */
let endpoint;
/** @type {object[]} */
const outbox = [];

/** @type {Reporter} */
export function tellPython(type, details) {
  if (outbox.push({ ...details, type }) === 1) {
    queueMicrotask(() => endpoint?.post(JSON.stringify(outbox.splice(0))));
  }
}

/** @param {(command: BoardCommand) => void} obey */
export function connect(obey) {
  new QWebChannel(qt.webChannelTransport, (channel) => {
    endpoint = channel.objects.endpoint;
    endpoint.commands.connect((batch) => JSON.parse(batch).forEach(obey));
    outbox.length = 0;
    tellPython("ready");
  });
}
