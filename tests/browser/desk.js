// Somebody at a door desk, with a phone and a barcode scanner.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { hallplan, launch, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

export async function exam(t) {
  const folder = scratch(t);
  hallplan(folder, "init", "--example", "exam");
  return served(t, folder);
}

export async function served(t, folder, ...options) {
  hallplan(folder, "plan");
  const address = await serve(t, folder, ...options);
  const log = async () =>
    (await (await fetch(`${address}/api/log.csv`)).text())
      .split("\n")
      .slice(1, -1)
      .map((line) => line.split(",").slice(1, 3).join(" "));
  return { folder, address, log, people: await (await fetch(`${address}/api/plan`)).json() };
}

/** `before` runs in the page ahead of its scripts. */
export async function desk(t, address, { before, isReady = true } = {}) {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  t.after(() => page.close());
  page.setDefaultTimeout(30_000);
  page.on("pageerror", assert.ifError);
  if (before) await page.addInitScript(before);
  await page.goto(`${address}/#door`);
  if (isReady) await page.locator(".counts").waitFor();
  let clickedAt = 0;
  return {
    page,
    // Sent all at once, so that a busy machine puts no pause between the keys.
    scan: (id, end = "Enter") => Promise.all([...id, end].map((key) => page.keyboard.press(key))),
    type: (text) => page.keyboard.type(text, { delay: 110 }),
    sees: (text) => page.getByText(text).first().waitFor(),
    ticket: (look, text) => page.locator(`.ticket.${look}`, { hasText: text }).waitFor(),
    // Any sooner, it could be taken for the second half of a double tap.
    click: async (name) => {
      await sleep(Math.max(0, clickedAt + 850 - Date.now()));
      await page.getByRole("button", { name, exact: true }).first().click();
      clickedAt = Date.now();
    },
  };
}
