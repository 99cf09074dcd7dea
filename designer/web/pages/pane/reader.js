// Shows a page as a reader with other needs would have it: less motion, touch, right to left, or larger text.

import { withoutHover } from "./finger.js";
import { shadowRoots } from "./look.js";
import { rewriteQuery } from "./media_query.js";

/**
 * @param {any} holder A style sheet, or a rule that holds rules.
 * @param {ReaderNeeds} needs
 */
function rewriteRules(holder, needs) {
  const query = holder.media?.mediaText;
  const rewritten = query && rewriteQuery(query, needs);
  if (rewritten !== query) holder.media.mediaText = rewritten;
  const selector = needs.touch && holder.selectorText;
  if (selector && withoutHover(selector) !== selector) holder.selectorText = withoutHover(selector);
  try {
    for (const rule of holder.cssRules ?? []) rewriteRules(rule.styleSheet ?? rule, needs);
  } catch {
    // The rules of a sheet from another origin cannot be read.
  }
}

export class Reader {
  /** @type {Animation[]} */
  enlargements = [];

  /** @param {ReaderNeeds} needs */
  constructor(needs) {
    this.needs = needs;
  }

  /**
   * To be called after every change to the page, so that its scripts never see the other answer.
   * @param {Document} page
   */
  follow(page) {
    const root = page.documentElement;
    if (this.needs.rightToLeft && root && root.dir !== "rtl") root.dir = "rtl";
    for (const scope of this.needs.reducedMotion || this.needs.touch ? [page, ...shadowRoots(page)] : []) {
      for (const sheet of [...scope.styleSheets, ...scope.adoptedStyleSheets])
        rewriteRules(sheet, this.needs);
    }
    if (this.needs.textScale !== 1) this.enlargeText(page);
  }

  /**
   * Sizes in px ignore the root's font size, so each element is enlarged, as a browser's text zoom does.
   * Animations do that without adding anything that the app could find.
   * @param {Document} page
   */
  enlargeText(page) {
    const scale = this.needs.textScale;
    for (const animation of this.enlargements) animation.cancel();
    const elements = [page, ...shadowRoots(page)].flatMap((scope) => [
      ...scope.querySelectorAll(scope === page ? "body, body *" : "*"),
    ]);
    /** @param {string} size */
    const scaled = (size) => (size.endsWith("px") ? `${Number.parseFloat(size) * scale}px` : size);
    const sizes = elements.map((element) => {
      const { fontSize, lineHeight } = getComputedStyle(element);
      return { fontSize: scaled(fontSize), lineHeight: scaled(lineHeight) };
    });
    this.enlargements = elements.map((element, index) => element.animate(sizes[index], { fill: "forwards" }));
  }
}
