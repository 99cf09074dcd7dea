// What WCAG does not ask contrast of.

const INACTIVE = ":disabled, [aria-disabled=true i]";
export const LANGUAGE = /[\p{L}\p{N}\p{Sc}]/u;

/** @param {Element} element */
function isShowing(element) {
  const { right, left, bottom } = element.getBoundingClientRect();
  const inView = right > 0 && bottom > 0 && left < (element.ownerDocument.defaultView?.innerWidth ?? 0);
  return inView && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

export class Exemptions {
  /** @type {Set<Element>} Each with all that is inside it. */
  inactive = new Set();
  /** @type {Set<Element>} */
  modals = new Set();

  /** @param {(Document | ShadowRoot)[]} roots */
  constructor(roots) {
    for (const root of roots) {
      for (const element of root.querySelectorAll("[inert]")) this.inactive.add(element);
      for (const control of root.querySelectorAll(INACTIVE)) {
        const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
        const labels = /** @type {HTMLInputElement} */ (control).labels ?? [];
        for (const part of [control, ...labels, ...ids.flatMap((id) => root.getElementById(id) ?? [])]) {
          this.inactive.add(part);
        }
      }
      for (const modal of root.querySelectorAll(":modal, [aria-modal=true i]")) {
        if (isShowing(modal)) this.modals.add(modal);
      }
    }
  }

  /**
   * @param {Element} element
   * @param {PaintedBox | undefined} parent
   */
  covers(element, parent) {
    if (this.inactive.has(element)) return true;
    return !this.modals.has(element) && (parent?.exempt ?? this.modals.size > 0);
  }
}

/**
 * Whether text says something in a language. A lone letter in a control with another name is its icon.
 * @param {string} text
 * @param {Element} element
 */
export function isLanguage(text, element) {
  if (!/^\p{L}$/u.test(text)) return LANGUAGE.test(text);
  const control = element.closest(":is(button, a, [role=button])[aria-label]");
  const words = control?.getAttribute("aria-label")?.toLowerCase().split(/\s+/);
  return (
    control?.textContent?.trim() !== text || !!words?.some((word) => word.startsWith(text.toLowerCase()))
  );
}
