// Each of three browsers as a function that prints pages on A4. A job is a page's address and the PDF to write.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { launch } from "./harness.js";
import { withFirefox } from "./marionette.js";

async function chromium(_, jobs) {
  const browser = await launch();
  const page = await browser.newPage();
  for (const [url, path] of jobs) await page.goto(url).then(() => page.pdf({ format: "A4", path }));
  await browser.close();
}

const firefox = (test, jobs) =>
  withFirefox(test, async (ask) => {
    for (const [url, path] of jobs) {
      await ask("Navigate", { url });
      const pdf = await ask("Print", { page: { width: 21, height: 29.7 }, background: true });
      writeFileSync(path, Buffer.from(pdf, "base64"));
    }
  });

async function webkit(_, jobs) {
  const env = { ...process.env, GTK_PRINT_BACKENDS: "file", LC_ALL: "C.UTF-8", NO_AT_BRIDGE: "1" };
  const command = ["-a", "/usr/bin/python3", "tests/browser/webkit.py", ...jobs.flat()];
  execFileSync("xvfb-run", command, { env, stdio: "pipe", timeout: 300_000 });
}

export const PRINTERS = { chromium, firefox, webkit };
