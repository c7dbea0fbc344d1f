// What the door desk makes of keys: typed slowly, scanned early, or a name.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desk, exam, served } from "./desk.js";
import { picturePath, scratch } from "./harness.js";
import { proxy } from "./proxy.js";

const NAMES = { 7: "Ada Lee", 8: "Ada Leeson", 9: "Joanna Kim", 10: "Na Kim", 142: "Zoë Ito" };

/** Ids 1 to 100 sit now, and 101 to 200 later. */
function twoSittings(t, ...options) {
  const folder = scratch(t);
  const row = (id) => `${id},${NAMES[id] ?? `Pupil ${id}`},${id > 100 ? "Later" : "Now"}\n`;
  writeFileSync(join(folder, "a.csv"), `id,name,when\n${Array.from({ length: 200 }, (_, id) => row(id + 1)).join("")}`);
  const roster = '[roster]\nfile = "a.csv"\nid = "id"\nname = "name"\nsitting = "when"\n';
  writeFileSync(join(folder, "event.toml"), `${roster}[[rooms]]\nsize = [11, 10]\n`);
  return served(t, folder, ...options);
}

test("what a person types is never dropped, however long they pause", async (t) => {
  const { address, log } = await twoSittings(t, "--sitting", "Now");
  const { page, scan, ticket, click } = await desk(t, address);
  for (const [start, rest, look, words] of [
    ["1", "42", "elsewhere", "Zoë Ito"],
    ["9", "100", "refused", "9100"],
    ["AB", "599123", "refused", "AB599123"],
  ]) {
    await page.keyboard.type(start).then(() => sleep(600));
    await scan(rest);
    await ticket(look, words);
  }
  await click("Add a latecomer");
  await page.getByLabel("Name", { exact: true }).fill("Sam Roe");
  await page.getByLabel("Id, if they have one").pressSequentially("202");
  await sleep(600).then(() => scan("599123"));
  await click("Seat and check in");
  await ticket("welcome", "202599123");

  await page.keyboard.type("5").then(() => sleep(600));
  await page.locator("#scan").pressSequentially("5");
  await page.locator(".recent button").first().click();
  await sleep(300);
  assert.equal(await page.locator("#scan").inputValue(), "55");
  assert.deepEqual(await log(), ["check-in 202599123", "undo 202599123"]);
});

test("Enter acts on a name with one match, in whichever sitting", async (t) => {
  const { address, log } = await twoSittings(t, "--sitting", "Now");
  const { page, type, ticket, click } = await desk(t, address);
  await type("zoe\n");
  await ticket("elsewhere", "Wrong sitting. Theirs is Later");
  await click("Seat them here all the same");
  assert.equal(await page.getByLabel("Id, if they have one").inputValue(), "142");
  await page.getByLabel("Id, if they have one").fill("");
  await page.locator(".card .found-people", { hasText: "in Later" }).waitFor();
  await click("Cancel");
  for (const unsure of ["ada lee", "anna", "jo kim"]) {
    await type(`${unsure}\n`);
    await page.getByText(`Nobody is checked in for “${unsure}”`).waitFor();
  }
  await type("leeson\n").then(() => ticket("welcome", "Ada Leeson"));
  await type("Pupil 12\n").then(() => ticket("welcome", "Pupil 12"));
  await type("Na Kim\n").then(() => ticket("welcome", "Na Kim"));
  assert.deepEqual(await log(), ["check-in 8", "check-in 12", "check-in 10"]);
});

test("scans made while the desk is loading are kept, through a reload too", async (t) => {
  const { address, log, people } = await exam(t);
  const network = await proxy(t, address);
  network.fate = () => "hold";
  const { page, scan, sees } = await desk(t, network.address, { isReady: false });
  await sees("Loading…");
  await scan(people[0].id).then(() => scan(people[1].id, "Tab"));
  await page.keyboard.type(people[2].id.slice(0, 2));
  await sees("2 scans are kept");
  await page.screenshot({ path: picturePath("loading.png") });
  network.fate = () => "pass";
  await page.reload();
  await sees(`has ${people[0].room} ${people[0].seat}`);
  await scan(people[2].id.slice(2));
  await sees("3 of 96");
  assert.deepEqual(
    await log(),
    people.slice(0, 3).map(({ id }) => `check-in ${id}`),
  );
});

test("a scan or a name from before the sitting is chosen counts once it is", async (t) => {
  const { address } = await twoSittings(t);
  const { scan, type, sees, click, ticket } = await desk(t, address, { isReady: false });
  await sees("Which sitting?").then(() => type("1"));
  await sees("Typed so far: 1").then(() => click("Throw away"));
  await scan("143").then(() => type("Zoe Ito\n"));
  await click("Later");
  await ticket("welcome", "Zoë Ito");
  await sees("Pupil 143 (143)");
});

test("a scan leaves half-typed text and its caret alone, even if it ends with two Enters", async (t) => {
  const { address, log, people } = await exam(t);
  const { page, scan, type, ticket, click } = await desk(t, address);
  const interrupt = async ({ id }) => {
    await sleep(300).then(() => scan([...id, "Enter"]));
    await ticket("welcome", id);
  };
  await type(people[9].name).then(() => interrupt(people[0]));
  assert.equal(await page.locator("#scan").inputValue(), people[9].name);
  await click("Add a latecomer");
  await type("Mia Wu").then(() => page.keyboard.press("Home"));
  await interrupt(people[1]).then(() => type("Dr "));
  await sleep(300).then(() => scan([..."77001", "Enter"]));
  await page.getByLabel("Id, if they have one").press("End");
  await interrupt(people[2]).then(() => type("23"));
  await click("Seat and check in");
  await ticket("welcome", "Dr Mia Wu 7700123");
  assert.deepEqual(
    await log(),
    [...people.slice(0, 3), { id: 7700123 }].map(({ id }) => `check-in ${id}`),
  );
});

test("a slow double tap presses nothing that has come in the first tap's place", async (t) => {
  const { address, log, people } = await exam(t);
  const { page, scan, sees } = await desk(t, address);
  for (const { id } of people.slice(0, 2)) await scan(id);
  await sees("2 of 96");
  await page.evaluate(() => {
    const taps = [...document.querySelectorAll(".recent button")].map((button) => [
      button,
      new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: 9, clientY: 9 }),
    ]);
    const second = taps[1][0].ariaLabel;
    taps[0][0].dispatchEvent(taps[0][1]);
    document.querySelector(`[aria-label="${second}"]`).dispatchEvent(taps[1][1]);
  });
  await sees("1 of 96").then(() => sees("0 scans waiting"));
  assert.deepEqual((await log()).slice(2), [`undo ${people[1].id}`]);
});
