// The conversation that is drawn round an app in the In chat view. It imitates no one host's marks.

import { element } from "./element.js";

// In px: the screen's height, the space beside the app, and a phone's casing.
const SCREENS = {
  desktop: { height: 876, side: 20, casing: 0 },
  phone: { height: 812, side: 0, casing: 8 },
};
const ANSWER = "Here it is. Ask me if you would like to know more.";
const EDGE = 32;
const SCROLL_STEP = 16;

/**
 * The room that a pane takes on the board at 100%. The height is 0 where it follows the app.
 * @param {PaneSpec} spec
 */
export function outerSize({ width, chat }) {
  const { height, side, casing } = chat ? SCREENS[chat.device] : { height: 0, side: 0, casing: 0 };
  return { width: width + 2 * (side + casing), height: height + 2 * casing };
}

export class Conversation {
  title = element("span", "title");
  prompt = element("p", "prompt");
  answer = element("p", "answer");
  close = element("button", "close", "×");
  /** @type {Look["chat"]} */
  words = null;

  /**
   * @param {HTMLElement} pane
   * @param {HTMLElement} frame Not on the page yet, since moving a loaded frame would reload it.
   * @param {Chat} chat
   * @param {() => void} leaveFullscreen
   */
  constructor(pane, frame, chat, leaveFullscreen) {
    this.chat = chat;
    this.thread = element("div", "thread");
    const composer = element("div", "composer", "Reply…", element("span", "send", "↑"));
    composer.ariaHidden = "true";
    const top = element("div", "top", this.title, this.close);
    frame.replaceWith(element("div", "screen", top, this.thread, composer));
    this.thread.append(this.prompt, frame, this.answer);
    this.close.title = this.close.ariaLabel = "Back to the conversation";
    this.close.addEventListener("click", leaveFullscreen);
    pane.dataset.device = chat.device;
    for (const [name, size] of Object.entries(SCREENS[chat.device]))
      pane.style.setProperty(`--screen-${name}`, `${size}px`);
  }

  /**
   * @param {Chat} chat
   * @param {Look["chat"]} words
   */
  say(chat = this.chat, words = this.words) {
    Object.assign(this, { chat, words });
    this.title.textContent = chat.title;
    this.prompt.textContent = words?.prompt || `Show me “${chat.title}”`;
    this.answer.textContent = words?.answer ?? (chat.answered ? ANSWER : "");
  }

  /**
   * Whether a point of the board is over the thread, which scrolls when a drag nears its ends.
   * @param {number} x
   * @param {number} y
   */
  followDrag(x, y) {
    const { left, right, top, bottom } = this.thread.getBoundingClientRect();
    const inside = x >= left && x < right && y >= top && y < bottom;
    if (inside) this.thread.scrollBy(0, y < top + EDGE ? -SCROLL_STEP : y > bottom - EDGE ? SCROLL_STEP : 0);
    return inside;
  }
}
