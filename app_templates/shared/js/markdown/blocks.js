// Reads lines into a tree of blocks. Each line first continues the open quotes and list items, then may open more.
import { DEEPEST } from "./emphasis.js";
import { readTarget, referenceKey } from "./links.js";

/**
 * @import {Target} from "./links.js"
 * @typedef {object} Block
 * @property {"root" | "quote" | "list" | "item" | "text" | "heading" | "code" | "rule" | "table"} kind
 * @property {Block[]} children
 * @property {string[]} lines
 * @property {number} first The number of its first line.
 * @property {number} last The number of its last line that is not blank.
 * @property {string} mark A list's first marker, a code block's fence, or a table's row of dashes.
 * @property {number} size A heading's level, or the indent of an item's or a code block's content.
 */

const RULE = /^([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const MARKER = /^(?:[-*+]|\d{1,9}[.)])(?=[ \t]|$)/;

/** @param {string} row */
export function cells(row) {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|"));
}

/**
 * Moves the link definitions at the start of a paragraph to `definitions`.
 * @param {Block} paragraph
 * @param {Map<string, Target>} definitions
 */
function takeDefinitions(paragraph, definitions) {
  let text = paragraph.lines.join("\n");
  for (;;) {
    const [head, label] = /^\[((?:\\.|[^\\[\]]){1,999})\]:/s.exec(text) ?? [""];
    const target = label?.trim() && readTarget(text.slice(head.length), /^[ \t]*(\n|$)/);
    // "[1]: Billing" is meant to be read, and a definition is never shown.
    if (!target || /^\p{L}*$/u.test(target.url)) break;
    if (!definitions.has(referenceKey(label))) definitions.set(referenceKey(label), target);
    text = text.slice(head.length + target.length);
  }
  paragraph.lines = text ? text.split("\n") : [];
}

/** @param {string} source */
export function readBlocks(source) {
  /** @type {Map<string, Target>} */
  const definitions = new Map();
  /** @type {Block[]} The quotes and items that the last line was in, outermost first. */
  const open = [{ kind: "root", children: [], lines: [], first: 0, last: 0, mark: "", size: 0 }];
  /** @type {Block | undefined} The paragraph, code or table that more lines may join. */
  let leaf;
  let rest = "";
  let column = 0;
  let number = 0;
  let depth = 1;

  function indent() {
    let end = column;
    for (const space of /^[ \t]*/.exec(rest)?.[0] ?? "") end += space === "\t" ? 4 - (end % 4) : 1;
    return end - column;
  }

  /** @param {number} columns A tab may be used up only in part. */
  function skip(columns) {
    for (let left = columns; left > 0; left--, column++) {
      rest = (rest[0] === "\t" ? " ".repeat(3 - (column % 4)) : "") + rest.slice(1);
    }
  }

  function skipQuoteMark() {
    if (indent() > 3 || !/^[ \t]*>/.test(rest)) return false;
    skip(indent() + 1);
    skip(Math.min(1, indent()));
    return true;
  }

  function extend(count = open.length) {
    for (const block of open.slice(0, count)) block.last = number;
  }

  function closeLeaf() {
    if (leaf?.kind === "text") takeDefinitions(leaf, definitions);
    leaf = undefined;
    open.length = depth;
  }

  /**
   * @param {Block["kind"]} kind
   * @param {Partial<Block>} [fields]
   * @param {Block} [parent]
   */
  function add(kind, fields, parent = open[depth - 1]) {
    closeLeaf();
    const block = {
      kind,
      children: [],
      lines: [],
      first: number,
      last: number,
      mark: "",
      size: 0,
      ...fields,
    };
    parent.children.push(block);
    extend();
    return block;
  }

  /** @param {Block} block */
  function continues({ kind, size, children }) {
    if (kind === "quote") {
      const marked = skipQuoteMark();
      if (marked) extend(depth + 1);
      return marked;
    }
    const inside = rest.trim() ? indent() >= size : children.length > 0;
    if (inside) skip(Math.min(size, indent()));
    return inside;
  }

  function openItem() {
    const text = rest.trimStart();
    const mark = indent() < 4 && !RULE.test(text) && MARKER.exec(text)?.[0];
    if (!mark) return false;
    const empty = text.trim() === mark;
    const interrupts = leaf?.kind === "text" && depth === open.length;
    // Models go on with "3." straight under a line that introduces it. A year that ends a sentence is no item.
    const introduced = /[:：]\**\s*$/.test(leaf?.lines.at(-1) ?? "");
    if (interrupts && (empty || !(introduced || /^(\D|1\D)/.test(mark)))) return false;
    const start = column;
    skip(indent() + mark.length);
    skip(empty || indent() > 4 ? 1 : indent());
    const before = open[depth - 1].children.at(-1);
    const list =
      before?.kind === "list" && before.mark.at(-1) === mark.at(-1) ? before : add("list", { mark });
    return add("item", { size: column - start }, list);
  }

  /**
   * @param {Block} code
   * @returns {boolean} Whether the line belongs to it.
   */
  function continueCode(code) {
    const text = rest.trim();
    if (!code.mark && text && indent() < 4) return false;
    if (code.mark && indent() < 4 && text.startsWith(code.mark) && /^(`+|~+)$/.test(text)) leaf = undefined;
    else {
      skip(Math.min(code.size, indent()));
      code.lines.push(rest);
    }
    if (code.mark || text) {
      code.last = number;
      extend();
    }
    return true;
  }

  /**
   * A line of dashes or equals signs makes a heading or a table of the text above it.
   * @param {Block} paragraph
   * @param {string} text
   */
  function underline(paragraph, text) {
    if (/^(=+|-+)\s*$/.test(text)) {
      takeDefinitions(paragraph, definitions);
      if (!paragraph.lines.length) return false;
      leaf = undefined;
      extend();
      return Object.assign(paragraph, { kind: "heading", size: text[0] === "=" ? 1 : 2, last: number });
    }
    const columns = cells(text);
    if (!columns.every((cell) => /^\s*:?-+:?\s*$/.test(cell))) return false;
    if (columns.length !== cells(paragraph.lines.at(-1) ?? "").length) return false;
    leaf = add("table", { mark: text, lines: paragraph.lines.splice(-1), first: number - 1 });
    return true;
  }

  function readLeaf() {
    const text = rest.replace(/^[ \t]+/, "");
    if (!text) return closeLeaf();
    const inPlace = depth === open.length;
    if (indent() < 4) {
      if (inPlace && leaf?.kind === "text" && underline(leaf, text)) return;
      if (RULE.test(text)) return add("rule");
      const size = /^#{1,6}(?=[ \t]|$)/.exec(text)?.[0].length;
      if (size) return add("heading", { size, lines: [text.slice(size).replace(/[ \t]#+[ \t]*$/, "")] });
      const mark = FENCE.exec(text)?.[0];
      if (mark) {
        leaf = add("code", { mark, size: indent() });
        return;
      }
    } else if (leaf?.kind !== "text") {
      leaf = add("code", { size: 4 });
      return continueCode(leaf);
    }
    // A paragraph goes on even where its line lacks the marks of the quotes and items around it.
    if (leaf?.kind !== "text" && !(inPlace && leaf?.kind === "table")) leaf = add("text");
    leaf.lines.push(text);
    leaf.last = number;
    extend();
  }

  /** @param {string} line */
  function readLine(line) {
    [rest, column, depth] = [line, 0, 1];
    number++;
    while (depth < open.length && continues(open[depth])) depth++;
    if (depth === open.length && leaf?.kind === "code" && continueCode(leaf)) return;
    while (depth < DEEPEST) {
      const container = skipQuoteMark() ? add("quote") : openItem();
      if (!container) break;
      depth = open.push(container);
    }
    readLeaf();
  }

  for (const line of source.replace(/\r?\n$/, "").split(/\r\n?|\n/)) readLine(line);
  closeLeaf();
  return { blocks: open[0].children, definitions };
}
