// Runs each program in a new realm, and prints what each one logged. A module may import ./library.js.
import { readFileSync } from "node:fs";
import vm from "node:vm";

const GLOBALS = `
  Object.assign(globalThis, { a: 1, b: 2, e: 3, A: 4, B: 5, $: 6, _: 7, total: 8, été: 9, logged: [] });
  Function.prototype.toString = () => "function";
  globalThis.box = { someLongKey: 1, self() { "use strict"; return this === box; } };
  globalThis.tag = (texts, ...values) => [texts, texts.raw, values];
  globalThis.uses = (feature) => feature === "on";
  globalThis.log = (...values) => logged.push(JSON.stringify(values, (key, value) =>
    value === globalThis ? "global" : value instanceof RegExp || Object(value) !== value ? typeof value + value : value));
  globalThis.T = (step) => { try { step(); } catch (error) { log(error.name); } };`;

const results = [];
for (const { code, module, library } of JSON.parse(readFileSync(0, "utf8"))) {
  const context = vm.createContext();
  vm.runInContext(GLOBALS, context);
  try {
    if (module) {
      const entry = new vm.SourceTextModule(code, { context });
      await entry.link(() => new vm.SourceTextModule(library, { context }));
      await entry.evaluate();
    } else vm.runInContext(code, context);
    results.push(context.logged);
  } catch (error) {
    results.push([`stopped: ${error}`]);
  }
}
console.log(JSON.stringify(results));
