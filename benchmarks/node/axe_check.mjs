// Times two Playwright scripts that load, run axe and take a screenshot. Prints each one's ms for a cell.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import axe from "axe-core";
import { launch } from "./browser.mjs";

const { apps, widths } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const browser = await launch();
// Nothing fades in, so neither script has to wait.
const context = await browser.newContext({ reducedMotion: "reduce" });

async function load(page, { html, data }) {
  await page.setContent(html);
  await page.evaluate((data) => postMessage({ type: "mcp_app_data", data }, "*"), data);
  await page.waitForFunction(() => document.body.dataset.state !== "loading");
}

async function usual(app) {
  for (const width of widths) {
    const page = await context.newPage();
    await page.setViewportSize({ width, height: 600 });
    await load(page, app);
    await new AxeBuilder({ page }).analyze();
    await page.screenshot({ fullPage: true });
    await page.close();
  }
}

async function tuned(app) {
  const page = await context.newPage();
  await load(page, app);
  await page.evaluate(axe.source);
  for (const width of widths) {
    await page.setViewportSize({ width, height: 600 });
    await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }).then((all) => all.violations.length));
    await page.screenshot({ fullPage: true });
  }
  await page.close();
}

const times = {};
for (const script of [usual, tuned]) {
  const start = performance.now();
  for (const app of apps) await script(app);
  times[script.name] = (performance.now() - start) / (apps.length * widths.length);
}
console.log(JSON.stringify(times));
await browser.close();
