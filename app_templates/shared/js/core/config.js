/**
 * What the builder wrote into the page.
 * @type {{name: string, title: string, tool: string, options: Record<string, any>,
 *   mapping: Record<string, any>, schema: any, tools: Record<string, string>}}
 */
export const config = /* @__PURE__ */ JSON.parse(document.getElementById("app-config")?.textContent ?? "");

export const options = /* @__PURE__ */ config.options;

/**
 * The host's context, merged as it changes. Empty under LocalBosses.
 * @type {Record<string, any>}
 */
export const hostContext = {};

/**
 * Whether the app has an option set ("actions", "density=compact"), a slot mapped ("mapping.fields") or a
 * keyword in its schema ("schema.enum"). The builder writes the answer in, and drops what it rules out.
 * @param {string} feature
 * @returns {boolean}
 */
export function uses(feature) {
  throw new Error(`uses() takes a string literal, not a variable holding ${feature}`);
}
