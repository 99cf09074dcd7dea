/**
 * Gives a turn of the wheel, which a shield has caught, to whatever scrolls around an element.
 * @param {Element | null | undefined} start
 * @param {WheelEvent} event
 */
export function scrollAround(start, event) {
  for (let element = start; element; element = element.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(element).overflow)) continue;
    const before = element.scrollLeft + element.scrollTop;
    element.scrollBy({ left: event.deltaX, top: event.deltaY, behavior: "instant" });
    if (element.scrollLeft + element.scrollTop !== before) return event.preventDefault();
  }
}
