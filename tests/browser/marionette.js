// Drives Firefox through its own protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "./harness.js";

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

/** `work` gets a function that sends one WebDriver command, and the folder of the downloads. */
export async function withFirefox(test, work) {
  const profile = scratch(test);
  const preferences = [
    ["marionette.port", 0],
    // Marionette would otherwise let all files on the disk share one origin.
    ["security.fileuri.strict_origin_policy", true],
    ["remote.prefs.recommended", false],
    ["dom.file.createInChild", true],
    ["browser.download.folderList", 2],
    ["browser.download.dir", join(profile, "Downloads")],
    ["browser.download.alwaysOpenPanel", false],
  ];
  writeFileSync(
    join(profile, "user.js"),
    preferences.map((own) => `user_pref(${JSON.stringify(own).slice(1, -1)});\n`).join(""),
  );
  const quietly = { stdio: "ignore", env: { ...process.env, HOME: profile } };
  const browser = spawn("firefox-esr", ["--headless", "--marionette", "--offline", "--profile", profile], quietly);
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
      return Array.isArray(result) ? result : result?.value;
    };
    await ask("NewSession", {});
    await work(ask, join(profile, "Downloads"));
    socket.destroy();
  } finally {
    browser.kill();
    await once(browser, "exit");
    await sleep(500);
  }
}
