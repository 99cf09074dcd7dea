// The board page: lays panes out in rows and passes commands on to them.

import { aimAt } from "./aim.js";
import { connect, tellPython } from "./bridge.js";
import { exposePanes, freezePanes } from "./camera.js";
import { outerSize } from "./conversation.js";
import { byId, element } from "./element.js";
import { sendInTurn, stopWaiting } from "./load_order.js";
import { showAside, showTrail } from "./margins.js";
import { noteElement, PaneView } from "./pane_view.js";
import { askAtPoint } from "./pointing.js";
import { WidthControl } from "./width_control.js";

const MIN_FIT = 0.05;
const GAP = 12;
const MARGIN = 16;
// The labels above a row of panes, and the space below it.
const ROW_TRIM = 60;

/** @type {Look} */
const look = {
  mode: "stack",
  zoom: 1,
  colours: {},
  font: "",
  widths: [],
  widthRange: [0, 0],
  placeholder: "",
  trail: null,
  aside: null,
  chat: null,
  vision: "",
  covered: 0,
};
/** @type {Map<string, PaneView>} */
const views = new Map();
/** @type {Map<string, PaneView>} Hidden, while their apps answer the teardown. */
const leaving = new Map();
/** @type {Map<string, { root: HTMLElement, notes: HTMLElement, panes: HTMLElement }>} */
const rows = new Map();
/** @type {WidthControl | undefined} */
let widthControl;
let scale = 1;

/** @param {string} title */
function rowFor(title) {
  let row = rows.get(title);
  if (!row) {
    const [notes, panes] = [element("div", "notes"), element("div", "panes")];
    notes.role = "status";
    row = { root: element("section", "row", element("h2", "", title), panes, notes), notes, panes };
    rows.set(title, row);
    byId("rows").append(row.root);
  }
  return row;
}

/** @param {string} title */
function viewsIn(title) {
  return [...views.values()].filter((view) => view.spec.row === title);
}

/** @param {PaneSpec[]} specs */
function arrange(specs) {
  if (!specs.some((spec) => views.has(spec.id))) {
    scrollTo(0, 0);
    for (const row of rows.values()) row.notes.replaceChildren();
  }
  for (const [id, view] of views) {
    if (specs.some((spec) => spec.id === id)) continue;
    leaving.set(id, view);
    stopWaiting(view);
    view.remove().then(() => {
      leaving.delete(id);
      tellPython("removed", { pane: id });
    });
    views.delete(id);
  }
  specs.forEach((spec, index) => {
    const row = rowFor(spec.row);
    const view = views.get(spec.id) ?? new PaneView(spec);
    view.update(spec);
    if (!views.has(spec.id)) {
      row.panes.append(view.root);
      view.conversation?.say(undefined, look.chat);
      if (look.vision) view.send({ type: "vision", matrix: look.vision });
    }
    views.set(spec.id, view);
    // Moving a frame in the DOM would reload it.
    view.root.style.order = row.root.style.order = String(index);
  });
  const first = views.get(specs[0]?.id);
  if (first && (look.mode === "single" || look.mode === "hosts")) {
    if (widthControl?.pane !== first) widthControl = new WidthControl(first, look, () => scale);
    widthControl.show(Math.max(...specs.map((spec) => spec.width)));
  }
  for (const [title, row] of rows) row.root.hidden = !viewsIn(title).length;
  byId("placeholder").hidden = specs.length > 0;
  rescale();
}

function fittedScale() {
  const sizes = viewsIn([...views.values()][0]?.spec.row ?? "").map((view) => outerSize(view.spec));
  const widths = sizes.map((size) => size.width);
  const room = document.body.clientWidth - byId("aside").offsetWidth - 2 * MARGIN;
  const total = widths.reduce((sum, width) => sum + width, 0);
  const spare = room - (look.mode === "single" ? GAP : GAP * (widths.length - 1));
  // Once scaled, each pane is rounded up to a whole pixel.
  const across = spare >= total ? 1 : (spare - widths.length) / total;
  // A conversation's composer stays in sight.
  const tallest = Math.max(0, ...sizes.map((size) => size.height));
  const down = tallest ? (innerHeight - ROW_TRIM) / tallest : 1;
  return Math.max(Math.floor(Math.min(across, down) * 1000) / 1000, MIN_FIT);
}

function rescale() {
  // The handle would slide away from the pointer.
  if (widthControl?.dragging) return;
  const next = look.zoom ?? fittedScale();
  if (next !== scale) tellPython("scale", { scale: next });
  scale = next;
  document.body.style.setProperty("--scale", String(scale));
  document.body.style.setProperty("--pixel", `${1 / devicePixelRatio}px`);
}

/** @param {Partial<Look>} changes */
function applyLook(changes) {
  const before = { ...look };
  Object.assign(look, changes);
  /** @param {keyof Look} key */
  const differs = (key) => JSON.stringify(before[key]) !== JSON.stringify(look[key]);
  if (differs("trail")) showTrail(look.trail);
  for (const view of differs("chat") ? views.values() : []) view.conversation?.say(undefined, look.chat);
  if (differs("aside")) showAside(look.aside);
  for (const view of differs("vision") ? views.values() : [])
    view.send({ type: "vision", matrix: look.vision });
  const root = document.documentElement;
  root.dataset.mode = look.mode;
  const variables = { ...look.colours, font: look.font, gap: `${GAP}px`, margin: `${MARGIN}px` };
  for (const [name, value] of Object.entries(variables)) root.style.setProperty(`--${name}`, value);
  root.style.setProperty("--covered", `${look.covered}px`);
  byId("placeholder").textContent = look.placeholder;
  rescale();
}

/** @param {Annotation[]} annotations */
function annotate(annotations) {
  for (const [title, row] of rows) {
    const inRow = annotations.filter(({ id }) => views.get(id)?.spec.row === title);
    /** @param {Note} note */
    const isShared = (note) => inRow.every(({ notes }) => notes.some((other) => other.text === note.text));
    // What all panes of a row have to say is said once, where there is room to read it.
    const shared = (inRow[0]?.notes ?? []).filter((note) => !note.quiet && isShared(note));
    if (row.notes.textContent !== shared.map((note) => note.text).join("")) {
      row.notes.replaceChildren(...shared.map(noteElement));
    }
    for (const annotation of inRow) {
      const own = annotation.notes.filter((note) => !note.quiet && !isShared(note));
      views.get(annotation.id)?.annotate(annotation, own);
    }
  }
}

/** @param {BoardCommand} command */
function obey(command) {
  if ("pane" in command) {
    const view = views.get(command.pane) ?? leaving.get(command.pane);
    return view && (look.mode === "stack" ? view.send(command) : sendInTurn(view, command));
  }
  switch (command.type) {
    case "look":
      return applyLook(command.look);
    case "arrange":
      return arrange(command.panes);
    case "annotate":
      return annotate(command.panes);
    case "freeze":
      return freezePanes(command.ids.flatMap((id) => views.get(id) ?? []));
    case "point":
      return askAtPoint(views.values(), command);
    case "aim":
      return aimAt([...views.values()], command);
    case "expose":
      return exposePanes([...views.values()], command);
  }
}

addEventListener("resize", rescale);
// The engine keeps this key to itself, even where no page wants it.
addEventListener("keydown", ({ key }) => key === "Escape" && tellPython("escape"));
connect(obey);
