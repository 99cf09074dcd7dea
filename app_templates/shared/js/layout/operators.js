// The operations that not every layout needs.
import { uses } from "../core/config.js";
import { isBlank, isObject } from "../data/values.js";
import { arithmetic, compare, equal } from "./compare.js";
import { evaluate, forms, isTrue, operators, show, withValues } from "./evaluate.js";

if (uses("op.and"))
  forms.and = (scope, left, right) => {
    const value = evaluate(left, scope);
    return isTrue(value) ? evaluate(right, scope) : value;
  };
if (uses("op.or"))
  forms.or = (scope, left, right) => {
    const value = evaluate(left, scope);
    return isTrue(value) ? value : evaluate(right, scope);
  };
// A property with names of its own, such as `row`, is a function of them.
if (uses("op.fn"))
  forms.fn = (scope, tree) =>
    Object.assign((/** @type {object} */ names) => evaluate(tree, withValues(scope, names)), { tree, scope });

if (uses("op.not")) operators.not = (value) => !isTrue(value);
if (uses("op.==")) operators["=="] = equal;
if (uses("op.!=")) operators["!="] = (a, b) => !equal(a, b);
if (uses("op.<")) operators["<"] = (a, b) => compare(a, b) < 0;
if (uses("op.<=")) operators["<="] = (a, b) => compare(a, b) <= 0;
if (uses("op.>")) operators[">"] = (a, b) => compare(a, b) > 0;
if (uses("op.>=")) operators[">="] = (a, b) => compare(a, b) >= 0;
if (uses("op.in"))
  operators.in = (item, whole) => {
    if (Array.isArray(whole)) return whole.some((other) => equal(item, other));
    if (typeof whole === "string") return item !== null && whole.includes(item);
    return isObject(whole) && Object.hasOwn(whole, item);
  };

if (uses("op.+"))
  operators["+"] = (a, b) => {
    if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
    return typeof a === "string" && typeof b === "string" ? a + b : arithmetic((x, y) => x + y)(a, b);
  };
if (uses("op.-")) operators["-"] = arithmetic((a, b) => a - b);
if (uses("op.*"))
  operators["*"] = (a, b) => {
    const [text, times] = typeof a === "string" ? [a, b] : [b, a];
    const repeats = typeof text === "string" && Number.isInteger(times) && times * text.length < 1e4;
    return arithmetic((x, y) => x * y)(a, b) ?? (repeats ? text.repeat(Math.max(times, 0)) : null);
  };
if (uses("op./")) operators["/"] = arithmetic((a, b) => a / b);
if (uses("op.//")) operators["//"] = arithmetic((a, b) => Math.floor(a / b));
if (uses("op.%")) operators["%"] = arithmetic((a, b) => (a % b) + (a % b && a < 0 !== b < 0 ? b : 0));
if (uses("op.**")) operators["**"] = arithmetic((a, b) => a ** b);

if (uses("op.object")) operators.object = (...pairs) => Object.fromEntries(pairs);
if (uses("op.slice"))
  operators.slice = (whole, start, stop, step) => {
    if (step === 0 || (typeof whole !== "string" && !Array.isArray(whole))) return null;
    const items = [...whole];
    // Backwards, an index counts from the other end of the reversed list.
    const end = (/** @type {number | null} */ at) => (at === null ? undefined : step < 0 ? -1 - at : at);
    const part = (step < 0 ? items.reverse() : items)
      .slice(end(start), end(stop))
      .filter((_, at) => at % (step ?? 1) === 0);
    return Array.isArray(whole) ? part : part.join("");
  };

if (uses("op.url")) {
  // An address with a part missing leads nowhere, so there is none.
  operators.url = (...parts) => {
    const url = parts.includes(null) ? null : parts.join("");
    return url?.startsWith("mailto:") ? url.replace("%40", "@") : url;
  };
  operators.encode = (value) =>
    value !== "" && isBlank(value)
      ? null
      : encodeURIComponent((value === !!value ? `${value}` : show(value)).replace(/\p{Cs}/gu, "\ufffd"));
}
