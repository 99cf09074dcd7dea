// Typing over a node's text. Values from the data show as chips.

/** @typedef {{text: string, source?: string}} Piece A chip has the `source` that it stands for. */

/** @param {Element} element */
function backdropOf(element) {
  const layers = [];
  for (let each = /** @type {Element | null} */ (element); each; each = each.parentElement) {
    const colour = getComputedStyle(each).backgroundColor;
    layers.push(`linear-gradient(${colour}, ${colour})`);
  }
  return `${layers.join()}, ${getComputedStyle(document.documentElement).backgroundColor}`;
}

/**
 * The element that shows a node's own words, which may be a tab or a field's label.
 * @param {Element} element
 * @param {boolean} isTab
 */
function wordsOf(element, isTab) {
  const panels = element.parentElement;
  if (isTab && panels) return panels.previousElementSibling?.children[[...panels.children].indexOf(element)];
  if (element.matches(".ui-markdown")) return element;
  const hasWords = (/** @type {Node} */ node) => node.nodeType === Node.TEXT_NODE;
  return [element, ...element.querySelectorAll("*")].find(
    (one) => one.closest("[data-node]") === element && [...one.childNodes].some(hasWords),
  );
}

/** @param {Piece} piece */
function pieceNode({ text, source }) {
  if (!source) return text;
  const chip = Object.assign(document.createElement("span"), { textContent: text, contentEditable: "false" });
  chip.dataset.source = source;
  return chip;
}

/**
 * Enter or leaving the box gives its text; Escape gives null.
 * @param {Element} element
 * @param {{pieces: Piece[], isTab: boolean}} words
 * @param {(text: string | null) => void} done
 */
export function typeOver(element, { pieces, isTab }, done) {
  const words = wordsOf(element, isTab) ?? element;
  const [rect, style] = [words.getBoundingClientRect(), getComputedStyle(words)];
  const field = document.createElement("div");
  Object.assign(field, { className: "typing", contentEditable: "plaintext-only", dir: "auto" });
  Object.assign(field, { role: "textbox", ariaLabel: "Text" });
  const left = Math.max(rect.left, 0);
  const { font, color, textAlign, padding, letterSpacing, borderRadius } = style;
  Object.assign(field.style, { font, color, textAlign, padding, letterSpacing, borderRadius });
  Object.assign(field.style, {
    top: `${rect.top}px`,
    left: `${left}px`,
    minWidth: `${Math.min(Math.max(rect.width, 24), innerWidth - left)}px`,
    maxWidth: `${innerWidth - left}px`,
    minHeight: `${words === element || isTab ? rect.height : 0}px`,
    background: backdropOf(words),
  });
  field.append(...pieces.map(pieceNode));
  let cancelled = false;
  field.onkeydown = (event) => {
    cancelled = event.key === "Escape";
    if (event.isComposing || !(cancelled || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    field.blur();
  };
  field.onblur = () => {
    field.onblur = null;
    const parts = [...field.childNodes].map(
      (node) => (node instanceof HTMLElement && node.dataset.source) || node.textContent,
    );
    field.remove();
    done(cancelled ? null : parts.join("").trim());
  };
  document.body.append(field);
  field.focus();
  getSelection()?.selectAllChildren(field);
  // One key must not wipe out a value from the data.
  if (pieces.some((piece) => piece.source)) getSelection()?.collapseToEnd();
}
