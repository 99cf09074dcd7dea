// No script can ask an element for its listeners. In the keyboard rule's trial this runs first, and marks them.
{
  /** @param {unknown} target */
  const mark = (target, value = "") =>
    target instanceof Element && target.setAttribute("data-hears-clicks", value);
  const listen = EventTarget.prototype.addEventListener;
  /** @type {WeakMap<EventTarget, Set<string>>} */
  const heard = new WeakMap();
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (this instanceof Element) {
      const types = (heard.get(this) ?? new Set()).add(type);
      heard.set(this, types);
      // A framework's root listens for everything.
      if (types.has("click")) mark(this, types.size > 8 ? "root" : "");
    }
    return listen.call(this, type, ...rest);
  };
  const onclick = Object.getOwnPropertyDescriptor(HTMLElement.prototype, "onclick");
  Object.defineProperty(HTMLElement.prototype, "onclick", {
    ...onclick,
    set(handler) {
      if (handler && heard.get(this)?.has("click") !== true) mark(this);
      onclick?.set?.call(this, handler);
    },
  });
}
