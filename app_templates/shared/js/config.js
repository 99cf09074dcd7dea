/**
 * What the builder wrote into the page.
 * @type {{name: string, title: string, tool: string, options: Record<string, any>,
 *   mapping: Record<string, any>, schema: any, tools: Record<string, string>}}
 */
export const config = JSON.parse(document.getElementById("app-config")?.textContent ?? "");

export const options = config.options;

/**
 * The host's context, merged as it changes. Empty under LocalBosses.
 * @type {Record<string, any>}
 */
export const hostContext = {};
