// The door desk while the network, a file or hallplan itself is away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desk, exam } from "./desk.js";
import { hallplan, picturePath, scratch, start } from "./harness.js";
import { FATES, proxy, seeded } from "./proxy.js";

async function offlineDesk(t, address, options) {
  const network = await proxy(t, address);
  const own = await desk(t, network.address, options);
  network.fate = () => "drop request";
  return { ...own, reconnect: () => (network.fate = () => "pass") };
}

test("an undo that waited takes back nothing of another desk's, and says so", async (t) => {
  const { address, log, people } = await exam(t);
  const [a, b] = [await offlineDesk(t, address), await desk(t, address)];
  await a.scan(people[0].id).then(() => a.click("Undo the check-in"));
  await a.scan(people[1].id);
  await b.scan(people[0].id).then(() => b.ticket("welcome", people[0].id));
  a.reconnect();
  await a.sees("is still present, since another scan");
  await a.page.locator(".recent .doubt", { hasText: "Still present" }).waitFor();
  await a.sees("0 scans waiting");
  assert.deepEqual(await log(), [`check-in ${people[0].id}`, `check-in ${people[1].id}`]);
});

test("offline, a card used twice is flagged, a new seat is awaited, and a download leaves the desk alone", async (t) => {
  const { address, people } = await exam(t);
  const { page, scan, sees, ticket, click, reconnect } = await offlineDesk(t, address);
  const [twice, elsewhere, mover, last] = people.filter(({ room }) => room === people[20].room).slice(10);
  await fetch(`${address}/api/checkins`, { method: "POST", body: JSON.stringify({ id: elsewhere.id }) });
  for (const { id } of [twice, elsewhere, twice]) await scan(id);
  await ticket("repeat", twice.id);
  await scan(mover.id).then(() => click("Needs another seat"));
  await page.getByLabel("extra-time", { exact: true }).check();
  await click("Seat and check in");
  await ticket("waiting", "Ask them to wait");
  assert.equal(await page.locator(".ticket .seat-name").count(), 0);
  await scan(last.id);
  await page.getByText("Download attendance").click();
  await click("Download all the same");
  await sees("Nothing was downloaded");

  reconnect();
  await sees("0 scans waiting · 3 to look at");
  await page.screenshot({ path: picturePath("to-look-at.png"), fullPage: true });
  const notices = await page.locator(".scans:not(.recent) li").allInnerTexts();
  const noticeOf = ({ id }) => notices.find((notice) => notice.includes(id));
  for (const person of [twice, elsewhere]) assert.match(noticeOf(person), /may have been used twice/);
  assert.match(noticeOf(mover), /now has Quiet room/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download attendance").click()]);
  assert.equal(readFileSync(await download.path(), "utf8").match(/,present,/g).length, 4);
});

test("a latecomer who waits for a file holds up no check-in", async (t) => {
  const { address, log, people } = await exam(t);
  const { page, scan, ticket, click, sees } = await desk(t, address);
  const json = { code: "storage", error: "If plan.csv is open in Excel or another program, close it there" };
  await page.route("**/api/latecomers", (route) => route.fulfill({ status: 503, json }));
  await click("Add a latecomer");
  await page.getByLabel("Name", { exact: true }).fill("Sam Roe");
  await click("Seat and check in");
  await ticket("waiting", "plan.csv is open");
  await scan(people[0].id).then(() => ticket("welcome", people[0].id));
  await page.unrouteAll();
  await sees("Sam Roe: now has");
  assert.deepEqual(await log(), [`check-in ${people[0].id}`, "check-in Sam Roe"]);
});

test("each outcome has its own colour and sound, and the last scans can be undone after a reload", async (t) => {
  const { address, log, people } = await exam(t);
  function before() {
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (value, time) {
      window.tune += ` ${value}`;
      return setValueAtTime.call(this, value, time);
    };
  }
  const { page, scan, ticket, click, sees } = await desk(t, address, { before });
  const steps = [
    ["welcome", () => scan(people[0].id)],
    ["repeat", () => scan(people[0].id)],
    ["doubt", () => click("Undo the check-in")],
    ["refused", () => scan("99999")],
    ["undone", () => click(`Undo ${people[0].name} (${people[0].id})`)],
  ];
  const [colours, tunes] = [new Set(), new Set()];
  for (const [look, act] of steps) {
    await page.evaluate(() => (window.tune = ""));
    await act().then(() => ticket(look, ""));
    colours.add(await page.locator(".ticket").evaluate((own) => getComputedStyle(own).backgroundColor));
    tunes.add(await page.evaluate(() => window.tune));
    await page.screenshot({ path: picturePath(`ticket-${look}.png`) });
  }
  assert.deepEqual([colours.size, tunes.size, tunes.has("")], [steps.length, steps.length, false]);

  for (const { id } of people.slice(1, 3)) await scan(id).then(() => ticket("welcome", id));
  await page.reload();
  await page.getByRole("button", { name: `Undo ${people[1].name}` }).dblclick();
  await sees("1 of 96");
  assert.equal((await log()).at(-1), `undo ${people[1].id}`);
});

test("the desk needs nothing that Safari 15 lacks, and an older browser is told", async (t) => {
  const { address, people } = await exam(t);
  function asSafari15() {
    const lacking = [
      [window, "structuredClone HTMLDialogElement"],
      [AbortSignal, "timeout any"],
      [AbortSignal.prototype, "throwIfAborted reason"],
      [HTMLDialogElement.prototype, "close showModal open"],
      [Array.prototype, "at findLast toSorted toReversed toSpliced with"],
      [Object, "hasOwn groupBy"],
    ];
    for (const [owner, names] of lacking) names.split(" ").forEach((name) => delete owner[name]);
  }
  const { scan, ticket, click } = await desk(t, address, { before: asSafari15 });
  await scan(people[0].id).then(() => ticket("welcome", people[0].id));
  await click("Undo the check-in").then(() => ticket("undone", ""));

  function asSafari14() {
    const listen = window.addEventListener;
    window.addEventListener = (type, listener) => listen(type, listener);
  }
  await (await desk(t, address, { before: asSafari14, isReady: false })).sees("This browser is too old");
});

test("through outages and restarts, three desks lose nobody who was not taken back", async (t) => {
  const [folder, seed] = [scratch(t), Number(process.env.HALLPLAN_SEED ?? 1)];
  hallplan(folder, "init", "--example", "exam");
  hallplan(folder, "plan");
  let server = await start(t, folder);
  const [{ address }, random, fates] = [server, seeded(seed), seeded(seed + 100)];
  const pick = (items) => items[Math.floor(random() * items.length)];
  const rows = async () => (await fetch(`${address}/api/plan`)).json();
  const [ids, desks] = [(await rows()).slice(0, 12).map(({ id }) => id), []];
  for (let number = 0; number < 3; number++) {
    const network = await proxy(t, address);
    desks.push({ network, ...(await desk(t, network.address)) });
  }
  const standing = new Map();
  const moods = [() => "pass", () => "drop request", () => FATES[Math.floor(fates() * 8)]];
  const lines = ({ page }) => page.locator(".recent li");
  async function scan(own) {
    const id = pick(ids);
    await own.scan(id);
    standing.set(await lines(own).first().getAttribute("data-key"), id);
  }
  async function undo(own) {
    const keys = await lines(own).evaluateAll((all) => all.map(({ dataset }) => dataset.key));
    const key = pick(keys.filter((key) => standing.has(key)));
    if (standing.delete(key)) await own.page.locator(`.recent [data-key="${key}"] button`).dispatchEvent("click");
  }
  async function restart() {
    await server.kill();
    server = await start(t, folder, "--port", new URL(address).port);
  }
  const change = ({ network }) => (network.fate = pick(moods));
  const reload = ({ page }) => page.reload().then(() => page.locator("#scan").waitFor());
  for (let step = 0; step < 120; step++) {
    await (step % 30 === 20 ? restart : pick([scan, scan, scan, scan, undo, undo, undo, undo, undo, change, change]))(
      pick(desks),
    );
    if (step % 40 === 30) await reload(pick(desks));
    await sleep(random() * 150);
  }
  for (const { network } of desks) network.fate = moods[0];
  for (const { sees, network } of desks) await sees(/^0 scans waiting/).then(() => Promise.all(network.repeats));
  const present = (await rows()).filter((row) => row.present).map(({ id }) => id);
  assert.deepEqual(present.sort(), [...new Set(standing.values())].sort());
});
