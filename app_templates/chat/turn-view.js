// One question and its answer.
import { h } from "../shared/js/core/dom.js";
import { icon } from "../shared/js/core/icons.js";
import { markdown } from "../shared/js/markdown/markdown.js";
import { isRunning, secondsToWait } from "./history.js";
import { linkBase } from "./server.js";
import { citation, citations } from "./sources.js";

/** @import {Turn} from "./history.js" */

const ICON_COPY = "M6 6h7.5v7.5H6zM10 6V2.5H2.5V10H6";
const NOT_SAVED = "The rest of this answer could not be saved, because this browser's storage is full.";
const HALF_A_CITATION = /\[(s[ource]{0,6}\s?)?(\d[\d\s,–-]{0,20})?$/i;

/**
 * Says "Copied" only when it is so. Pages on plain http have no clipboard API, and copy a selection.
 * @param {Turn} turn
 * @param {HTMLElement} button
 */
async function copyAnswer(turn, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(turn.answer);
  } catch {
    getSelection()?.selectAllChildren(button.closest("article")?.querySelector(".answer") ?? button);
    copied = document.execCommand("copy");
  }
  const label = button.lastChild ?? button;
  label.textContent = copied ? "Copied" : "Selected: copy it with the keyboard";
  setTimeout(() => Object.assign(label, { textContent: "Copy" }), copied ? 2000 : 6000);
}

/**
 * @param {Turn} turn
 * @param {(event: MouseEvent) => void} onclick
 */
function retryButton(turn, onclick) {
  const seconds = secondsToWait(turn);
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} min` : `${seconds} s`;
  // The countdown is not read out every second.
  const attributes = { class: "button", "aria-disabled": seconds > 0, "aria-live": "off", onclick };
  return h("button", attributes, seconds ? `Retry in ${wait}` : "Retry");
}

/**
 * @param {Turn} turn
 * @param {((event: MouseEvent) => void) | false} onRetry
 * @param {string | false} delay Why an unfinished answer is not moving here.
 */
export function turnView(turn, onRetry, delay) {
  const { question, answer, sources, state, error } = turn;
  const running = isRunning(turn);
  const text = running ? answer.replace(HALF_A_CITATION, "") : answer;
  const copy = h(
    "button",
    { class: "source copy", onclick: () => copyAnswer(turn, copy) },
    icon(ICON_COPY),
    h("span", { "aria-live": "polite" }, "Copy"),
  );
  const retry = onRetry && retryButton(turn, onRetry);
  return h(
    "article",
    { "aria-busy": `${running}` },
    h("h2", { class: "question", dir: "auto" }, question),
    h(
      "div",
      { class: "answer markdown" },
      markdown(text, {
        base: linkBase(),
        cite: (label, before) => citations(turn, label, before),
        topHeading: 3,
      }),
    ),
    running && h("p", { class: "typing", role: "img", "aria-label": "Typing" }, h("i"), h("i"), h("i")),
    delay && h("div", { class: "outcome muted" }, h("p", {}, delay), retry),
    state === "done" && !answer.trim() && h("p", { class: "muted" }, "The server sent no answer."),
    !running &&
      answer &&
      h(
        "footer",
        {},
        sources.map((_, index) => citation(turn, index + 1, true)),
        copy,
      ),
    state === "stopped" && h("div", { class: "outcome muted" }, h("p", {}, "Stopped"), retry),
    state === "failed" &&
      h("div", { class: "outcome failure" }, h("p", { role: "alert" }, error || NOT_SAVED), retry),
  );
}

/**
 * Makes `shown` like `wanted`, and keeps the nodes that are the same, so that a selection, the focus or
 * a click in progress survives the next token.
 * @param {Node} shown
 * @param {Node} wanted
 */
export function patch(shown, wanted) {
  const children = [...wanted.childNodes];
  for (const extra of [...shown.childNodes].slice(children.length)) extra.remove();
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Text && child instanceof Text && child.data.startsWith(old.data)) {
      old.appendData(child.data.slice(old.length));
    } else if (old.cloneNode().isEqualNode(child.cloneNode())) patch(old, child);
    else old.replaceWith(child);
  });
}
