import { options } from "../shared/js/core/config.js";
import { findAll, part } from "../shared/js/core/dom.js";
import { toList } from "../shared/js/data/values.js";
import { followEnd, keepingPlace, startFollowing } from "./follow.js";
import { earlierMessages, isRunning, loadConversation, saveConversation } from "./history.js";
import { startScheme } from "./scheme.js";
import { chatEvents, createConversation, errorText } from "./server.js";
import { storageKey } from "./storage.js";
import { patch, turnView } from "./turn-view.js";

/** @import {Conversation, Turn} from "./history.js" */

/** The five states that every app has, by the state of the last turn. */
const PAGE_STATES = {
  waiting: "loading",
  streaming: "updating",
  done: "data",
  stopped: "data",
  failed: "error",
};

const textBox = /** @type {HTMLTextAreaElement} */ (part("question"));
let conversation = loadConversation();
let request = new AbortController();
let drawTimer = 0;

function drawStatus() {
  const { id, turns } = conversation;
  const last = turns.at(-1);
  const running = isRunning(last);
  const status = running ? "Thinking" : last?.state === "failed" ? "Error" : "Ready";
  document.body.dataset.state = last ? PAGE_STATES[last.state] : "empty";
  if (part("status").textContent !== status) part("status").textContent = status;
  const count = `${turns.length} ${turns.length > 1 ? "turns" : "turn"}`;
  part("conversation").textContent = last ? `Conversation, ${count}` : "New conversation";
  part("conversation").title = `${id ?? ""}`;
  part("welcome").hidden = !!last;
  // The button that has the focus is about to go.
  if (document.hasFocus() && document.activeElement === part(running ? "send" : "stop")) textBox.focus();
  part("send").hidden = running;
  part("stop").hidden = !running;
}

/** @param {number} index */
function drawTurn(index) {
  const { turns } = conversation;
  const wanted = turnView(turns[index], index === turns.length - 1 && retry);
  const shown = part("turns").children[index];
  if (!shown) return part("turns").append(wanted);
  patch(shown, wanted);
  shown.ariaBusy = wanted.ariaBusy;
}

/** @param {number} count How many of the latest turns have changed. */
function draw(count = 1) {
  clearTimeout(drawTimer);
  drawTimer = 0;
  const { length } = conversation.turns;
  keepingPlace(() => {
    drawStatus();
    for (let index = Math.max(0, length - count); index < length; index++) drawTurn(index);
  });
}

/** @param {Conversation} next */
function show(next) {
  conversation = next;
  part("turns").replaceChildren();
  draw(Infinity);
  followEnd();
}

/**
 * Fills in the turn until the server says that it is done. What an earlier try left stays until there is more.
 * @param {Conversation} chat
 * @param {Turn} turn
 * @param {AbortSignal} signal
 */
async function streamAnswer(chat, turn, signal) {
  if (options.create_conversation) chat.id ??= await createConversation(signal);
  const messages = earlierMessages(chat);
  const body = {
    question: turn.question,
    conversation_id: chat.id,
    ...(messages.length > 0 && { messages }),
  };
  const reply = { answer: "", sources: toList(null) };
  for await (const event of chatEvents(body, signal)) {
    if (event.type === "error") throw new Error(errorText(event.error) ?? "The server reported an error.");
    if (event.type === "sources") reply.sources = toList(event.sources);
    if (event.type === "delta" && typeof event.text === "string") reply.answer += event.text;
    if (reply.answer || event.type === "done") Object.assign(turn, reply, { state: "streaming" });
    if (event.type === "done") {
      chat.id = event.conversation_id ?? chat.id;
      return;
    }
    drawTimer ||= setTimeout(() => draw(), 20);
  }
  throw new Error("The connection ended before the answer did.");
}

/** @param {Turn} turn The last one. */
async function answer(turn) {
  request = new AbortController();
  const { signal } = request;
  turn.state = "waiting";
  saveConversation(conversation);
  // The turn before loses its Retry.
  draw(2);
  followEnd();
  const outcome = await streamAnswer(conversation, turn, signal).then(
    () => ({ state: "done" }),
    (error) => ({ state: "failed", error: error.message }),
  );
  if (!signal.aborted) finish(turn, outcome);
}

/**
 * @param {Turn} turn
 * @param {object} outcome
 */
function finish(turn, outcome) {
  Object.assign(turn, outcome);
  saveConversation(conversation);
  draw();
}

function retry() {
  textBox.focus();
  answer(conversation.turns[conversation.turns.length - 1]);
}

function stop() {
  request.abort();
  finish(conversation.turns[conversation.turns.length - 1], { state: "stopped" });
}

function isBusy() {
  return isRunning(conversation.turns.at(-1));
}

/** @param {string} question */
function ask(question) {
  /** @type {Turn} */
  const turn = { question, answer: "", sources: [], state: "waiting" };
  conversation.turns.push(turn);
  answer(turn);
}

function fitTextBox() {
  textBox.style.height = "";
  if (textBox.value) textBox.style.height = `${textBox.scrollHeight}px`;
}

/** While an answer runs, what is typed waits in the box. */
function send() {
  const question = textBox.value.trim();
  if (!question || isBusy()) return;
  textBox.value = "";
  fitTextBox();
  ask(question);
}

function newChat() {
  request.abort();
  show({ turns: [] });
  saveConversation(conversation);
  textBox.focus();
}

startScheme();
startFollowing();
show(conversation);
part("send").addEventListener("click", send);
part("stop").addEventListener("click", stop);
part("new-chat").addEventListener("click", newChat);
textBox.addEventListener("input", fitTextBox);
textBox.addEventListener("keydown", (event) => {
  // Enter also ends the composing of a word in Chinese or Japanese.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send();
});
for (const button of findAll("[data-example]")) {
  button.addEventListener("click", () => {
    textBox.focus();
    ask(button.textContent.trim());
  });
}
addEventListener("pagehide", () => isBusy() && saveConversation(conversation));
// Two tabs share one conversation, so neither overwrites what the other has added.
addEventListener("storage", ({ key }) => {
  const stored = key === storageKey("history") && !isBusy() && loadConversation();
  if (stored && stored.turns.at(-1)?.state !== "failed") show(stored);
});
