import { h } from "../../shared/js/core/dom.js";
import { toNumber } from "../../shared/js/data/values.js";
import { bindAttribute, define } from "../../shared/js/layout/draw.js";
import { controlValue, uniqueId } from "../../shared/js/layout/fields.js";
import { withText } from "../../shared/js/layout/parts.js";
import { effect, signal } from "../../shared/js/layout/reactive.js";
import { placeChildren } from "../../shared/js/page/render.js";

/** @import {Drawn} from "../../shared/js/layout/draw.js" */

define("tabs", (props, { children }) => {
  const value = controlValue(props);
  const panels = signal(/** @type {Drawn[]} */ ([]));
  const open = () => Math.max(0, Math.min(toNumber(value.get()) ?? 0, panels.get().length - 1));
  const list = h("div", { class: "tab-list", role: "tablist" });
  const holder = children(h("div", { class: "tab-panel", role: "tabpanel", id: uniqueId() }), panels.set);
  /** @type {HTMLElement[]} */
  const tabs = [];
  /** @param {number} index */
  const choose = (index) => {
    if (index === open()) return;
    value.set(index);
    value.changed();
  };
  effect(() => {
    const shown = panels.get().map((panel, index) => {
      tabs[index] ??= h("button", {
        type: "button",
        role: "tab",
        id: uniqueId(),
        "aria-controls": holder.id,
        onclick: () => choose(index),
      });
      const tab = withText(tabs[index], () => panel.props?.label ?? index + 1);
      effect(() => {
        panel.hidden = index !== open();
        tab.ariaSelected = `${!panel.hidden}`;
        tab.tabIndex = panel.hidden ? -1 : 0;
        if (!panel.hidden) holder.setAttribute("aria-labelledby", tab.id);
      });
      return tab;
    });
    placeChildren(list, shown);
  });
  list.onkeydown = (event) => {
    const [count, forward] = [panels.get().length, list.matches(":dir(rtl)") ? -1 : 1];
    const index = { ArrowLeft: open() - forward, ArrowRight: open() + forward, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    choose((index + count) % count);
    tabs[open()].focus();
  };
  bindAttribute(list, "aria-label", () => props.label);
  bindAttribute(list, "data-style", () => props.style);
  return h("div", {}, list, holder);
});
