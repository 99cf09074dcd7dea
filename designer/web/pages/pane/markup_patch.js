// Makes a running template's static markup what a fresh load of the edited page would have.

// What loads or runs something.
const ACTIVE =
  "script, style, meta, base, link, noscript, img, image, use, iframe, object, embed, video, audio";
// Which of these is chosen depends on the order in which they came.
const CHOICES = "option, input[type=radio]";
// The attributes by which the runtime finds its parts.
const HOOK = /^(id$|data-|on|autofocus)/;

/** @param {Node} node */
function isInert(node) {
  const elements = node instanceof Element ? [node, ...node.querySelectorAll("*")] : [];
  return !elements.some(
    (one) => one.matches(`${ACTIVE}, ${CHOICES}`) || one.getAttributeNames().some((name) => HOOK.test(name)),
  );
}

/**
 * Whether they are one element but for what they hold.
 * @param {Node} old
 * @param {Node} fresh
 */
function isSameHolder(old, fresh) {
  return old instanceof Element && old.cloneNode().isEqualNode(fresh.cloneNode());
}

/**
 * The steps that give `live` the children of `fresh`. Null where the runtime has a hand in what differs.
 * @param {Element} old
 * @param {Element} fresh
 * @param {Element} live
 * @returns {(() => void)[] | null}
 */
function stepsWithin(old, fresh, live) {
  const [was, now, shown] = [old, fresh, live].map((parent) => [...parent.childNodes]);
  const isRuntimeSlot = old.id && !old.childElementCount;
  if (isRuntimeSlot || was.length !== shown.length) return null;
  if (was.some((node, at) => node.nodeName !== shown[at].nodeName)) return null;
  /** @param {Node[]} gone @param {Node[]} come @param {number} at */
  const replacing = (gone, come, at) => {
    if (![...gone, ...come].every(isInert) || gone.some((node, step) => !node.isEqualNode(shown[at + step])))
      return null;
    return [
      () => {
        const next = shown[at + gone.length] ?? null;
        for (const node of come) live.insertBefore(live.ownerDocument.importNode(node, true), next);
        for (const node of shown.slice(at, at + gone.length)) node.remove();
      },
    ];
  };
  if (was.length === now.length) {
    const parts = was.map((node, at) => {
      if (node.isEqualNode(now[at])) return [];
      const three = /** @type {[Element, Element, Element]} */ ([node, now[at], shown[at]]);
      return isSameHolder(node, now[at]) ? stepsWithin(...three) : replacing([node], [now[at]], at);
    });
    return parts.includes(null) ? null : parts.flatMap((steps) => steps ?? []);
  }
  const most = Math.min(was.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head].isEqualNode(now[head])) head += 1;
  while (head + tail < most && was[was.length - 1 - tail].isEqualNode(now[now.length - 1 - tail])) tail += 1;
  return replacing(was.slice(head, was.length - tail), now.slice(head, now.length - tail), head);
}

/**
 * Changes all or nothing, and says which.
 * @param {Document} page
 * @param {[string, string]} versions The page before and after, without the text of its scripts and styles.
 */
export function patchMarkup(page, versions) {
  const [old, fresh] = versions.map((html) => new DOMParser().parseFromString(html, "text/html"));
  const sameFrame =
    old.compatMode === fresh.compatMode &&
    old.head.isEqualNode(fresh.head) &&
    isSameHolder(old.documentElement, fresh.documentElement) &&
    isSameHolder(old.body, fresh.body) &&
    // What a template element holds takes no part in a comparison.
    ![old, fresh].some((version) => version.querySelector("template"));
  const steps = sameFrame ? stepsWithin(old.body, fresh.body, page.body) : null;
  for (const step of steps ?? []) step();
  return !!steps;
}
