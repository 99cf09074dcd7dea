// A list can be worked with the arrow keys while the focus stays on one element, which names the current item.

/** @param {Element} element */
export function followsActiveDescendant(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return [...root.querySelectorAll("[aria-activedescendant]")].some((owner) => {
    if (!owner.matches("input, textarea, button, [tabindex], [contenteditable]")) return false;
    const named = (/** @type {string} */ name) =>
      (owner.getAttribute(name) ?? "").split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
    const [current] = named("aria-activedescendant");
    const list = current?.closest("[role=menu], [role=listbox], [role=tree], [role=grid]");
    const lists = [owner, ...named("aria-controls"), ...named("aria-owns"), ...(list ? [list] : [])];
    // The box that scrolls may be a wrapper round the list.
    return lists.some((one) => one.contains(element) || (one !== owner && one.parentElement === element));
  });
}
