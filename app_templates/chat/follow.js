// Keeps the end of the conversation in view, unless the reader has scrolled up.
import { part } from "../shared/js/core/dom.js";

const scroller = part("scroller");
let following = true;
let followedTop = 0;

/** Only moving up lets go: a page that grew, or a window that shrank, does not. */
function notePlace() {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  following = scrollHeight - scrollTop - clientHeight < 4 || (following && scrollTop >= followedTop);
  if (following) followedTop = scrollTop;
  part("latest").hidden = following || !part("welcome").hidden;
}

export function followEnd() {
  following = true;
  scroller.scrollTop = part("welcome").hidden ? scroller.scrollHeight : 0;
  followedTop = scroller.scrollTop;
  notePlace();
}

/** @param {() => void} change */
export function keepingPlace(change) {
  // The scroll event comes a frame late, and a token may come first.
  notePlace();
  change();
  if (following) followEnd();
}

export function startFollowing() {
  scroller.addEventListener("scroll", notePlace);
  addEventListener("resize", () => following && followEnd());
  part("latest").addEventListener("click", () => {
    followEnd();
    scroller.focus();
  });
}
