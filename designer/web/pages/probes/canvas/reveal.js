// Shows what the app hides, for editing: other tabs, dialogs, closed disclosures and false conditions.
//
// The runtime reads the first element that holds a layout. So a changed copy goes before the app's own,
// which stays as it is for the pane to patch.

import { copiesOf, isWithin } from "./nodes.js";

/** @import {Nodes} from "./nodes.js" */

const EMPTY = "min-height:44px;min-width:64px;outline:1px dashed #8889;outline-offset:-1px";
const IN_FLOW = "display:block;position:static;margin:0;max-height:none";

export class Reveal {
  /** The nodes whose condition is ignored. @type {Set<string>} */
  forced = new Set();
  /** The open tab of each set of tabs. @type {Map<string, number>} */
  tabs = new Map();
  rules = "";

  /** @param {Subject} subject */
  constructor({ view, page }) {
    this.view = view;
    this.page = page;
    this.original = page.querySelector("script#app-layout");
    this.copy = Object.assign(page.createElement("script"), { type: "application/json", id: "app-layout" });
    this.sheet = new view.CSSStyleSheet();
  }

  /**
   * @param {any} node Compiled. It is changed in place.
   * @param {string} address
   * @param {string[]} selection
   * @param {boolean} all
   */
  open(node, address, selection, all) {
    const chosen = selection.filter((one) => isWithin(one, address));
    const before = JSON.stringify([node.when, node.props]);
    const isMissing = () => this.forced.has(address) || !this.page.querySelector(`[data-node="${address}"]`);
    if ("when" in node && (all || (chosen.length && isMissing()))) {
      this.forced.add(address);
      delete node.when;
    } else this.forced.delete(address);
    if (node.type === "tabs") {
      const inside = chosen.find((one) => one !== address);
      if (inside) this.tabs.set(address, Number.parseInt(inside.slice(`${address}.children.`.length), 10));
      if (this.tabs.has(address))
        node.props = { ...node.props, bind: undefined, value: this.tabs.get(address) };
    }
    if (node.type === "disclosure" && (all || chosen.length))
      node.props = { ...node.props, bind: undefined, open: true };
    let changed = before !== JSON.stringify([node.when, node.props]);
    for (const [index, child] of node.type === "block" ? [] : (node.children ?? []).entries()) {
      const at = `${address}.children.${index}`;
      if (all || this.tabs.size || this.forced.size || chosen.length)
        changed = this.open(child, at, selection, all) || changed;
    }
    return changed;
  }

  /**
   * @param {Nodes} nodes None outside Design.
   * @param {string[]} selection
   * @param {boolean} all
   */
  show(nodes, selection, all) {
    if (!this.original) return;
    const addresses = Object.keys(nodes);
    if (!addresses.length) this.tabs.clear();
    /** @param {string[]} some @param {string} style */
    const rule = (some, style) => some.map((address) => `main [data-node="${address}"]{${style}}`).join("");
    const dialogs = addresses.filter(
      (at) => nodes[at].type === "dialog" && (all || selection.some((one) => isWithin(one, at))),
    );
    const empty = addresses.filter((at) => nodes[at].count === 0);
    const rules = rule(dialogs, IN_FLOW) + rule(empty, EMPTY);
    if (rules !== this.rules) this.sheet.replaceSync(rules);
    this.rules = rules;
    // The runtime replaces the whole list whenever the host sends its colours.
    if (!this.page.adoptedStyleSheets.includes(this.sheet)) this.page.adoptedStyleSheets.push(this.sheet);

    const layout = JSON.parse(this.original.textContent);
    const views = addresses.filter((at) => !at.includes(".") && layout[at]);
    let changed = views.filter((view) => this.open(layout[view], view, selection, all)).length > 0;
    if (layout.fullscreen && layout.root.children && selection.some((one) => isWithin(one, "fullscreen"))) {
      layout.root.children = [{ ...layout.fullscreen, at: "fullscreen" }];
      changed = true;
    }
    const text = changed ? JSON.stringify(layout) : "";
    if (text === this.copy.textContent) return;
    this.copy.textContent = text;
    if (changed) this.original.before(this.copy);
    else this.copy.remove();
    this.view.dispatchEvent(new Event("resize"));
  }

  /**
   * Brings a node into view, unless a copy of it is there already.
   * @param {string} address
   */
  scrollTo(address) {
    const copies = copiesOf(this.page, address);
    // Only an observer knows how much of this frame the board has in view.
    const observer = new IntersectionObserver((entries) => {
      observer.disconnect();
      if (!entries.some((entry) => entry.isIntersecting))
        copies[0].scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    });
    for (const copy of copies) observer.observe(copy);
  }
}
