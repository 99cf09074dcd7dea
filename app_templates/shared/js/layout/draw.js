// From compiled nodes to elements that keep themselves up to date.
import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { toList } from "../data/values.js";
import { placeChildren } from "../page/render.js";
import { evaluate, extend, forms, isTrue, withValues } from "./evaluate.js";
import { detached, effect, onCleanup, signal, watch } from "./reactive.js";

/** @import {Scope} from "./evaluate.js" */
/**
 * @typedef {{type: string, props: Props, narrow?: Props, wide?: Props, look?: any, id?: string, at?: string,
 *   when?: any, repeat?: {in: any, as: string, key?: any}, children?: LayoutNode[]}} LayoutNode
 * @typedef {Record<string, any>} Props Reading one inside an effect runs that effect again when it changes.
 * @typedef {HTMLElement & {props?: Props}} Drawn
 * @typedef {object} Context
 * @property {LayoutNode} node
 * @property {Scope} scope
 * @property {<T extends Element>(parent: T, onChange?: (children: Drawn[]) => void, scope?: Scope) => T} children
 * @typedef {(props: Props, context: Context) => HTMLElement} Component
 */

const MAX_COPIES = 10000;
/** @type {Record<string, Component>} */
const components = {};
/** "narrow", "wide" or "". */
export const widthBand = /* @__PURE__ */ signal("");
let copies = 0;

/**
 * @param {string} type
 * @param {Component} component
 */
export function define(type, component) {
  components[type] = component;
}

/**
 * @param {LayoutNode} node
 * @param {Scope} scope
 * @returns {Props}
 */
function propsOf(node, scope) {
  /** @type {(own: Props, name: string) => any} */
  const get = (own, name) => {
    let tree = own[name];
    if (uses("widths")) tree = /** @type {Props} */ (node)[widthBand.get()]?.[name] ?? tree;
    return tree === undefined ? tree : evaluate(tree, scope);
  };
  return new Proxy(node.props ?? {}, { get });
}

/**
 * In a skeleton the scope has `#bones`, the heights of the bars that stand for content.
 * @param {LayoutNode} node
 * @param {Scope} scope
 * @param {string | undefined} address None within a block or a skeleton.
 */
function drawNode(node, scope, address) {
  const { type, id, look } = node;
  const bone = scope["#bones"]?.[type];
  const props = propsOf(node, scope);
  /** @type {Context["children"]} */
  const children = (parent, onChange, inner = scope) =>
    drawNodes(
      parent,
      node.children ?? [],
      inner,
      (uses("block") ? type !== "block" && address : address) && `${address}.children.`,
      onChange,
    );
  /** @type {Drawn} */
  const element =
    bone === undefined
      ? components[type](props, { node, scope, children })
      : h("i", { class: "bone", hidden: !bone, style: { height: `${bone}px` } });
  if (uses("child_props")) element.props = props;
  if (bone === undefined) element.classList.add(`ui-${type}`);
  if (address) element.dataset.node = address;
  if (uses("ids") && id && !scope["#bones"]) element.id = element.dataset.id = id;
  if (uses("bound_look")) {
    effect(() => {
      const classes = evaluate(look, scope)?.match(/\S+/g) ?? [];
      element.classList.add(...classes);
      onCleanup(() => element.classList.remove(...classes));
    });
  } else if (look) element.className += ` ${look}`;
  return element;
}

/** @param {{index0: number, length: number}} place */
function loopAt({ index0, length }) {
  const revindex = length - index0;
  return {
    index: index0 + 1,
    index0,
    revindex,
    revindex0: revindex - 1,
    first: !index0,
    last: revindex < 2,
    length,
  };
}

/** @typedef {(node: LayoutNode, scope: Scope, address: string | undefined, onChange: (elements: HTMLElement[]) => void) => void} Slot */

/**
 * Keeps an element for as long as `when` is true.
 * @type {Slot}
 */
const drawWhen = (node, scope, address, onChange) => {
  if (uses("when") && "when" in node) {
    const shown = signal(false);
    effect(() => shown.set(isTrue(evaluate(node.when, scope))));
    effect(() => {
      const [elements, end] = detached(shown.get() ? () => [drawNode(node, scope, address)] : () => []);
      onCleanup(end);
      onChange(elements);
    });
  } else onChange([drawNode(node, scope, address)]);
};

/**
 * Keeps an element for each item that passes `when`. An item keeps its element for as long as it keeps its key.
 * @type {Slot}
 */
const drawCopies = (node, scope, address, onChange) => {
  const repeat = /** @type {Props} */ (node.repeat);
  const bones = scope["#bones"];
  let drawn = new Map();
  /** @param {() => any} place */
  const scopeOf = (place) =>
    extend(
      scope,
      uses("root.loop")
        ? { [repeat.as]: () => place().item, loop: () => loopAt(place()) }
        : { [repeat.as]: place },
    );
  const clear = () => {
    for (const copy of drawn.values()) copy.end();
  };
  onCleanup(clear);
  effect(() => {
    const items = bones ? [null, null, null] : toList(evaluate(repeat.in, scope));
    const next = new Map();
    /** @type {any} */
    let now;
    const trial = scopeOf(() => now);
    const room = MAX_COPIES - copies + drawn.size;
    const elements = [];
    for (const [index0, item] of items.entries()) {
      now = uses("root.loop") ? { item, index0, length: items.length } : item;
      if (uses("repeat.when") && !bones && !isTrue(evaluate(node.when ?? true, trial))) continue;
      if (next.size >= room) {
        elements.push(h("p", { class: "muted" }, t(`${items.length - index0} not shown`)));
        break;
      }
      let key = JSON.stringify(evaluate(repeat.key, trial) ?? [index0]);
      if (next.has(key)) key += `#${index0}`;
      let copy = drawn.get(key);
      if (!copy) {
        const { get, set } = signal(now);
        const [element, end] = detached(() => {
          copies++;
          onCleanup(() => copies--);
          return drawNode(node, scopeOf(get), address);
        });
        copy = { set, element, end };
      }
      copy.set(now);
      drawn.delete(key);
      next.set(key, copy);
      elements.push(copy.element);
    }
    clear();
    drawn = next;
    onChange(elements);
  });
};

/**
 * Makes the nodes the parent's only children.
 * @template {Element} T
 * @param {T} parent
 * @param {LayoutNode[]} nodes
 * @param {Scope} scope
 * @param {string | false} [prefix] With a node's index, it makes the address of one that has none of its own.
 * @param {(children: Drawn[]) => void} [onChange]
 */
export function drawNodes(parent, nodes, scope, prefix, onChange) {
  /** @type {HTMLElement[][]} */
  const slots = [];
  let started = false;
  const place = () => {
    placeChildren(parent, slots.flat());
    onChange?.(slots.flat());
  };
  nodes.forEach((node, index) => {
    const address = node.at ?? (prefix ? prefix + index : undefined);
    (uses("repeat") && node.repeat ? drawCopies : drawWhen)(node, scope, address, (elements) => {
      slots[index] = elements;
      if (started) place();
    });
  });
  started = true;
  place();
  return parent;
}

/**
 * Keeps an attribute up to date. None and false remove it.
 * @param {Element} element
 * @param {string} name Never an address or a handler.
 * @param {() => any} read
 */
export function bindAttribute(element, name, read) {
  watch(read, (value) =>
    value == null || value === false ? element.removeAttribute(name) : element.setAttribute(name, value),
  );
}

// A property that holds nodes is a function that draws them into a parent.
if (uses("op.nodes"))
  forms.nodes =
    (scope, ...nodes) =>
    (/** @type {Element} */ parent, /** @type {Scope} */ names) =>
      drawNodes(parent, nodes, withValues(scope, names));
