import { h } from "../core/dom.js";

/**
 * A card under a heading.
 * @param {string} heading
 * @param {string} option The option that sets the heading.
 * @param {...(Node | false)} body
 */
export function panel(heading, option, ...body) {
  return h("section", { class: "card enter" }, h("h2", { "data-option": option }, heading), body);
}
