// A seeded random walk over the pages. After each step, the screen, event.toml and the plan must agree.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { JARGON, PROGRAM } from "./harness.js";
import { seeded } from "./proxy.js";
import { event } from "./user.js";

const [SEED, STEPS] = [Number(process.env.HALLPLAN_SEED ?? 1), Number(process.env.HALLPLAN_STEPS ?? 70)];
const TEXTS = {
  tags: ["quiet", "extra-time", "", "quiet, north"],
  block: ["A1", "A2, B2", "Z9", ""],
  max: ["20", "", "many"],
  name: ["Annex", "East", "West wing"],
  papers: ["A, B", "A, B, C, D", ""],
};
const USUAL = { "rules.spacing": "none", "print.public": "name" };

/** Each control of a setting that is not refused: its path, and what it shows. */
function readControls() {
  const of = (selector) =>
    [...document.querySelectorAll(selector)].filter(({ id }) => /^(rooms|rules|print)\./.test(id));
  const texts = of("input:not([type], [aria-invalid])").filter(({ id }) => !/distance|scale/.test(id));
  return [
    ...texts.map(({ id, value }) => [id, value]),
    ...of("input[id$=private]").map(({ id, checked }) => [id, checked ? "true" : ""]),
    ...of("input[type=radio]:checked").map(({ id, name }) => [name, id.slice(name.length + 1)]),
    ...of("fieldset:has(> .tick)").map((box) => [
      box.id,
      [...box.querySelectorAll(":checked")]
        .map((tick) => tick.parentElement.textContent)
        .sort()
        .join(", "),
      true,
    ]),
  ];
}

async function checkSettings(user, keys) {
  for (const [path, shown, isSet] of await user.page.evaluate(readControls)) {
    const value = path.split(".").reduce((table, key) => table?.[key], keys) ?? USUAL[path];
    if (path === "print.merge" && !value) continue;
    const list = [value ?? []].flat();
    assert.equal(shown, (isSet ? list.sort() : list).join(", "), path);
  }
}

async function checkPlan(user, { folder, read }) {
  const room = await user.page.locator("[data-room][aria-pressed=true]").getAttribute("data-room");
  const labels = await user.page.locator(".seat").evaluateAll((seats) => seats.map((seat) => seat.ariaLabel));
  const shown = labels.flatMap((label) => /^seat (\w+),.*\((\d+)\)/.exec(label)?.slice(1).join() ?? []);
  const rows = read("plan.csv")
    .split(/\r?\n/)
    .map((line) => line.replaceAll('"', "").split(","));
  assert.deepEqual(
    shown.sort(),
    rows
      .filter(([own]) => own === room)
      .map(([, seat, id]) => `${seat},${id}`)
      .sort(),
  );
  const isValid = spawnSync(PROGRAM, ["check"], { cwd: folder }).status === 0;
  assert.equal(/every rule holds/.test(await user.text("#audit")), isValid);
}

function stepsOf(user, random) {
  const { page } = user;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const any = async (selector) => pick(await page.locator(selector).locator("visible=true").all());
  const click = (target) => target && pick([user.press, user.press, user.doubleClick])(target);
  const clickAny = (selector) => async () => click(await any(selector));
  async function type() {
    const [key, texts] = pick(Object.entries(TEXTS));
    const input = await any(`input[id$=".${key}"]`);
    if (!input) return;
    await user.type(input, pick(texts));
    await pick([
      () => page.keyboard.press("Enter"),
      () => page.keyboard.press("Tab"),
      clickAny("h1, input[id$=private]"),
    ])();
  }
  async function move() {
    await user.press(await any(".seat.taken, .seat"));
    await click(await any(".seat"));
    await user.settled();
    await clickAny("#move button:has-text('anyway')")();
    await page.keyboard.press("Escape");
  }
  async function repair() {
    await clickAny("button:text-matches('^(Repair the plan|Deal the papers|Start again)$')")();
    await page.getByText("Searching…").waitFor({ state: "hidden" });
    await user.settled();
    await clickAny("#proposal button:has-text('Save')")();
  }
  const tick = clickAny("main input:is([type=radio], [type=checkbox])[id]");
  const usual = [tick, tick, clickAny("#undo"), clickAny("details.fold:not([open]) > summary")];
  const ofPage = {
    rooms: [...usual, type, type, type],
    rules: [...usual, type, tick],
    plan: [move, move, move, repair, clickAny("[data-room]"), clickAny("button:enabled:has-text('Undo the last')")],
    print: [...usual, clickAny("#pack")],
  };
  const elsewhere = [() => user.go(pick(["Rooms", "Rules", "Plan", "Plan", "Print"])), () => user.reload()];
  return async () => {
    const steps =
      random() < 0.25
        ? [elsewhere[0], elsewhere[0], ...elsewhere]
        : ofPage[await page.locator("main").getAttribute("data-page")];
    await pick(steps)();
    // The answer to any question is taken at random too.
    await page.waitForTimeout(50);
    while ((await page.locator("main").getAttribute("aria-busy")) === "true") {
      const answer = await any("dialog fieldset:enabled > .row button");
      await (answer ? user.press(answer) : page.waitForTimeout(50));
    }
  };
}

test(`a random walk with seed ${SEED}`, async (t) => {
  const own = await event(t, "exam");
  const user = await own.tab("rooms");
  const [step, states] = [stepsOf(user, seeded(SEED)), new Set()];
  for (let count = 0; count < STEPS; count++) {
    await step();
    await user.settled();
    await checkSettings(user, await own.keys());
    if (await user.control("audit").count()) await checkPlan(user, own);
    assert.doesNotMatch(await user.text("body"), JARGON);
    states.add(own.read("event.toml") + own.read("plan.csv"));
  }
  assert.ok(states.size > STEPS / 10, `only ${states.size} states`);
});
