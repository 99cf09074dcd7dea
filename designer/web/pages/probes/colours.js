// What is painted on what. `survey` reads the page; `stage` and `repaint` prepare what only pixels can judge.

import { Repainter } from "./colours/repainter.js";
import { forgetTraces, Survey } from "./colours/survey.js";

/** @type {Survey | undefined} */
let survey;
/** @type {Repainter | undefined} */
let repainter;
let lastApp = 0;

function putBack() {
  repainter?.close();
  survey?.close();
  [survey, repainter] = [undefined, undefined];
}

defineProbe("colours", {
  survey({ view }, { withPaints, scheme, done, app }) {
    if (app !== lastApp) forgetTraces();
    lastApp = app;
    survey = new Survey(view, scheme);
    try {
      const found = survey.run(withPaints, new Set(done));
      if (found.needPictures) repainter = new Repainter(survey);
      return found;
    } finally {
      if (!repainter) putBack();
    }
  },
  stage: () => repainter?.stage() ?? [],
  repaint: (_, mode) => repainter?.repaint(mode),
  unfinished() {
    const left = repainter?.waiting.filter(({ todo }) => todo.length).map(({ reading }) => reading);
    putBack();
    return left ?? [];
  },
});
