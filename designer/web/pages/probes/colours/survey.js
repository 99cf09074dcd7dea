// One look at all colours of a page: at rest, then hovered and focused.

import { selectorOf } from "../lib/names.js";
import { contentsOf, treeRoots } from "../lib/tree.js";
import { common, hasRoom } from "./areas.js";
import { Backdrops } from "./backdrop.js";
import { allBoxes, BoxTree, likeness } from "./boxes.js";
import { Exemptions, LANGUAGE } from "./exempt.js";
import { edgesOf, marksOf, ringOf } from "./marks.js";
import { paintsOf } from "./paints.js";
import { Sheets, VARIABLE } from "./sheets.js";
import { finishTransitions, force, lineageOf, trialsOf } from "./states.js";
import { textsOf } from "./text.js";

// Past this many, text that needs a picture is left for review unless it is of a new kind.
const MAX_PICTURED = 2000;
/** @type {Map<string, Ink>} What was traced in one cell of an app holds in the next. */
const traced = new Map();

export function forgetTraces() {
  traced.clear();
}

/** @param {string} text */
function digest(text) {
  let [first, second] = [1, 7];
  for (let at = 0; at < text.length; at += 1) {
    first = Math.imul(first ^ text.charCodeAt(at), 16777619);
    second = Math.imul(second + text.charCodeAt(at), 2654435761) ^ (second >>> 15);
  }
  return `${first} ${second}`;
}

export class Survey {
  /** @type {Reading[]} */
  readings = [];
  /** @type {Unmeasured[]} */
  needPictures = [];
  /** @type {Map<string, Paint>} */
  paints = new Map();
  /** @type {Map<string, Reading>} */
  flat = new Map();
  /** @type {Set<string>} */
  picturedKinds = new Set();
  /** @type {[Specimen["what"], string][]} What was passed over, by kind and selector. */
  missed = [];
  /** The name of the trial under way, and none at rest. */
  trial = "";
  /** @type {Map<Element, string>} How the text of each element looks at rest. */
  looks = new Map();
  /** @type {Forcing} */
  forcing = { state: "", triggers: [] };

  /**
   * @param {Window} view
   * @param {string} scheme
   */
  constructor(view, scheme) {
    this.scheme = scheme;
    this.view = view;
    this.range = view.document.createRange();
    this.roots = treeRoots(view.document, contentsOf(view.document.documentElement).elements);
    this.sheets = new Sheets(view, this.roots);
    if (view.document.querySelector(":focus, :hover")) this.sheets.rewrite();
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
    const key = `${this.scheme}${this.forcing.state}${kind}${box.kin} ${colour}`;
    const ink = traced.get(key) ?? this.sheets.trace(box, kind, colour);
    traced.set(key, ink);
    return ink;
  }

  /**
   * @param {boolean} withPaints
   * @param {Set<string>} done The trials whose outcome is known from another cell.
   */
  run(withPaints, done) {
    for (const box of this.boxes) {
      const keys = [...textsOf(this, box), ...marksOf(this, box)].map((subject) => this.note(subject));
      const inner = box.element.localName === "iframe" && box.visible && hasRoom(box.rect, 2);
      if (inner && /** @type {HTMLIFrameElement} */ (box.element).contentDocument?.body?.innerText.trim()) {
        this.missed.push(["text", selectorOf(box.element)]);
      }
      if (keys.length) this.looks.set(box.element, keys.join());
      if (withPaints) this.notePaints(box);
    }
    // Elements under the same rules take their state together, which costs one restyling for all.
    /** @type {Map<unknown, ReturnType<Survey["sample"]>>} */
    const batches = new Map();
    const trials = this.sample(trialsOf(this.sheets));
    for (const trial of trials.filter(({ name }) => !done.has(name))) {
      const key = trial.reveals ? trial : `${trial.state}${[...trial.rules]}`;
      if (!batches.get(key)?.push(trial)) batches.set(key, [trial]);
    }
    for (const batch of batches.values()) {
      this.sheets.rewrite();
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
    const [paints, names] = [[...this.paints.values()], trials.map(({ name }) => name)];
    const { readings, missed } = this;
    return { readings, missed, paints, needPictures: this.needPictures.length, trials: ["", ...names] };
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
      const scopes = [...trial.scopes].flatMap((scope) => this.tree.boxes.get(scope) ?? []);
      const rules = [...trial.rules].join();
      const values = [...rules.matchAll(VARIABLE)].map(([, name]) =>
        (scopes[0] ?? trigger).style.getPropertyValue(name),
      );
      const kind = digest(
        `${trial.state}${rules}${values}${likeness(trigger)}${ground}${trigger.parent?.fill}`,
      );
      const inside = new Set(
        scopes.flatMap((scope) => allBoxes(scope)).map((box) => likeness(box) + this.looks.get(box.element)),
      );
      const before = tried.size;
      for (const look of ["", ...inside]) tried.add(kind + look);
      if (tried.size === before) return [];
      const edges = trial.state === "focus" ? scopes.map((scope) => edgesOf(this, scope)) : [];
      // What lies behind text on a picture depends on the width.
      const name = digest(`${this.scheme}${kind}${[...inside].sort()}${ground ? "" : this.view.innerWidth}`);
      return [{ ...trial, name, edges: new Map(edges.map((inks, index) => [scopes[index].element, inks])) }];
    });
  }

  /**
   * @param {ReturnType<Survey["sample"]>[number]} trial
   * @param {Map<Element, PaintedBox | undefined>} ancestors Those already read in this state.
   * @param {boolean} withPaints
   */
  attempt({ state, trigger, scopes, edges, name }, ancestors, withPaints) {
    this.trial = name;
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
    const { trial, forcing } = this;
    /** @type {(one: Ink | Layer) => string} */
    const spell = (one) => `${one.colour} ${one.names} ${"opacity" in one ? one.opacity : one.origin}`;
    const key = `${what}${large}${inks.map(spell)} on ${layers?.map(spell)}`;
    const known = layers && (this.flat.get(key) ?? this.flat.get(trial + key));
    if (known) {
      known.count += Number(known.trial === trial);
      return key;
    }
    if (!layers && this.needPictures.length >= MAX_PICTURED && this.picturedKinds.has(box.kin + key)) {
      if (!this.missed.length) this.missed.push([what, selectorOf(box.element)]);
      return key;
    }
    if (!layers) this.picturedKinds.add(box.kin + key);
    const selector = selectorOf(box.element);
    const { totalOpacity: opacity, blended } = box;
    const reading = {
      what,
      inks,
      layers,
      large,
      text,
      state: forcing.state,
      trial,
      selector,
      opacity,
      blended,
      count: 1,
    };
    if (layers) this.flat.set(trial + key, reading);
    else
      this.needPictures.push({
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
    const { trial } = this;
    for (const { ink, property } of paintsOf(this, box)) {
      const key = `${property}${ink.colour}${ink.names}${ink.origin}`;
      const known = this.paints.get(key) ?? this.paints.get(trial + key);
      if (known) known.count += Number(!trial);
      else
        this.paints.set(trial + key, {
          ...ink,
          property,
          trial,
          selector: selectorOf(box.element),
          count: 1,
        });
    }
  }
}
