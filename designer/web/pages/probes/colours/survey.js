// One look at all colours of a page: at rest, then hovered and focused.

import { selectorOf } from "../lib/names.js";
import { common } from "./areas.js";
import { Backdrops } from "./backdrop.js";
import { allBoxes, BoxTree } from "./boxes.js";
import { Exemptions, LANGUAGE } from "./exempt.js";
import { edgesOf, marksOf, ringOf } from "./marks.js";
import { paintsOf } from "./paints.js";
import { Sheets } from "./sheets.js";
import { finishTransitions, force, lineageOf, trialsOf } from "./states.js";
import { textsOf } from "./text.js";

/**
 * @param {Document | ShadowRoot} root
 * @returns {(Document | ShadowRoot)[]}
 */
function rootsIn(root) {
  return [
    root,
    ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) => (shadowRoot ? rootsIn(shadowRoot) : [])),
  ];
}

/** @param {PaintedBox | undefined} box What makes two boxes take the same rules, as a rule. */
function likeness(box) {
  if (!box) return "";
  const { element, part } = box;
  return `${element.localName}.${element.getAttribute("class")}${part}`;
}

export class Survey {
  /** @type {Reading[]} */
  readings = [];
  /** @type {Sitter[]} */
  sitters = [];
  /** @type {Map<string, Paint>} */
  paints = new Map();
  /** @type {Map<string, Reading>} */
  flat = new Map();
  /** @type {Map<string, Ink>} */
  traced = new Map();
  /** @type {Map<Element, string>} How the text of each element looks at rest. */
  looks = new Map();
  /** @type {Forcing} */
  forcing = { state: "", triggers: [] };

  /** @param {Window} view */
  constructor(view) {
    this.view = view;
    this.range = view.document.createRange();
    this.roots = rootsIn(view.document);
    this.sheets = new Sheets(view, this.roots);
    this.settle();
    // What never ends is judged as it begins.
    this.held = this.roots
      .flatMap((root) => root.getAnimations())
      .filter(
        (animation) => animation.playState === "running" && animation.timeline === view.document.timeline,
      )
      .map((animation) => ({ animation, rate: animation.playbackRate }));
    for (const { animation } of this.held) Object.assign(animation, { playbackRate: 0, currentTime: 0 });
    this.tree = new BoxTree(view, this.sheets, new Exemptions(this.roots));
    this.boxes = allBoxes(this.tree.root);
    this.resting = this.backdropsOf(this.boxes, undefined);
    this.backdrops = this.resting;
  }

  settle() {
    this.roots.forEach(finishTransitions);
  }

  /** Leaves the page as it was found. */
  close() {
    this.sheets.restore();
    this.settle();
    for (const { animation, rate } of this.held) animation.playbackRate = rate;
  }

  /**
   * @param {PaintedBox[]} boxes
   * @param {Backdrops | undefined} rest
   */
  backdropsOf(boxes, rest) {
    return new Backdrops(this.view, boxes, (box) => this.trace(box, "background", box.fill).names, rest);
  }

  /** @type {Sheets["trace"]} */
  trace(box, kind, colour) {
    const key = `${this.forcing.state}${kind}${colour}${likeness(box)}${likeness(box.parent)}`;
    const ink = this.traced.get(key) ?? this.sheets.trace(box, kind, colour);
    this.traced.set(key, ink);
    return ink;
  }

  /** @param {boolean} withPaints */
  run(withPaints) {
    for (const box of this.boxes) {
      const keys = [...textsOf(this, box), ...marksOf(this, box)].map((subject) => this.note(subject));
      if (keys.length) this.looks.set(box.element, keys.join());
      if (withPaints) this.notePaints(box);
    }
    // Elements under the same rules take their state together, which costs one restyling for all.
    /** @type {Map<unknown, ReturnType<Survey["sample"]>>} */
    const batches = new Map();
    for (const trial of this.sample(trialsOf(this.sheets))) {
      const key = trial.reveals ? trial : `${trial.state}${[...trial.rules]}`;
      if (!batches.get(key)?.push(trial)) batches.set(key, [trial]);
    }
    for (const batch of batches.values()) {
      force(this.forcing, false);
      this.forcing = { state: batch[0].state, triggers: batch.map(({ trigger }) => trigger) };
      force(this.forcing, true);
      this.settle();
      /** @type {Map<Element, PaintedBox | undefined>} */
      const ancestors = new Map();
      for (const trial of batch) this.attempt(trial, ancestors, withPaints);
    }
    force(this.forcing, false);
    this.settle();
    return { readings: this.readings, paints: [...this.paints.values()], sitters: this.sitters.length };
  }

  /**
   * Keeps each trial that shows something under some rules that no earlier one has.
   * @param {import("./states.js").Trial[]} trials
   */
  sample(trials) {
    const tried = new Set();
    return trials.flatMap((trial) => {
      const trigger = this.tree.boxes.get(trial.trigger);
      if (!trigger || trigger.exempt || !trigger.visible) return [];
      const ground = this.resting.layers(trigger, trigger.rect)?.map(({ colour }) => colour);
      const inline = trial.trigger.getAttribute("style")?.match(/--[\w-]+: *[^\d\s][^;]*/g);
      const kind = `${trial.state}${[...trial.rules]}${likeness(trigger)}${inline}${ground}${trigger.parent?.fill}`;
      const scopes = [...trial.scopes].flatMap((scope) => this.tree.boxes.get(scope) ?? []);
      const inside = scopes.flatMap((scope) => allBoxes(scope));
      const before = tried.size;
      tried.add(kind);
      for (const box of inside) tried.add(kind + likeness(box) + this.looks.get(box.element));
      if (tried.size === before) return [];
      const edges = trial.state === "focus" ? scopes.map((scope) => edgesOf(this, scope)) : [];
      return [{ ...trial, edges: new Map(edges.map((inks, index) => [scopes[index].element, inks])) }];
    });
  }

  /**
   * @param {import("./states.js").Trial & { edges: Map<Element, Ink[]> }} trial
   * @param {Map<Element, PaintedBox | undefined>} ancestors Those already read in this state.
   * @param {boolean} withPaints
   */
  attempt({ state, trigger, scopes, edges }, ancestors, withPaints) {
    const rings = [];
    for (const scope of scopes) {
      const top = this.tree.regrow(lineageOf(scope), ancestors);
      const boxes = allBoxes(top);
      this.backdrops = this.backdropsOf(boxes, this.resting);
      for (const box of boxes) {
        for (const subject of textsOf(this, box)) this.note(subject);
        if (withPaints) this.notePaints(box);
      }
      if (top && state === "focus") rings.push(...ringOf(this, top, edges.get(scope) ?? []));
    }
    // Unless the page takes it away, the browser's own ring shows too.
    const focused = this.tree.boxes.get(trigger);
    const ringless = () => !focused || this.sheets.declared(focused, "outline(?:-style|-width)?|all").length;
    if (rings.length && ringless()) this.note({ ...rings[0], inks: rings.flatMap((ring) => ring.inks) });
  }

  /**
   * Specimens that are the same on flat colour are one reading.
   * @param {Specimen} subject
   */
  note(subject) {
    const { what, inks, layers, large, text, box } = subject;
    const key = JSON.stringify([what, inks, layers, large]);
    const { state } = this.forcing;
    const known = layers && (this.flat.get(key) ?? this.flat.get(state + key));
    if (known) {
      known.count += Number(known.state === state);
      return key;
    }
    const selector = selectorOf(box.element);
    const { totalOpacity: opacity, blended } = box;
    const reading = { what, inks, layers, large, text, state, selector, opacity, blended, count: 1 };
    if (layers) this.flat.set(state + key, reading);
    else
      this.sitters.push({
        reading: this.readings.length,
        subject,
        forcing: this.forcing,
        todo: this.lettersOf(subject),
      });
    this.readings.push(reading);
    return key;
  }

  /**
   * The offsets of the letters that are not cut off. What has no text node is taken whole.
   * @param {Specimen} subject
   */
  lettersOf({ node, box }) {
    if (!node) return [0];
    return [...node.data.matchAll(new RegExp(LANGUAGE, "gu"))]
      .map((found) => found.index)
      .filter((offset) => {
        const rect = this.letterAt(node, offset);
        const shown = common(rect, box.inner.clip);
        return shown.right - shown.left > rect.width * 0.7 && shown.bottom - shown.top > rect.height * 0.5;
      });
  }

  /**
   * @param {Text} node
   * @param {number} offset
   */
  letterAt(node, offset) {
    const start = Math.min(offset, node.length);
    this.range.setStart(node, start);
    this.range.setEnd(
      node,
      Math.min(start + ((node.data.codePointAt(start) ?? 0) > 0xffff ? 2 : 1), node.length),
    );
    return this.range.getBoundingClientRect();
  }

  /** @param {PaintedBox} box */
  notePaints(box) {
    for (const paint of paintsOf(this, box)) {
      const key = `${paint.property}${paint.colour}${paint.names}${paint.origin}`;
      const known = this.paints.get(key) ?? { ...paint, selector: selectorOf(box.element), count: 0 };
      known.count += Number(!this.forcing.state || !known.count);
      this.paints.set(key, known);
    }
  }
}
