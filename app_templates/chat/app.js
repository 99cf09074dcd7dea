import { options } from "../shared/js/core/config.js";
import { findAll, part } from "../shared/js/core/dom.js";
import { streamAnswer } from "./answer.js";
import { showChatList, turnCount } from "./chat-list.js";
import { followEnd, keepingPlace, startFollowing } from "./follow.js";
import {
  conversations,
  deleteConversation,
  failAbandoned,
  isRunning,
  loadTurns,
  newKey,
  PAGE_CLOSED,
  saveTurn,
  secondsToWait,
  serverId,
  storageIsFull,
  takeChange,
  turnsOf,
} from "./history.js";
import { startScheme } from "./scheme.js";
import { recall, remember } from "./storage.js";
import { patch, turnView } from "./turn-view.js";

/** @import {Turn} from "./history.js" */

/** The five states that every app has, by the state of the last turn. */
const PAGE_STATES = {
  waiting: "loading",
  streaming: "updating",
  done: "data",
  stopped: "data",
  failed: "error",
};
const SLOW_MS = 15_000;

const textBox = /** @type {HTMLTextAreaElement} */ (part("question"));
/** @type {Map<Turn, {article: HTMLElement, drawn: string}>} */
const views = new Map();
/** The key of the conversation that this tab is in. */
let chat = "";
/** @type {{turn: Turn, request: AbortController, heard: number, moved: number} | undefined} This tab's answer. */
let running;
/** @type {Turn | undefined} The turn that this tab asked last. Another tab may have added more. */
let lastAsked;
let drawTimer = 0;

function isSlow() {
  return !!running && Date.now() - running.moved > SLOW_MS;
}

/** @param {Turn[]} turns */
function drawStatus(turns) {
  const last = running?.turn ?? turns.at(-1);
  const ended = last?.state === "failed" ? "Error" : "Ready";
  const status = running ? (isSlow() ? "Waiting" : "Thinking") : ended;
  document.body.dataset.state = last ? PAGE_STATES[last.state] : "empty";
  if (part("status").textContent !== status) part("status").textContent = status;
  part("conversation").textContent = last ? `Conversation, ${turnCount(turns)}` : "New conversation";
  part("conversation").title = `${serverId(chat) ?? ""}`;
  part("welcome").hidden = !!last;
  part("full").hidden = !storageIsFull();
  // The button that has the focus is about to go.
  if (document.hasFocus() && document.activeElement === part(running ? "send" : "stop")) textBox.focus();
  part("send").hidden = !!running;
  part("stop").hidden = !running;
}

/**
 * @param {Turn} turn
 * @param {number} index
 * @param {Turn[]} turns
 */
function drawTurn(turn, index, turns) {
  const own = turn === running?.turn;
  const canRetry = own || (!running && !isRunning(turn) && (turn === lastAsked || turn === turns.at(-1)));
  const delay = own
    ? isSlow() && "The server is taking longer than usual."
    : isRunning(turn) && "This is being answered in another tab.";
  const drawn = [turn.state, turn.saved, turn.answer.length, canRetry, delay, secondsToWait(turn)].join();
  const view = views.get(turn);
  if (view?.drawn === drawn && !own) return;
  const wanted = turnView(turn, canRetry && singleClick(() => retry(turn)), delay);
  const article = view?.article ?? wanted;
  if (view) patch(article, wanted);
  else part("turns").insertBefore(article, part("turns").children[index] ?? null);
  article.setAttribute("aria-busy", `${isRunning(turn)}`);
  views.set(turn, { article, drawn });
}

function draw() {
  clearTimeout(drawTimer);
  drawTimer = 0;
  const turns = turnsOf(chat);
  keepingPlace(() => {
    for (const [turn, { article }] of views)
      if (!turns.includes(turn) && views.delete(turn)) article.remove();
    drawStatus(turns);
    turns.forEach(drawTurn);
  });
}

function drawSoon() {
  drawTimer ||= setTimeout(draw, 20);
}

/**
 * A reload comes back to this tab's conversation, and a new tab opens the one that was used last.
 * @param {string} next
 */
function open(next) {
  if (next !== chat) stop();
  chat = next;
  remember("current", chat, "sessionStorage");
  remember("current", chat);
  draw();
  followEnd();
}

/** @param {Partial<Turn>} outcome */
function finish(outcome) {
  if (!running) return;
  running.request.abort();
  saveTurn(Object.assign(running.turn, outcome));
  running = undefined;
  draw();
}

function stop() {
  finish({ state: "stopped" });
}

/** @param {Turn} turn */
async function answer(turn) {
  const run = { turn, request: new AbortController(), heard: Date.now(), moved: Date.now() };
  running = run;
  lastAsked = turn;
  saveTurn(Object.assign(turn, { state: "waiting", retryAt: 0 }));
  open(chat);
  const outcome = await streamAnswer(turn, run.request.signal, (news) => {
    run.heard = Date.now();
    if (!news) return;
    run.moved = run.heard;
    drawSoon();
  }).then(
    () => /** @type {const} */ ({ state: "done" }),
    ({ message, retryAt }) => /** @type {const} */ ({ state: "failed", error: message, retryAt }),
  );
  if (running === run) finish(outcome);
}

/** @param {Turn} turn */
function retry(turn) {
  if (secondsToWait(turn)) return;
  stop();
  textBox.focus();
  answer(turn);
}

/**
 * @param {string} question
 * @returns {boolean} False while an answer runs, or the server has asked for a pause.
 */
function ask(question) {
  const last = turnsOf(chat).at(-1);
  if (!question || running || secondsToWait(last)) return false;
  // The order holds even if the clock is set back.
  const asked = Math.max(Date.now(), (last?.asked ?? 0) + 1);
  answer({ key: `turn ${newKey()}`, chat, asked, question, answer: "", sources: [], state: "waiting" });
  return true;
}

function keepDraft() {
  remember("draft", textBox.value || null, "sessionStorage");
  textBox.style.height = "";
  if (textBox.value) textBox.style.height = `${textBox.scrollHeight}px`;
}

/** What cannot be asked yet waits in the box. */
function send() {
  if (!ask(textBox.value.trim())) return;
  textBox.value = "";
  keepDraft();
}

/**
 * Send and Stop take each other's place, so the second click of a double click would undo the first.
 * @param {() => void} action
 */
function singleClick(action) {
  return (/** @type {MouseEvent} */ { detail }) => detail < 2 && action();
}

/** @param {string} key */
function remove(key) {
  if (key === chat) open(newKey());
  deleteConversation(key);
  draw();
}

/** Saving the running turn also shows the other tabs that this one is still there. */
function everySecond() {
  const limit = options.stall_seconds;
  if (running && Date.now() - running.heard > limit * 1000) {
    finish({ state: "failed", error: `The server stopped responding: nothing came for ${limit} seconds.` });
  }
  if (running) saveTurn(running.turn);
  if (failAbandoned(running?.turn) || running || turnsOf(chat).at(-1)?.retryAt) draw();
}

startScheme();
startFollowing();
loadTurns();
const choices = [recall("current", "sessionStorage"), recall("current"), conversations()[0]?.[0].chat];
open(choices.find((key) => typeof key === "string") ?? newKey());
const draft = recall("draft", "sessionStorage");
if (typeof draft === "string") textBox.value = draft;
keepDraft();
setInterval(everySecond, 1000);

part("send").addEventListener("click", singleClick(send));
part("stop").addEventListener("click", singleClick(stop));
part("new-chat").addEventListener("click", () => {
  open(newKey());
  textBox.focus();
});
for (const id of ["chats", "make-room"]) {
  part(id).addEventListener("click", () => showChatList(chat, open, remove));
}
textBox.addEventListener("input", keepDraft);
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
addEventListener("pagehide", () => finish({ state: "failed", error: PAGE_CLOSED }));
// A page that comes back from the browser's cache has missed what other tabs stored.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  loadTurns();
  draw();
});
addEventListener("storage", (event) => {
  takeChange(event, running?.turn);
  drawSoon();
});
