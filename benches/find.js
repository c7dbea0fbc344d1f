// Opens a find-my-seat page in Chromium, and prints the best of three times to open and to search, and its elements.

import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/harness.js";

const browser = await launch();
const runs = [];
for (let run = 0; run < 3; run++) {
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.evaluate("new Promise(requestAnimationFrame)");
  const opened = performance.now();
  await page.fill("#search", "Student 123");
  await page.locator("#people li").first().waitFor();
  runs.push([opened - start, performance.now() - opened, await page.locator("*").count()]);
  await page.close();
}
const [open, search, elements] = [0, 1, 2].map((column) => Math.round(Math.min(...runs.map((run) => run[column]))));
console.log(`${open} ms\t${search} ms\t${elements}`);
await browser.close();
