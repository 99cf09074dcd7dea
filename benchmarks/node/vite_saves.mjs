// Times Vite's reload of app.html in the four frames of index.html. Prints the times in ms.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as rest } from "node:timers/promises";
import { createServer } from "vite";
import { launch } from "./browser.mjs";

const [root, repeats] = process.argv.slice(2);
const file = join(root, "app.html");
const html = readFileSync(file, "utf8");
const server = await createServer({ root, configFile: false, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
await server.listen();
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1120, height: 600 } });
await page.goto(server.resolvedUrls.local[0]);

// Ends at the frame after the one that drew the data. A screenshot would add its own time to the baseline.
async function drawn(colour) {
  const frame = () => new Promise(requestAnimationFrame);
  const shows = ({ contentDocument: { body } }) =>
    body?.dataset.state === "data" && getComputedStyle(body).backgroundColor === colour;
  while (![...document.querySelectorAll("iframe")].every(shows)) await frame();
  await frame();
}

const times = [];
for (let number = 0; number < Number(repeats); number++) {
  await rest(1500);
  const colour = `rgb(16, ${number}, 64)`;
  const start = performance.now();
  writeFileSync(file, html.replace("</head>", `<style>body { background: ${colour} }</style></head>`));
  await page.evaluate(drawn, colour);
  times.push(performance.now() - start);
}
console.log(JSON.stringify(times));
await browser.close();
await server.close();
