// A computer whose Chromium opens the web page. Any other request, and any error, fails the test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browser, User } from "../browser/user.js";
import { PLACES } from "./site.js";

export const [KEEP, IN_TAB] = ["Keep it in this browser", "Only in this tab"];

class Visitor extends User {
  /** Presses what makes an event, and says where to keep that. */
  async begin(button, place = KEEP) {
    if (button) await this.press(button);
    await this.press(place);
    await this.page.locator("nav a", { hasText: "People" }).waitFor();
    await this.settled();
  }

  async plan() {
    await this.press("Make the plan");
    await this.sees("every rule holds");
    await this.settled();
  }

  async scan(id, verdict = "Checked in") {
    await this.control("scan").focus();
    await this.page.keyboard.type(`${id}\n`);
    await this.control("result").getByText(verdict).waitFor();
  }

  /** What a press downloads, as a file that can be uploaded. */
  async download(what) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(what)]);
    const buffer = readFileSync(await download.path());
    return { name: download.suggestedFilename(), mimeType: "application/octet-stream", buffer };
  }

  /** The desk's head counts move its links when they come. */
  async deskFile(name) {
    await this.page.getByRole("heading", { name: "Present" }).waitFor();
    return new TextDecoder().decode((await this.download(this.link(name))).buffer);
  }

  link = (name) => this.page.getByRole("link", { name }).first();

  /** The tab that a link opens. */
  async follow(name) {
    const [page] = await Promise.all([this.page.context().waitForEvent("page"), this.press(this.link(name))]);
    await page.locator("body *").first().waitFor({ state: "attached" });
    return Object.assign(new Visitor(), { page });
  }

  /** How many events and files the browser stores, and all else that it stores as text. */
  stored = () =>
    this.page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("hallplan"));
      const count = (name) => result(database.transaction(name).objectStore(name).count());
      const counts = { events: await count("events"), files: await count("files") };
      database.close();
      return { ...counts, local: Object.values(localStorage).join() };
    });

  /** What the browser keeps for this tab, which it also writes to the disk. */
  noted = () => this.page.evaluate(() => Object.values(sessionStorage).join());
}

/** `expected` matches the errors that the test means to cause. */
export async function computer(t, { place = "disk", expected = /$^/ } = {}) {
  const { address, asked } = await PLACES[place](t);
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, offline: place === "disk" });
  const faults = [];
  const note = (fault) => expected.test(fault) || faults.push(fault);
  context.setDefaultTimeout(30_000);
  context.on("weberror", (error) => note(error.error().stack || error.error().message));
  context.on("console", (message) => message.type() === "error" && note(message.text()));
  context.on(
    "request",
    (request) => request.url() === address || /^(blob|data):/.test(request.url()) || note(request.url()),
  );
  t.after(async () => (await context.close(), assert.deepEqual([...faults, ...asked], [])));
  async function tab() {
    const user = Object.assign(new Visitor(), { page: await context.newPage() });
    await user.page.goto(address);
    return user.settled().then(() => user);
  }
  return { context, address, tab };
}
