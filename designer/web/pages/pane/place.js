// Where the reader has scrolled to in one load of an app, so that the next load can start there.

/**
 * The same element in another version of the page: by id, else by class or tag among its siblings.
 * @param {Element} element
 * @param {Document} page
 * @returns {Element | undefined}
 */
function counterpart(element, page) {
  const parent = element.parentElement;
  if (!parent) return page.documentElement;
  const named = page.getElementById(element.id);
  if (named) return named;
  const [before, now] = [parent, counterpart(parent, page)].map((holder) =>
    [...(holder?.children ?? [])].filter((child) => child.localName === element.localName),
  );
  /** @param {Element} child */
  const hasItsClass = (child) => child.className === element.className;
  return now.filter(hasItsClass)[before.filter(hasItsClass).indexOf(element)] ?? now[before.indexOf(element)];
}

/** @param {Element} element */
function isAtEnd({ scrollTop, scrollHeight, clientHeight }) {
  return scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
}

export class Place {
  // Kept from events, since asking every element costs more than drawing the page.
  /** @type {Set<Element>} */
  scrolled = new Set();

  /** @param {Window} view */
  follow(view) {
    /** @param {Event} event */
    const note = ({ target }) => {
      const element = target === view.document ? view.document.scrollingElement : target;
      if (element) this.scrolled.add(/** @type {Element} */ (element));
    };
    view.addEventListener("scroll", note, { capture: true, passive: true });
  }

  /** An app that draws a scroller again may put its position back, which sends no event while out of view. */
  candidates() {
    const lost = [...this.scrolled].find((element) => !element.isConnected);
    if (!lost) return this.scrolled;
    return [...lost.ownerDocument.querySelectorAll("*")].filter((one) => one.scrollTop || one.scrollLeft);
  }

  /**
   * @param {Place} previous
   * @param {Document} page
   */
  takeOver(previous, page) {
    for (const element of previous.candidates()) {
      const twin = counterpart(element, page);
      if (!twin) continue;
      // A conversation goes to its end by itself, wherever that now is.
      const top = isAtEnd(element) && isAtEnd(twin) ? twin.scrollTop : element.scrollTop;
      twin.scrollTo({ top, left: element.scrollLeft, behavior: "instant" });
      this.scrolled.add(twin);
    }
  }
}
