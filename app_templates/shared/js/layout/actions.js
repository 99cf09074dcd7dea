// What a click, a change or a submit does. Each is declared in app_templates/layout/actions.toml.
import { uses } from "../core/config.js";
import { t } from "../core/words.js";
import { toList } from "../data/values.js";
import { navigate, openLink, sendMessage, tryTool } from "../host/actions.js";
import { askHost, connection, resultText } from "../host/host.js";
import { refresh } from "../host/source.js";
import { askToConfirm, showNotice } from "../page/feedback.js";
import { pageState } from "../page/states.js";
import { equal } from "./compare.js";
import { evaluate, forms, isTrue, show, withValues } from "./evaluate.js";
import { updateContext } from "./start.js";

/**
 * One that gives false, or a promise of it, stops those after it.
 * @type {Record<string, (keys: Record<string, any>, scope: Record<string, any>) => any>}
 */
const actions = {};

forms.do =
  (scope, ...steps) =>
  async (/** @type {object} */ names) => {
    const inner = withValues(scope, names);
    for (const [name, keys] of steps) {
      const outcome = actions[name](evaluate(keys, inner), inner);
      if ((outcome instanceof Promise ? await outcome : outcome) === false) return false;
    }
    return true;
  };

/**
 * LocalBosses never answers, so there a request counts as granted.
 * @param {Promise<any>} request
 */
async function granted(request) {
  return !!(await request) || !connection.mcp;
}

/** @param {any} result */
function dataOf(result) {
  const text = resultText(result);
  try {
    return result.structuredContent ?? JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/**
 * That of the same repeated copy, if it has one.
 * @param {string} id
 * @param {Record<string, any>} scope
 */
function dialogOf(id, scope) {
  return scope[`#${id}`] ?? document.getElementById(id);
}

if (uses("action.set")) actions.set = ({ set, to }) => set.set(to);
if (uses("action.toggle"))
  actions.toggle = ({ toggle, value }) => {
    const items = toList(toggle.get());
    const others = items.filter((item) => !equal(item, value));
    if (value === undefined) toggle.set(!isTrue(toggle.get()));
    else toggle.set(others.length < items.length ? others : [...items, value]);
  };
if (uses("action.append"))
  actions.append = ({ append, value }) => append.set([...toList(append.get()), value]);
if (uses("action.remove"))
  actions.remove = ({ remove, value }) =>
    remove.set(toList(remove.get()).filter((item) => !equal(item, value)));

if (uses("action.tool"))
  actions.tool = async ({ tool, args, into, success }) => {
    const { text, failed, result } = await tryTool(
      tool,
      args ?? {},
      success ?? (uses("tool.into") && into ? "" : t("Done")),
    );
    if (text) showNotice(text);
    if (uses("tool.into") && result) into?.set(dataOf(result));
    return !failed;
  };
if (uses("action.message")) actions.message = ({ message }) => granted(sendMessage(show(message)));
if (uses("action.link")) actions.link = ({ link }) => granted(openLink(link));
if (uses("action.app")) actions.app = ({ app, args, tool }) => granted(navigate(app, args ?? {}, tool));
if (uses("action.confirm")) actions.confirm = ({ confirm, label }) => askToConfirm(show(confirm), label);
if (uses("action.refresh"))
  actions.refresh = async (keys) => !keys.refresh || refresh().then(() => pageState.view !== "error");

// A host that takes no context has declined nothing that the reader asked for.
if (uses("action.context"))
  actions.context = ({ context }) => {
    const text = typeof context === "string" ? context : JSON.stringify(context);
    const structured = text[0] === "{" && text !== context && { structuredContent: JSON.parse(text) };
    if (connection.mcp)
      askHost("ui/update-model-context", { content: [{ type: "text", text }], ...structured });
  };
if (uses("action.display_mode"))
  actions.display_mode = async ({ display_mode }) => {
    const { mode } = connection.mcp
      ? await askHost("ui/request-display-mode", { mode: display_mode })
      : { mode: "" };
    if (mode) updateContext({ displayMode: mode });
    if (mode !== display_mode) showNotice(t("This chat cannot show the app that way"));
    return mode === display_mode;
  };
if (uses("action.open"))
  actions.open = ({ open }, scope) => dialogOf(open, scope)?.dispatchEvent(new Event("open"));
if (uses("action.close")) actions.close = ({ close }, scope) => dialogOf(close, scope)?.close();
