// Short messages and questions, inside the page: hosts disable alert() and confirm().

import { h, part } from "../core/dom.js";
import { t } from "../core/words.js";

let noticeTimer = 0;

/**
 * Tells a screen reader, politely. A new node makes it repeat a text that it has said before.
 * @param {string} text
 */
export function announce(text) {
  part("announcer").replaceChildren(h("p", {}, text));
}

/**
 * A frame can be far taller than the screen, so its middle and its foot may be out of sight.
 * @param {HTMLElement} overlay
 * @param {Element | null} anchor
 */
export function placeNear(overlay, anchor) {
  const top = Math.min(anchor?.getBoundingClientRect().top ?? 0, innerHeight);
  const height = overlay.offsetHeight + 8;
  // Under the control or else above it, since covering it would hide the focus.
  overlay.style.top = `${Math.max(8, top + 52 + height > innerHeight ? top - height : top + 52)}px`;
}

/** @param {string} text */
export function showNotice(text) {
  const notice = part("notice");
  notice.textContent = text;
  notice.hidden = false;
  placeNear(notice, document.activeElement);
  announce(text);
  clearTimeout(noticeTimer);
  // A longer text needs time to be read, or copied.
  noticeTimer = setTimeout(() => notice.toggleAttribute("hidden", true), 2000 + text.length * 100);
}

/**
 * @param {string} question
 * @param {string} [label] The text of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function askToConfirm(question, label = t("Confirm")) {
  const anchor = document.activeElement;
  const dialog = h(
    "dialog",
    { class: "card overlay", "aria-label": question },
    h("p", {}, question),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button", onclick: () => dialog.close() }, t("Cancel")),
      h("button", { class: "button primary", onclick: () => dialog.close("yes") }, label),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  placeNear(dialog, anchor);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
