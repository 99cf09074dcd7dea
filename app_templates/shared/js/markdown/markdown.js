// CommonMark and GitHub's extensions, as elements. Markup in the text stays text. Styled by css/markdown.css.
import { h } from "../core/dom.js";
import { cells, readBlocks } from "./blocks.js";
import { inline } from "./inline.js";
import { EAST_ASIAN } from "./links.js";

/**
 * @import {Block} from "./blocks.js"
 * @import {Cite, Context} from "./inline.js"
 */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
// In characters. Longer cells wrap, but no column is squeezed below this.
const READABLE_WIDTH = 18;

/**
 * By its words, and not as `dir="auto"` by its first letter: an Arabic sentence may start with "API".
 * @param {string} text
 */
function direction(text) {
  const words = text.replace(/https?:\S+/g, "").match(/[\p{L}\p{M}]+/gu);
  if (!words) return null;
  const share = words.filter((word) => RIGHT_TO_LEFT.test(word)).length / words.length;
  return share > (RIGHT_TO_LEFT.test(words[0]) ? 0.15 : 0.4) ? "rtl" : "ltr";
}

/** @param {Block[]} blocks */
function spacedOut(blocks) {
  return blocks.some((block, index) => index > 0 && block.first > blocks[index - 1].last + 1);
}

/**
 * @param {Block} block
 * @param {Context} context
 */
function table({ mark, lines }, context) {
  const aligns = cells(mark).map((cell) => {
    const left = /:-/.test(cell);
    return /-:/.test(cell) ? (left ? "center" : "right") : left && "left";
  });
  const [head, ...body] = lines.map((line, row) => {
    const texts = cells(line);
    // What is past the last column joins it, where GitHub would drop it.
    texts.push(texts.splice(aligns.length - 1).join("|"));
    const shown = aligns.map((align, column) => {
      const cell = h(row ? "td" : "th", { align }, inline(texts[column]?.trim() ?? "", context, true));
      const text = `${cell.textContent}`;
      const width = text.length * (EAST_ASIAN.test(text) ? 2 : 1);
      cell.style.minWidth = `${Math.min(width, READABLE_WIDTH)}ch`;
      return cell;
    });
    return h("tr", {}, shown);
  });
  const whole = h("table", {}, h("thead", {}, head), body.length > 0 && h("tbody", {}, body));
  return h("div", { class: "wide", tabindex: 0 }, whole);
}

/**
 * The blocks of `text`, for an element of the class `markdown`.
 * @param {string} text
 * @param {{base?: string, cite?: Cite, topHeading?: number}} [settings] `base` is what relative links are
 *   relative to. `topHeading` is the level in the page's outline at which the text's headings start.
 */
export function markdown(text, { base, cite, topHeading = 2 } = {}) {
  const { blocks, definitions } = readBlocks(text);
  const context = { definitions, base, cite };
  /** @type {number[]} */
  let outline = [];

  /** @param {Block} block */
  const words = ({ lines }) => inline(lines.join("\n").trim(), context);

  /**
   * Its tag follows the page's outline, which may skip no level. Its look follows the number of #.
   * @param {Block} block
   */
  function heading(block) {
    outline = [...outline.filter((size) => size < block.size), block.size];
    const tag = /** @type {"h2"} */ (`h${Math.min(6, topHeading + outline.length - 1)}`);
    return h(tag, { "data-level": block.size }, words(block));
  }

  /**
   * @param {Block} block
   * @param {boolean} loose
   */
  function item({ children }, loose) {
    const task = children[0]?.kind === "text" && /^\[([ x])\]\s/i.exec(children[0].lines[0] ?? "");
    if (task) children[0].lines[0] = children[0].lines[0].slice(4);
    const parts = draw(children);
    if (task) {
      const checked = task[1] !== " " && "";
      const label = checked === false ? "To do" : "Done";
      parts[0]?.prepend(h("input", { type: "checkbox", disabled: "", checked, "aria-label": label }), " ");
    }
    const content = parts.flatMap((part) => (!loose && part.tagName === "P" ? [...part.childNodes] : part));
    return h("li", { class: task && "task" }, content);
  }

  /**
   * @param {Block} block
   * @returns {HTMLElement}
   */
  function element(block) {
    const { kind, children, lines, mark } = block;
    if (kind === "text") return h("p", {}, words(block));
    if (kind === "heading") return heading(block);
    if (kind === "rule") return h("hr");
    if (kind === "table") return table(block, context);
    if (kind === "quote") return h("blockquote", {}, draw(children));
    if (kind === "code") {
      const code = (mark ? lines : lines.slice(0, block.last - block.first + 1)).join("\n");
      return h("pre", { class: "wide", tabindex: 0, dir: "ltr" }, h("code", {}, code));
    }
    const loose = spacedOut(children) || children.some((child) => spacedOut(child.children));
    const items = children.map((child) => item(child, loose));
    return mark[1] ? h("ol", { start: Number.parseInt(mark, 10) }, items) : h("ul", {}, items);
  }

  /** @param {Block[]} siblings */
  function draw(siblings) {
    return siblings.filter(({ kind, lines }) => kind !== "text" || lines.length).map(element);
  }

  const elements = draw(blocks);
  const overall = direction(text) ?? "auto";
  for (const shown of elements) {
    const prose = /** @type {Element} */ (shown.cloneNode(true));
    for (const code of prose.querySelectorAll("code")) code.remove();
    for (const part of prose.querySelectorAll("li,th,td,p")) part.append(" ");
    shown.dir ||= direction(`${prose.textContent}`) ?? overall;
  }
  return elements;
}
