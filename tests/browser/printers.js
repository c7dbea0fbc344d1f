// Each of three browsers as a function that prints pages on A4. A job is a page's address and the PDF to write.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, scratch } from "./harness.js";

async function chromium(_, jobs) {
  const browser = await launch();
  const page = await browser.newPage();
  for (const [url, path] of jobs) await page.goto(url).then(() => page.pdf({ format: "A4", path }));
  await browser.close();
}

/** Marionette's messages: each is its length in bytes, a colon, and JSON. */
async function* messages(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    const start = bytes.indexOf(":") + 1;
    if (!start || bytes.length < start + parseInt(bytes.subarray(0, start))) continue;
    yield JSON.parse(bytes.subarray(start));
    bytes = Buffer.alloc(0);
  }
}

async function firefox(test, jobs) {
  const profile = scratch(test);
  writeFileSync(join(profile, "user.js"), 'user_pref("marionette.port", 0);');
  const options = { stdio: "ignore", env: { ...process.env, HOME: profile } };
  const browser = spawn("firefox-esr", ["--headless", "--marionette", "--offline", "--profile", profile], options);
  try {
    const portFile = join(profile, "MarionetteActivePort");
    for (let waits = 0; !existsSync(portFile) && waits < 600; waits++) await sleep(200);
    const socket = connect(Number(readFileSync(portFile, "utf8")), "127.0.0.1");
    const answers = messages(socket);
    await answers.next();
    const ask = async (command, values) => {
      const text = JSON.stringify([0, 1, `WebDriver:${command}`, values]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
      const [, , error, result] = (await answers.next()).value;
      if (error) throw new Error(error.message);
      return result.value;
    };
    await ask("NewSession", {});
    for (const [url, path] of jobs) {
      await ask("Navigate", { url });
      const pdf = await ask("Print", { page: { width: 21, height: 29.7 }, background: true });
      writeFileSync(path, Buffer.from(pdf, "base64"));
    }
    socket.destroy();
  } finally {
    browser.kill();
    await once(browser, "exit");
    await sleep(500);
  }
}

async function webkit(_, jobs) {
  const env = { ...process.env, GTK_PRINT_BACKENDS: "file", LC_ALL: "C.UTF-8", NO_AT_BRIDGE: "1" };
  const command = ["-a", "/usr/bin/python3", "tests/browser/webkit.py", ...jobs.flat()];
  execFileSync("xvfb-run", command, { env, stdio: "pipe", timeout: 300_000 });
}

export const PRINTERS = { chromium, firefox, webkit };
