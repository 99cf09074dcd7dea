/**
 * Types a question into a chat page's text box, and presses Enter.
 * @param {Document} page
 * @param {string} text
 */
export function typeAndSend(page, text) {
  const box = page.querySelector("textarea");
  if (!box) return;
  const how = { bubbles: true, cancelable: true, composed: true };
  box.value = text;
  box.dispatchEvent(new InputEvent("input", { ...how, inputType: "insertText", data: text }));
  for (const type of ["keydown", "keyup"]) {
    box.dispatchEvent(new KeyboardEvent(type, { ...how, key: "Enter", code: "Enter", keyCode: 13 }));
  }
  // The designer's next key is meant for the window.
  box.blur();
}
