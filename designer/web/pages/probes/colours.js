// What is painted on what. `survey` reads the page; `stage` and `strike` pose what only pixels can judge.

import { Studio } from "./colours/studio.js";
import { Survey } from "./colours/survey.js";

/** @type {Survey | undefined} */
let survey;
/** @type {Studio | undefined} */
let studio;

function putBack() {
  studio?.close();
  survey?.close();
  [survey, studio] = [undefined, undefined];
}

defineProbe("colours", {
  survey({ view }, { withPaints, scheme, done }) {
    survey = new Survey(view, scheme);
    try {
      const found = survey.run(withPaints, new Set(done));
      if (found.sitters) studio = new Studio(survey);
      return found;
    } finally {
      if (!studio) putBack();
    }
  },
  stage: () => studio?.stage() ?? [],
  strike: (_, pose) => studio?.strike(pose),
  unfinished() {
    const left = studio?.waiting.filter(({ todo }) => todo.length).map(({ reading }) => reading);
    putBack();
    return left ?? [];
  },
});
