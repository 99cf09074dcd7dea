// One pane in Design: what is selected, hovered and dragged in it.

import { handlesOf } from "./handles.js";
import { handleMark, Marks, outline, targetMarks } from "./marks.js";
import { addressOf, copiesOf } from "./nodes.js";
import { Reveal } from "./reveal.js";
import { targetAt } from "./target.js";

/** @import {Handle} from "./handles.js" */
/** @import {Nodes, Point} from "./nodes.js" */
/** @import {Dragged} from "./target.js" */
/**
 * @typedef {object} Wanted
 * @property {Nodes} nodes None outside Design.
 * @property {string[]} selection
 * @property {string} hovered The layer under the pointer.
 * @property {boolean} leads Whether this pane has the name tag and the handles.
 * @property {boolean} showHidden
 * @property {number} scale
 * @property {Record<string, number>} spaces
 */

const MAX_OUTLINES = 60;

export class Surface {
  marks = new Marks();
  /** @type {Wanted} */
  wanted = { nodes: {}, selection: [], hovered: "", leads: false, showHidden: false, scale: 1, spaces: {} };
  /** Which of a repeated node's copies was clicked. */
  copy = 0;
  /** @type {Handle[]} */
  handles = [];
  /** @type {Element | undefined} */
  hovered;
  /** @type {Dragged | undefined} */
  dragged;
  /** Where the pointer is in a drag. @type {Point | null} */
  pointer = null;
  /** What a handle's drag has come to. */
  reading = "";
  /** Each sideways scroll, by the address of the node around it. @type {Map<string, [string, number]>} */
  scrolls = new Map();
  /** @type {Reveal | undefined} */
  reveal;

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    addEventListener("resize", () => this.draw());
  }

  /**
   * A new load of the app needs watching anew.
   * @param {Subject} subject
   */
  follow(subject) {
    this.subject = subject;
    const { view, page } = subject;
    if (this.reveal?.page === page || !page.querySelector("script#app-layout")) return;
    this.reveal = new Reveal(subject);
    const redrawn = () => {
      if (page !== this.subject.page || this.marks.shield.hidden) return;
      this.showHidden();
      this.restoreScrolls();
      this.draw();
    };
    new MutationObserver(redrawn).observe(page, { subtree: true, childList: true });
    new view.ResizeObserver(() => this.draw()).observe(page.documentElement);
    for (const type of ["animationend", "transitionend"])
      view.addEventListener(type, () => this.draw(), true);
    view.addEventListener("scroll", ({ target }) => this.noteScroll(/** @type {Element} */ (target)), true);
    redrawn();
  }

  /** @param {Wanted} wanted */
  show(wanted) {
    const [last, before] = [wanted.selection.at(-1), this.wanted.selection.at(-1)];
    const wasTrying = !Object.keys(this.wanted.nodes).length;
    if (wanted !== this.wanted) this.subject.frame.height.expectChange();
    this.wanted = wanted;
    this.marks.setScale(wanted.scale);
    this.marks.shield.hidden = !Object.keys(wanted.nodes).length;
    if (wasTrying && !this.marks.shield.hidden) {
      const { page } = this.subject;
      for (const dialog of page.querySelectorAll("dialog")) dialog.close();
      /** @type {HTMLElement | null} */ (page.activeElement)?.blur();
    }
    this.showHidden();
    if (last && last !== before && wanted.leads) this.reveal?.scrollTo(last);
    this.draw();
  }

  showHidden() {
    const { nodes, selection, showHidden } = this.wanted;
    this.reveal?.show(nodes, selection, showHidden);
  }

  /** @param {Element} scroller */
  noteScroll(scroller) {
    const node = scroller.closest?.("[data-node]");
    if (node && scroller.classList[0])
      this.scrolls.set(addressOf(node), [scroller.classList[0], scroller.scrollLeft]);
    this.draw();
  }

  /** An edit draws everything anew, which would send a carousel back to its start. */
  restoreScrolls() {
    for (const [address, [name, left]] of this.scrolls) {
      const scroller = copiesOf(this.subject.page, address)[0]?.getElementsByClassName(name)[0];
      if (scroller && !scroller.scrollLeft) scroller.scrollTo({ left, behavior: "instant" });
    }
  }

  /** @param {string} address */
  leadingCopy(address) {
    const copies = copiesOf(this.subject.page, address);
    return copies.at(this.copy) ?? copies.at(0);
  }

  target() {
    const { dragged, pointer } = this;
    return dragged && pointer ? targetAt(this.subject.page, this.wanted.nodes, dragged, pointer) : undefined;
  }

  draw() {
    this.handles = [];
    const drawn = this.marks.shield.hidden ? [] : [...this.selectionMarks(), ...this.pointerMarks()];
    this.marks.layer.replaceChildren(...drawn);
  }

  selectionMarks() {
    const { nodes, selection, leads } = this.wanted;
    const drawn = [];
    for (const address of selection.filter((one) => one in nodes)) {
      const leading = leads && this.leadingCopy(address);
      for (const copy of copiesOf(this.subject.page, address).slice(0, MAX_OUTLINES))
        if (copy !== leading) drawn.push(outline("copy", copy));
      if (!leading) continue;
      drawn.push(outline(this.dragged?.moved.length ? "chosen lifted" : "chosen", leading));
      if (selection.length > 1 || this.dragged || document.querySelector(".typing")) continue;
      this.handles = handlesOf(leading, nodes[address].count !== null, this.wanted.spaces);
      drawn.push(this.marks.nameTag(leading.getBoundingClientRect(), nodes[address].name));
    }
    return [...drawn, ...this.handles.map(handleMark)];
  }

  pointerMarks() {
    const { pointer, dragged, hovered, marks } = this;
    const target = this.target();
    if (pointer && dragged && target)
      return [...targetMarks(target), marks.hint(pointer, target.reason || dragged.label, !target.holder)];
    if (pointer && this.reading) return [marks.hint(pointer, this.reading)];
    const layer = this.wanted.hovered ? copiesOf(this.subject.page, this.wanted.hovered) : [];
    const outlined = hovered?.isConnected ? [hovered] : layer.slice(0, MAX_OUTLINES);
    return outlined.map((element) => outline("hovered", element));
  }
}
