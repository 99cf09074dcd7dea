// Runs the page's layout as a template.
import { hostContext, uses } from "../core/config.js";
import { part } from "../core/dom.js";
import { isBlank, unwrapItems } from "../data/values.js";
import { toolCall } from "../host/source.js";
import { showData, stage } from "../page/render.js";
import { startApp } from "../page/runtime.js";
import { pageState, setBusy } from "../page/states.js";
import { drawNodes, widthBand } from "./draw.js";
import { evaluate, extend, isTrue } from "./evaluate.js";
import { detached, signal } from "./reactive.js";
import { restoreState, stateRoot } from "./state.js";

/** @import {Scope} from "./evaluate.js" */

const data = signal(null);
const input = /* @__PURE__ */ signal({});
const host = /* @__PURE__ */ signal({});
const error = /* @__PURE__ */ signal({});
/**
 * The layout in force, and what ends each of its views that is drawn.
 * @type {{source?: string, layout?: any, scope: Scope, drawn: Map<Element, [string, () => void]>}}
 */
export const current = /** @type {any} */ ({ drawn: new Map() });

/**
 * @param {Element} parent
 * @param {string} view One of the layout's keys, "bones" for the skeleton, or "" for nothing.
 */
function drawView(parent, view) {
  const { layout, scope, drawn } = current;
  const [before, end] = drawn.get(parent) ?? [];
  if (view === before) return;
  end?.();
  const bones = view === "bones" && extend(scope, { "#bones": () => layout.bones, data: () => null });
  const nodes = bones ? [layout.root] : view ? [{ ...layout[view], at: view }] : [];
  if (uses("view.empty") || uses("view.error")) parent.className = "stack";
  drawn.set(parent, [view, detached(() => drawNodes(parent, nodes, bones || scope))[1]]);
}

/** Draws what the page's present state needs. The data's view stays while another shows, and so keeps its place. */
function drawViews() {
  const { view } = pageState;
  drawView(part("placeholder"), view !== "loading" ? "" : uses("view.loading") ? view : "bones");
  if (uses("view.empty") && view === "empty") drawView(part(view), view);
  if (uses("view.error") && view === "error") {
    error.set({ ...pageState.error });
    drawView(part(view), view);
  }
  if (view === "data")
    drawView(
      part("content"),
      uses("view.fullscreen") && hostContext.displayMode === "fullscreen" ? "fullscreen" : "root",
    );
}

/**
 * Takes in the width, the host's context, the tool's input and the layout. Formats follow the locale and the time
 * zone, so a change of those draws everything anew, as a change of the layout does.
 */
function readSurroundings() {
  const { locale, timeZone } = hostContext;
  const text = part("app-layout").textContent;
  const source = [locale, timeZone, text].join();
  if (uses("widths")) widthBand.set(innerWidth < 400 ? "narrow" : innerWidth < 600 ? "" : "wide");
  if (uses("root.input")) input.set(toolCall.args);
  if (uses("root.host")) {
    const { theme, displayMode, deviceCapabilities } = hostContext;
    const touch = deviceCapabilities?.touch ?? matchMedia("(pointer:coarse)").matches;
    host.set({
      locale: locale ?? navigator.language,
      scheme: theme ?? "dark",
      display_mode: displayMode ?? "inline",
      touch,
    });
  }
  if (source === current.source) return drawViews();
  const layout = JSON.parse(text);
  const scope = extend({}, { data: data.get });
  if (uses("root.input")) Object.defineProperty(scope, "input", { get: input.get });
  if (uses("root.host")) Object.defineProperty(scope, "host", { get: host.get });
  if (uses("view.error")) Object.defineProperty(scope, "error", { get: error.get });
  if (uses("state")) scope.state = stateRoot(layout.state ?? {}, scope);
  for (const [, end] of current.drawn.values()) end();
  Object.assign(current, { source, layout, scope, drawn: new Map() });
  const { view, busy } = pageState;
  // The new layout may have another idea of what is empty.
  if (view === "data" || view === "empty") showData(stage.data, false);
  setBusy(busy);
}

/** @param {object} changes Of the host's context. */
export function updateContext(changes) {
  Object.assign(hostContext, changes);
  readSurroundings();
}

/** @param {any} next */
function isEmpty(next) {
  const { layout, scope } = current;
  data.set(uses("bare_list") ? unwrapItems(next) : next);
  if (uses("empty_when")) return isTrue(evaluate(layout.emptyWhen, scope));
  else return isBlank(layout.emptyList ? evaluate(layout.emptyList, scope) : next);
}

export function startLayout() {
  pageState.onChange = drawViews;
  stage.onContext = () => {
    if (uses("state")) restoreState();
    readSurroundings();
  };
  addEventListener("resize", readSurroundings);
  stage.onContext();
  startApp(/** @type {any} */ ({ isEmpty }));
}
