// The engine hands Python a console line as text, in which every object is "[object Object]".

const MAX_DEPTH = 4;
const MAX_ITEMS = 50;
const MAX_LENGTH = 20000;

/**
 * @param {unknown} value
 * @param {unknown[]} above The objects that hold it.
 * @returns {string}
 */
function described(value, above = []) {
  if (typeof value === "string") return above.length ? JSON.stringify(value) : value;
  if (typeof value === "function") return `function ${value.name}()`;
  if (typeof value !== "object" || !value || value instanceof Error || value instanceof RegExp) {
    return String(value);
  }
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  if (value instanceof Element) return `<${value.localName}${value.id && ` id="${value.id}"`}>`;
  if (above.includes(value)) return "[circular]";
  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
  if (above.length >= MAX_DEPTH) return isList ? "[…]" : "{…}";
  /** @type {any[]} */
  const all = isList ? [...value] : Object.entries(value);
  /** @param {unknown} part */
  const inner = (part) => described(part, [...above, value]);
  const parts = all.slice(0, MAX_ITEMS).map((one) => (isList ? inner(one) : `${one[0]}: ${inner(one[1])}`));
  if (all.length > MAX_ITEMS) parts.push(`… ${all.length - MAX_ITEMS} more`);
  const kind = value.constructor?.name ?? "Object";
  const name = kind === "Object" || kind === "Array" ? "" : `${kind} `;
  return isList ? `${name}[${parts.join(", ")}]` : `${name}{${parts.join(", ")}}`;
}

/** @param {unknown[]} values */
function formatted([first, ...rest]) {
  const start =
    typeof first === "string"
      ? first.replace(/%[sdifoOc]/g, (mark) => {
          if (!rest.length) return mark;
          const text = described(rest.shift());
          return mark === "%c" ? "" : text;
        })
      : described(first);
  return [start, ...rest.map((value) => described(value))].join(" ").slice(0, MAX_LENGTH);
}

export function standInForConsole() {
  for (const level of /** @type {const} */ (["log", "info", "debug", "warn", "error", "dir", "table"])) {
    const own = console[level === "dir" || level === "table" ? "log" : level];
    console[level] = (/** @type {unknown[]} */ ...values) => {
      // The engine would name this file as the line's source.
      const place = new Error().stack?.match(/(designer:\/\/\S+:\d+):\d+/)?.[1] ?? `${location.href}:0`;
      try {
        own(`\x1e${place}\x1e${values.length ? formatted(values) : ""}`);
      } catch {
        // A getter has thrown.
        own(...values);
      }
    };
  }
}
