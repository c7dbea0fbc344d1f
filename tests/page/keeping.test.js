// What the web page stores, and that nothing is lost in silence.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { serve } from "../browser/harness.js";
import { User } from "../browser/user.js";
import { computer, IN_TAB } from "./computer.js";
import { startPage, unzip, zip } from "./program.js";

const IDS = readFileSync("examples/exam/students.csv", "utf8").match(/\b\d{6}\b/g);

async function atTheDoor(user, place) {
  await user.begin("An exam", place);
  await user.plan();
  await user.go("Door desk");
}

const checkIns = async (user) => (await user.deskFile("Download the log")).match(/check-in,\d+/g) ?? [];

/** From now on the browser refuses every write but the first so many of each transaction, or with `null` none. */
const refuseWrites = (user, allowed) =>
  user.page.evaluate((allowed) => {
    const [put, counts] = [(window.put ??= IDBObjectStore.prototype.put), new Map()];
    IDBObjectStore.prototype.put = function (...values) {
      counts.set(this.transaction, (counts.get(this.transaction) ?? 0) + 1);
      if (allowed !== null && counts.get(this.transaction) > allowed) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, values);
    };
  }, allowed);

test("an event that is not to be kept is in no store, and says so", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam", IN_TAB);
  await user.plan();
  await user.sees("The plan is kept in this tab only");
  await user.look("page-in-tab");
  await user.go("Door desk");
  await user.scan(IDS[0]);
  assert.deepEqual(await user.stored(), { events: 0, files: 0, local: "" });
  assert.equal(await user.noted(), "in this tab");

  const asked = user.page.waitForEvent("dialog");
  await user.page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  const copy = await user.download("Save a copy");
  await user.sees("Last copy saved");
  await user.reload();
  await user.sees("in this tab only, so it is gone");

  await user.control("saved-copy").setInputFiles(copy);
  await user.begin(null, IN_TAB);
  await user.go("Your events");
  await user.press("Keep it in this browser…");
  await user.press("Keep it in this browser");
  await user.sees("Kept in this browser");
  await user.reload();
  await user.go("Door desk");
  await user.scan(IDS[0], "Already checked in");
});

test("deleting removes all of one event and nothing of another, and other tabs say so", async (t) => {
  const { tab } = await computer(t);
  const [other, user] = [await tab(), await tab()];
  await other.begin("A dinner");
  const before = await other.stored();
  await atTheDoor(user);
  await user.scan(IDS[0]);
  const second = await tab();
  await second.act(second.page.getByRole("button", { name: /^Open CS 101/ }));
  await user.go("Your events");
  await user.press("Delete this event");
  await user.sees("No copy has been saved");
  await user.press("Delete it");
  await user.sees("Start a new event");
  assert.deepEqual(await user.stored(), before);
  assert.equal(await user.noted(), "");
  await second.sees("no longer in this browser");
  await second.look("page-gone");
  assert.doesNotMatch(await second.text("body"), /does not answer/);
  assert.deepEqual(await user.stored(), before);
  assert.equal(await second.noted(), "");
});

test("a printed page leads to no old list, and does not outlast its tab", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam");
  await user.plan();
  await user.go("Print");
  await user.act("Make the print pack");
  const overview = await user.follow("Overview");
  await user.act(user.page.getByRole("radio", { name: "Ids" }));
  await user.sees("The print pack is out of date");
  const told = overview.page.waitForEvent("dialog").then((own) => own.dismiss().then(() => own.message()));
  await overview.link("Door lists").click();
  assert.match(await told, /out of date/);
  await Promise.all([overview.page.waitForEvent("close"), user.reload()]);
});

test("when the browser clears its store, the desk refuses scans, and a copy saves the check-ins", async (t) => {
  const user = await (await computer(t)).tab();
  await atTheDoor(user);
  await user.scan(IDS[0]);
  await user.page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("hallplan").onsuccess = done)));
  await user.scan(IDS[1], "no longer in this browser");
  await user.sees("can still save a copy");
  await user.look("page-cleared");
  assert.doesNotMatch(await user.text("body"), /Scans are kept/);
  const copy = await user.download("Save a copy");
  await user.go("Your events");
  await user.press("Close this event");
  await user.sees("1 scan to look at");
  await user.press("Close it");
  await user.control("saved-copy").setInputFiles(copy);
  await user.begin();
  await user.go("Door desk");
  assert.deepEqual(await checkIns(user), [`check-in,${IDS[0]}`]);
});

test("closing an event asks about a drawing, and a reload offers no undo that would fail", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam");
  await user.go("Print");
  await user.act(user.page.getByRole("radio", { name: "Both" }));
  await user.control("undo").waitFor();
  await user.reload();
  assert.equal(await user.control("undo").count(), 0);
  await user.go("Rooms");
  await user.act("Draw");
  await user.type(user.label("Room name"), "Lab");
  await user.go("Your events");
  await user.press("Close this event");
  await user.sees("This would be lost: the drawing of Lab");
});

test("two tabs keep each other's check-ins", async (t) => {
  const { tab } = await computer(t);
  const first = await tab();
  await atTheDoor(first);
  const second = await tab();
  await second.act(second.page.getByRole("button", { name: /^Open CS 101/ }));
  await second.go("Door desk");
  const scanAll = async (user, ids) => {
    await user.control("scan").focus();
    await user.page.keyboard.type(ids.map((id) => `${id}\n`).join(""));
    await user.page.locator("#unsent", { hasText: "0 scans waiting" }).waitFor();
  };
  await Promise.all([scanAll(first, IDS.slice(0, 30)), scanAll(second, IDS.slice(20, 50))]);
  await first.reload();
  assert.deepEqual(
    (await checkIns(first)).sort(),
    IDS.slice(0, 50)
      .map((id) => `check-in,${id}`)
      .sort(),
  );
});

test("a store that fills half way through a change keeps none of it, and says so", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam");
  const before = await user.stored();
  await refuseWrites(user, 1);
  await user.press("Make the plan");
  await user.sees("store is full");
  await user.look("page-full");
  assert.deepEqual(await user.stored(), before);
  await refuseWrites(user, null);
  await user.press("Search again");
  await user.sees("every rule holds");

  await user.go("Door desk");
  await refuseWrites(user, 0);
  await user.scan(IDS[0], "store is full");
  await user.look("page-full-door");
  await user.press("Save a copy");
  await user.sees("It will lack the 1 scan");
  assert.equal((await user.download("Save it all the same")).name, "CS 101 final.zip");
  await refuseWrites(user, null);
  await user.page.locator("#unsent", { hasText: "0 scans waiting" }).waitFor();
  await user.reload();
  assert.equal((await checkIns(user)).length, 1);
});

test("a browser that refuses to store says so, and the work goes on in the tab", async (t) => {
  const { tab, context, address } = await computer(t, { expected: /Denied/ });
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  const user = await tab();
  await user.sees("refuses to store");
  await user.begin("An exam");
  await user.sees("Not saved");
  await user.sees("In this tab only");
  await user.plan();

  await context.addInitScript(() =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  const page = await context.newPage();
  await page.goto(address);
  await page.getByText("Allow cookies and site data").waitFor();
});

test("an event travels to the program and back, with its check-ins", async (t) => {
  const { tab } = await computer(t);
  const user = await tab();
  await atTheDoor(user);
  await user.download("Save a copy");
  await user.scan(IDS[0]);
  await user.sees("Save a copy with the latest check-ins");
  const there = await User.open(t, await startPage(t), {}, "http://127.0.0.1:");
  await there.control("saved-copy").setInputFiles(await user.download("Save a copy"));
  await there.sees("96 people");
  await there.go("Door desk");
  await there.enter(there.control("scan"), IDS[1]);
  await there.sees("Checked in");
  await there.go("Print");
  const [download] = await Promise.all([there.page.waitForEvent("download"), there.press("Save a copy")]);
  await there.look("program-copy");

  const back = await tab();
  await back.control("saved-copy").setInputFiles({
    name: "cut.zip",
    mimeType: "application/zip",
    buffer: readFileSync(await download.path()).subarray(0, 999),
  });
  await back.sees("is damaged");
  await back.control("saved-copy").setInputFiles(await download.path());
  await back.press("Open the copy");
  await back.begin();
  await back.go("Door desk");
  assert.deepEqual(await checkIns(back), [`check-in,${IDS[0]}`, `check-in,${IDS[1]}`]);

  await there.go("Your events");
  await there.control("saved-copy").setInputFiles(await download.path());
  await there.sees("may have changes that this copy lacks");
  await there.press("Open the copy");
  await there.sees("96 people");
});

test("an old copy does not take the place of its event unasked", async (t) => {
  const { tab } = await computer(t);
  const user = await tab();
  await atTheDoor(user);
  const copy = await user.download("Save a copy");
  await user.scan(IDS[0]);
  const later = await tab();
  await later.control("saved-copy").setInputFiles(copy);
  await later.sees("This browser already has CS 101 final");
  await later.look("page-namesake");
  await later.begin(null, "Open the one that is here");
  await later.go("Door desk");
  await later.scan(IDS[0], "Already checked in");
  assert.equal((await later.stored()).events, 1);
});

test("the events of every release open in the page, and go back whole", async (t) => {
  const settings = readdirSync("tests/stored", { recursive: true }).filter((path) => path.endsWith("event.toml"));
  assert.ok(settings.length >= 2);
  for (const folder of settings.map((path) => join("tests/stored", dirname(path)))) {
    const [user, packed] = [await (await computer(t)).tab(), zip(t, folder)];
    await user.control("saved-copy").setInputFiles(packed);
    await user.begin();
    await user.go("Door desk");
    if (await user.page.getByText("Which sitting?").isVisible())
      await user.act(user.page.locator("main button").first());
    const [sitting] = await user.page.locator("#sitting option:checked").allInnerTexts();
    const attendance = async (copy) => {
      const top = unzip(t, copy);
      const address = await serve(t, join(top, readdirSync(top)[0]));
      return (
        await fetch(`${address}/api/attendance/sitting.csv?${new URLSearchParams(sitting ? { sitting } : {})}`)
      ).text();
    };
    const original = await attendance({ buffer: readFileSync(packed) });
    assert.equal(await user.deskFile("Download attendance"), original);
    assert.equal(await attendance(await user.download("Save a copy")), original);
    await user.page.close();
  }
});
