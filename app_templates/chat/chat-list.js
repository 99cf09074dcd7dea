// The list of conversations, to open or delete one.
import { h } from "../shared/js/core/dom.js";
import { icon } from "../shared/js/core/icons.js";
import { showDialog } from "./dialog.js";
import { conversations } from "./history.js";

/** @import {Turn} from "./history.js" */

const ICON_BIN = "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9";

/** @param {Turn[]} turns */
export function turnCount({ length }) {
  return `${length} ${length > 1 ? "turns" : "turn"}`;
}

/**
 * @param {string} current
 * @param {(chat: string) => void} onOpen
 * @param {(chat: string) => void} onDelete
 */
export function showChatList(current, onOpen, onDelete) {
  /** @param {Turn[]} turns */
  function row(turns) {
    const { chat, question } = turns[0];
    const { saved } = turns[turns.length - 1];
    const when = saved && new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = () => {
      dialog.close();
      onOpen(chat);
    };
    const remove = (/** @type {MouseEvent} */ { detail }) => {
      if (detail > 1) return;
      onDelete(chat);
      item.remove();
      dialog.querySelector("button")?.focus();
    };
    const cancel = () => {
      item.replaceChildren(entry, bin);
      bin.focus();
    };
    const confirm = () => {
      const keep = h("button", { class: "button", onclick: cancel }, "Keep");
      item.replaceChildren(entry, h("button", { class: "button", onclick: remove }, "Delete"), keep);
      keep.focus();
    };
    const entry = h(
      "button",
      { class: "entry", "aria-current": chat === current, onclick: open },
      h("span", { dir: "auto" }, question.slice(0, 200)),
      h("span", { class: "muted" }, turnCount(turns), when && ` · ${when}`),
    );
    const label = `Delete ${question.slice(0, 60)}`;
    const bin = h("button", { class: "quiet", "aria-label": label, onclick: confirm }, icon(ICON_BIN));
    const item = h("li", {}, entry, bin);
    return item;
  }
  const dialog = showDialog("Conversations", [h("ul", { class: "chats" }, conversations().map(row))]);
}
