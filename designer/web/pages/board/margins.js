// What stands round the panes: the way back above them, and the text fallback beside them.

import { tellPython } from "./bridge.js";
import { byId, element } from "./element.js";

/** @param {Look["trail"]} trail */
export function showTrail(trail) {
  const bar = byId("trail");
  bar.hidden = !trail;
  if (!trail) return bar.replaceChildren();
  const back = element("button", "", "← Back");
  back.addEventListener("click", () => tellPython("back"));
  const params = element("code", "", trail.params);
  params.title = trail.params;
  bar.replaceChildren(back, element("span", "", trail.titles.join("  ›  ")), params);
}

/** @param {Look["aside"]} aside */
export function showAside(aside) {
  const panel = byId("aside");
  panel.hidden = !aside;
  if (!aside) return panel.replaceChildren();
  const close = element("button", "", "Hide");
  close.addEventListener("click", () => tellPython("hide-aside"));
  const text = element("pre", "", aside.text);
  text.tabIndex = 0;
  panel.replaceChildren(
    element("header", "", element("h2", "", aside.title), close),
    element("p", "", aside.about),
    text,
  );
}
