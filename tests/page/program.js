// The other end of a saved copy: the program, and an unzipper that is not ours.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, scratch } from "../browser/harness.js";

/** Returns the folder that it was unpacked in. */
export function unzip(t, { buffer }) {
  const [zip, folder] = [join(scratch(t), "any.zip"), scratch(t)];
  writeFileSync(zip, buffer);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, folder]);
  return folder;
}

/** A folder as a file that can be uploaded. */
export function zip(t, folder) {
  const path = join(scratch(t), "event.zip");
  execFileSync("python3", ["-m", "zipfile", "-c", path, folder]);
  return path;
}

/** The address of the program's start page. The program stands in for its own browser, and ends at once. */
export async function startPage(t) {
  const env = { ...process.env, HOME: scratch(t), BROWSER: PROGRAM };
  const program = spawn(PROGRAM, ["open", "--port", "0"], { env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => program.kill());
  return (await once(createInterface(program.stdout), "line"))[0];
}
