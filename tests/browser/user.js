// An organiser at the pages, at a person's speed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { hallplan, JARGON, launch, picturePath, scratch, serve } from "./harness.js";
import { proxy } from "./proxy.js";

export const browser = await launch();
after(() => browser.close());

export const csv = (name, text, encoding) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, encoding) });

/** An event on a slow server: an empty folder, or an example with its plan. */
export async function event(t, example) {
  const folder = scratch(t);
  if (example) (hallplan(folder, "init", "--example", example), hallplan(folder, "plan"));
  const address = await serve(t, folder);
  const network = await proxy(t, address);
  network.fate = () => "slow";
  const get = async (route) => (await fetch(`${address}/api/${route}`)).json();
  return {
    folder,
    network,
    get,
    post: (route, body) => fetch(`${address}/api/${route}`, { method: "POST", body: JSON.stringify(body) }),
    keys: async () => (await get("settings")).settings,
    read: (file) => readFileSync(join(folder, file), "utf8"),
    tab: (name, options) => User.open(t, `${network.address}/#${name}`, options),
  };
}

export class User {
  static async open(t, url, options = {}, own = new URL(url).origin) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    const errors = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("request", (request) => request.url().startsWith(own) || errors.push(request.url()));
    t.after(async () => (await page.close(), assert.deepEqual(errors, [])));
    await page.goto(url);
    const user = Object.assign(new User(), { page });
    return user.settled().then(() => user);
  }

  /** Until nothing is being saved or read. */
  async settled() {
    await this.page.waitForTimeout(30);
    await this.page.locator("main[aria-busy=false]:not([data-page=''])").waitFor();
  }

  /** A button by its words, or any locator. */
  find = (what) =>
    typeof what === "string" ? this.page.getByRole("button", { name: what, exact: true }).first() : what;
  control = (id) => this.page.locator(`[id="${id}"]`);
  label = (words) => this.page.getByLabel(words, { exact: true });
  seat = (label) => this.page.getByRole("gridcell", { name: new RegExp(`^seat ${label}(,|$)`) }).first();
  sees = (text) => this.page.getByText(text).locator("visible=true").first().waitFor();
  text = (selector) => this.page.locator(selector).innerText();

  press = (what) => this.find(what).click({ delay: 100 });
  doubleClick = (what) => this.find(what).dblclick({ delay: 60 });
  unfold = (title) => this.press(this.page.locator("details:not([open]) > summary", { hasText: title }).first());

  async type(what, text) {
    await what.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await (text ? this.page.keyboard.type(text, { delay: 10 }) : this.page.keyboard.press("Delete"));
  }

  async enter(what, text) {
    await this.type(what, text);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  async act(what) {
    await this.press(what);
    await this.settled();
  }

  async go(name) {
    await this.press(this.page.locator("nav").getByRole("link", { name }));
    await this.page.locator("nav [aria-current]", { hasText: name }).waitFor();
    await this.settled();
  }

  async play() {
    await this.go("Rules");
    await this.press(this.page.getByRole("link", { name: "playground" }));
    await this.page.locator("main[data-page=playground]").waitFor();
  }

  async upload(id, files, yes = "Use this file") {
    await this.control(`upload-${id}`).setInputFiles(files);
    if (yes) await this.act(yes);
  }

  /** The first files of an event. */
  start = (files, yes = "Use these") => this.upload("all", files, yes);

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Keeps a picture, and checks the words and the width of what is on it. */
  async look(name, fullPage = true) {
    await this.page.screenshot({ path: picturePath(`${name}.png`), fullPage });
    assert.deepEqual(
      (await this.text("body")).split("\n").filter((line) => JARGON.test(line)),
      [],
    );
    assert.ok(
      await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} is too wide`,
    );
  }
}
