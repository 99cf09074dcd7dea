// Where the reader has scrolled to in one load of an app, so that the next load can start there.

/**
 * The element in the same place of another version of the page: by id, else by tag among its siblings.
 * @param {Element} element
 * @param {Document} page
 * @returns {Element | undefined}
 */
function counterpart(element, page) {
  const parent = element.parentElement;
  if (!parent) return page.documentElement;
  /** @param {Element | undefined} holder */
  const alike = (holder) =>
    [...(holder?.children ?? [])].filter(
      (child) => child.localName === element.localName && child.className === element.className,
    );
  return page.getElementById(element.id) ?? alike(counterpart(parent, page))[alike(parent).indexOf(element)];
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

  /**
   * @param {Place} previous
   * @param {Document} page
   */
  takeOver(previous, page) {
    for (const element of previous.scrolled) {
      const twin = element.isConnected && counterpart(element, page);
      if (!twin) continue;
      twin.scrollTo({ top: element.scrollTop, left: element.scrollLeft, behavior: "instant" });
      this.scrolled.add(twin);
    }
  }
}
