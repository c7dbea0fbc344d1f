// The program as somebody starts it from a file manager.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PROGRAM, scratch } from "./harness.js";

/** A home folder and a desktop, whose browser only notes the address that it is given. */
export function desktop(t) {
  const home = scratch(t);
  const [browser, noted] = [join(home, "browser"), join(home, "address")];
  writeFileSync(browser, `#!/bin/sh\nprintf %s "$1" > "${noted}.new" && mv "${noted}.new" "${noted}"\n`, {
    mode: 0o755,
  });
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: ":0", BROWSER: browser };
  async function doubleClick(...dropped) {
    const program = spawn(PROGRAM, dropped, { env, detached: true, stdio: "ignore" });
    const exit = once(program, "exit");
    t.after(() => program.kill());
    while (!existsSync(noted)) await setTimeout(20, null, { signal: t.signal });
    const address = readFileSync(noted, "utf8");
    rmSync(noted);
    return { address, exit, program };
  }
  return { home, env, doubleClick };
}

export const options = { timeout: 240_000, skip: process.platform !== "linux" && "each system has its own signs" };
