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
    endpoint.commands.connect((batch) => {
      const [commands, ...texts] = batch.split("\n");
      for (const command of JSON.parse(commands))
        obey("json" in command ? { ...command, json: texts[command.json] } : command);
    });
    outbox.length = 0;
    tellPython("ready");
  });
}
