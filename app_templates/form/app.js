import { options } from "../shared/js/core/config.js";
import { toList } from "../shared/js/data/values.js";
import { formView } from "../shared/js/form/view.js";
import { tryTool } from "../shared/js/host/actions.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";

/** @param {any} data */
function isEmptyForm(data) {
  const listed = [data.fields, data.steps].filter((list) => list === null || Array.isArray(list));
  return listed.length > 0 && !listed.some((list) => toList(list).length) && !options.fields.length;
}

const render = formView(options, redraw, (args) => tryTool(options.submit_tool, args, options.success_text));
startApp({ isEmpty: isEmptyForm, render });
