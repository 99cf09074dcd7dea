/**
 * The signs by which scripts tell a phone.
 * @param {string} userAgent
 */
export function standInForTouch(userAgent) {
  for (const [name, value] of Object.entries({ userAgent, platform: "iPhone", maxTouchPoints: 5 })) {
    Object.defineProperty(Navigator.prototype, name, { get: () => value, configurable: true });
  }
  if (!("ontouchstart" in window)) Object.assign(window, { ontouchstart: null });
}
