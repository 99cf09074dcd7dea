// Outlines, drawn in the proxy page over the app, whose own DOM is never touched.

const STYLE = `
.shield, .outlines { position: absolute; inset: 0; z-index: 1; overflow: hidden; }
.outlines { pointer-events: none; }
.outlines div { position: absolute; box-sizing: border-box; }
.selected { outline: calc(2px / var(--scale)) solid #2aa9ff; outline-offset: 1px; border-radius: 2px; }
.marked { outline: calc(2px / var(--scale)) solid #ff3d8b; outline-offset: 2px; border-radius: 2px; box-shadow: 0 0 0 2px #fff; }
.margin { border: solid #f6a04d55; }
.padding { border: solid #6fcf8555; background: #2aa9ff33 padding-box; outline: 1px solid #2aa9ff; }
.tag { padding: 2px 6px; border-radius: 4px; background: #0b5bb5; color: #fff; white-space: nowrap;
  font: 600 calc(11px / var(--scale)) system-ui, sans-serif; }
.rewrite { position: absolute; z-index: 2; box-sizing: border-box; padding: 2px 4px; border: 0; border-radius: 4px;
  outline: 2px solid #2aa9ff; background: #fff; color: #111; resize: none; field-sizing: content; }`;

/**
 * @param {string} className
 * @param {Partial<CSSStyleDeclaration>} [style]
 */
export function box(className, style = {}) {
  const made = document.createElement("div");
  made.className = className;
  Object.assign(made.style, style);
  return made;
}

/**
 * @param {DOMRect} rect
 * @param {number[]} [around] Top, right, bottom and left.
 */
export function covering(rect, [top, right, bottom, left] = [0, 0, 0, 0]) {
  return {
    top: `${rect.top - top}px`,
    left: `${rect.left - left}px`,
    width: `${rect.width + left + right}px`,
    height: `${rect.height + top + bottom}px`,
  };
}

/**
 * @param {Element} element
 * @param {string} name
 */
function boxModel(element, name) {
  const [rect, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
  /** @param {string} property */
  const sides = (property) =>
    ["top", "right", "bottom", "left"].map((side) =>
      Math.max(Number.parseFloat(style.getPropertyValue(`${property}-${side}`)) || 0, 0),
    );
  /** @param {number[]} widths */
  const border = (widths) => ({ borderWidth: widths.map((width) => `${width}px`).join(" ") });
  const edge =
    rect.left > innerWidth / 2 ? { right: `${innerWidth - rect.right}px` } : { left: `${rect.left}px` };
  const side =
    rect.top > 40 ? { bottom: `${innerHeight - rect.top + 3}px` } : { top: `${rect.bottom + 3}px` };
  const tag = box("tag", { ...side, ...edge });
  tag.textContent = `${name}  ${Math.round(rect.width)} × ${Math.round(rect.height)}`;
  return [
    box("margin", { ...covering(rect, sides("margin")), ...border(sides("margin")) }),
    box("padding", { ...covering(rect), ...border(sides("padding")) }),
    tag,
  ];
}

export class Overlay {
  // Takes the pointer, so that inspecting a button does not press it.
  shield = box("shield");
  outlines = box("outlines");

  constructor() {
    const sheet = document.createElement("style");
    sheet.textContent = STYLE;
    document.body.append(sheet, this.shield, this.outlines);
  }

  /** @param {{ hovered?: Element, name: string, selected?: Element, marked: Element[] }} parts */
  draw({ hovered, name, selected, marked }) {
    /**
     * @param {string} className
     * @param {Element[]} elements
     */
    const outline = (className, elements) =>
      elements
        .filter((element) => element.checkVisibility())
        .map((element) => box(className, covering(element.getBoundingClientRect())));
    this.outlines.replaceChildren(
      ...outline("marked", marked),
      ...outline("selected", selected ? [selected] : []),
      ...(hovered ? boxModel(hovered, name) : []),
    );
  }

  /**
   * A text box in the element's place. Enter or leaving it takes the text; Escape does not.
   * @param {Element} element
   * @param {string} before
   * @param {(text: string) => void} take
   */
  rewrite(element, before, take) {
    const [rect, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
    const field = document.createElement("textarea");
    const left = Math.max(Math.min(rect.left - 4, innerWidth - 128), 4);
    Object.assign(field, { className: "rewrite", value: before, ariaLabel: "New text" });
    Object.assign(field.style, {
      top: `${rect.top - 2}px`,
      left: `${left}px`,
      minWidth: `${Math.min(Math.max(rect.width + 8, 120), innerWidth - left - 4)}px`,
      maxWidth: `${innerWidth - left - 4}px`,
      font: `${style.fontWeight} ${style.fontSize} / ${style.lineHeight} ${style.fontFamily}`,
    });
    field.onkeydown = (event) => {
      if (event.key === "Escape") field.value = before;
      if (event.isComposing || !["Escape", "Enter"].includes(event.key)) return;
      event.preventDefault();
      field.blur();
    };
    field.onblur = () => {
      field.onblur = null;
      field.remove();
      if (field.value.trim() && field.value.trim() !== before) take(field.value.trim());
    };
    document.body.append(field);
    field.focus();
    field.select();
  }
}
