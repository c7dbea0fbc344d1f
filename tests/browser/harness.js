// Runs the program in scratch folders, and Chromium from PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const PROGRAM = resolve(process.env.HALLPLAN ?? "target/debug/hallplan");

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
}

export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "hallplan-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const hallplan = (cwd, ...args) => execFileSync(PROGRAM, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** A server that can be killed with no warning. It picks its port, unless the options name one. */
export async function start(test, cwd, ...options) {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(PROGRAM, ["serve", ...port, ...options], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, kill: () => (server.kill("SIGKILL"), once(server, "exit")) };
}

export const serve = async (test, cwd, ...options) => (await start(test, cwd, ...options)).address;

/** Where to keep a picture or PDF to look at, if HALLPLAN_PICTURES names a folder. */
export function picturePath(name) {
  const folder = process.env.HALLPLAN_PICTURES;
  if (folder) mkdirSync(folder, { recursive: true });
  return folder && join(folder, name);
}

/** The elements that stick out of their sheet, card or cell. */
export function overflowing() {
  const boxes = [...document.querySelectorAll(".page, .sheet, .card, td, .heading")];
  const tallest = (page) => (page.matches(".large") ? 393.5 : 252.5);
  const tall = [...document.querySelectorAll(".page")].filter(
    (page) => page.offsetHeight > (tallest(page) * 96) / 25.4,
  );
  const spilling = boxes.filter(
    (box) =>
      !box.matches(".turned") && (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1),
  );
  const wide = [...document.querySelectorAll(".map rect[rx='5']")].filter((seat) => {
    const texts = [];
    for (let next = seat.nextElementSibling; next && next.tagName !== "rect"; next = next.nextElementSibling)
      texts.push(next);
    return texts.some((text) => text.getBBox().width > seat.getBBox().width + 2);
  });
  return [...tall, ...spilling, ...wide].map(
    (box) => box.outerHTML.slice(0, 200) + box.nextElementSibling?.nextElementSibling?.textContent.slice(0, 40),
  );
}

/** Words of event.toml, of the command line or of the server's disk. */
export const JARGON =
  /`|--[a-z]|event\.toml|\[(rules|roster|needs|rooms)\]|\w = |(rules|roster|rooms|print)\.[a-z_]+”|uploads\/|\/tmp\/|undefined|\[object/;
