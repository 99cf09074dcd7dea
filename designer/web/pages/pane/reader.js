// Shows a page as a reader with other needs would have it: less motion, right to left, or larger text.

import { shadowRoots } from "./look.js";
import { reduceMotion } from "./motion_query.js";

/** @param {any} holder A style sheet, or a rule that holds rules. */
function reduceMotionIn(holder) {
  const query = holder.media?.mediaText;
  if (query?.includes("prefers-reduced-motion")) holder.media.mediaText = reduceMotion(query);
  try {
    for (const rule of holder.cssRules ?? []) reduceMotionIn(rule.styleSheet ?? rule);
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
    for (const scope of this.needs.reducedMotion ? [page, ...shadowRoots(page)] : []) {
      [...scope.styleSheets, ...scope.adoptedStyleSheets].forEach(reduceMotionIn);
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
