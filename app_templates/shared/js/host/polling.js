// The fallback for a LocalBosses host that pushes nothing.
import { config, options } from "../core/config.js";
import { isBlank } from "../data/values.js";

let pollingStopped = false;

export function stopPolling() {
  pollingStopped = true;
}

/** @param {(data: any) => void} onData */
export function startPolling(onData, attempt = 0) {
  const address = options.poll_url;
  if (!address || attempt === 20) return;
  const poll = async () => {
    if (pollingStopped) return;
    // Scheduled first, so that a request that hangs does not hold up the next.
    startPolling(onData, attempt + 1);
    const query = new URLSearchParams({ app: config.name });
    // Any failure means "not yet".
    const data = await fetch(address + (address.includes("?") ? "&" : "?") + query)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!pollingStopped && !isBlank(data)) onData(data);
  };
  setTimeout(poll, 1000 * ([3, 5, 10][attempt] ?? 30));
}
