// The floor plan editor, with a mouse, a finger and the keyboard.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";
import { hallplan } from "./harness.js";
import { event } from "./user.js";

const piece = (user, title) => user.page.getByRole("button", { name: new RegExp(`^${title},`) });
const keys = async (user, ...all) => {
  for (const key of all) await user.page.keyboard.press(key);
};

/** In metres, as the piece says it. */
async function placeOf(user, title) {
  const [, x, y] = /([\d.]+) m across, ([\d.]+) m down/.exec(await piece(user, title).getAttribute("aria-label"));
  return [Number(x), Number(y)];
}

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const metre = (user) =>
  user.page.locator(".floor-plan").evaluate((floor) => floor.offsetWidth / floor.style.getPropertyValue("--width"));

async function drag(user, from, [across, down]) {
  const [{ mouse }, { x, y }, scale] = [user.page, await middleOf(from), await metre(user)];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + across * scale, y + down * scale, { steps: 6 });
  await mouse.up();
}

async function emptyFloor(t, options) {
  const own = await event(t);
  const user = await own.tab("rooms", options);
  await user.unfold("A floor plan");
  await user.act("Start a floor plan");
  await user.type(user.label("Room name"), "Barn");
  return { ...own, user };
}

/** The saved seats by their labels, as the program reads them. */
async function savedSeats({ get }) {
  const { pieces } = await get("rooms/floor?room=0");
  return new Map(pieces.flatMap(({ furniture, seats }) => seats.map((seat) => [seat.label, { ...seat, furniture }])));
}

const near = (a, b) => assert.ok(Math.abs(a - b) < 0.06, `${a} is not ${b}`);

test("furniture is dragged, turned, copied and lined up with the mouse, and saved to scale", async (t) => {
  const own = await emptyFloor(t);
  const { user } = own;
  await user.act("Round table");
  const [x, y] = await placeOf(user, "Round table T1");
  await drag(user, piece(user, "Round table T1").locator(".top"), [0, 3]);
  near((await placeOf(user, "Round table T1"))[1], y + 3);
  await user.act("Copy");
  await user.act("Copy");
  await drag(user, piece(user, "Round table T2").locator(".top"), [0.4, -1]);
  await user.act("Select all");
  await user.act("Line up across");
  const tables = await Promise.all([1, 2, 3].map((number) => placeOf(user, `Round table T${number}`)));
  assert.equal(new Set(tables.map(([, down]) => down)).size, 1);
  near(tables[0][0], x);
  assert.ok(Math.abs(tables[2][0] - 2 * tables[1][0] + tables[0][0]) < 0.21);
  await user.act("Undo");
  assert.notDeepEqual(await placeOf(user, "Round table T2"), tables[1]);
  await user.act("Redo");
  assert.deepEqual(await placeOf(user, "Round table T2"), tables[1]);

  await user.act("Long table");
  await user.enter(user.label("Name"), "Top");
  await user.enter(user.label("Seats"), "6");
  await drag(user, piece(user, "Long table Top").locator(".handle"), [3, 1.45]);
  for (const words of ["Curved row", "Desk", "Bench", "Door"]) await user.act(words);
  await user.sees("43 seats");
  await user.look("floor-mouse");
  await user.reload();
  await user.act("Save the room");
  await user.sees("Added: Barn (43 usable seats)");
  await user.look("floor-saved");

  const seats = await savedSeats(own);
  const [first, second] = [seats.get("Top-1"), seats.get("Top-2")];
  near(first.x, second.x);
  near(Math.abs(first.y - second.y), 0.6);
  assert.deepEqual([...new Set([...seats.values()].map(({ furniture }) => furniture))].sort(), [
    "bench",
    "desk",
    "long table",
    "round table",
    "row",
  ]);
});

test("a floor is arranged with the keyboard alone, and chairs on chairs are a question", async (t) => {
  const { user, get } = await emptyFloor(t);
  await user.find("Straight row").focus();
  await keys(user, "Enter");
  const [x, y] = await placeOf(user, "Row A");
  await keys(user, "Shift+ArrowDown", "ArrowRight", "ArrowRight", "c", "c");
  near((await placeOf(user, "Row A"))[0], x + 0.2);
  near((await placeOf(user, "Row C"))[1], y + 3);
  await keys(user, "Delete");
  assert.equal(await piece(user, "Row C").count(), 0);
  await keys(user, "ControlOrMeta+z");
  await piece(user, "Row C").focus();
  await keys(user, "Shift+ArrowUp");
  await user.sees("Some chairs stand on other furniture");
  await user.press("Save the room");
  await user.sees("Save it like this?");
  await keys(user, "Escape");
  await user.settled();
  assert.deepEqual(await get("rooms"), []);
  await piece(user, "Row C").focus();
  await keys(user, "Shift+ArrowDown", "Enter");
  await user.page.locator("#floor-details input:focus").waitFor();
  await user.enter(user.label("Name"), "a");
  assert.equal(await user.label("Name").inputValue(), "C");
  await user.act("Save the room");
  await user.sees("30 usable seats");
});

test("a finger moves a table on a tablet", async (t) => {
  const { user } = await emptyFloor(t, { viewport: { width: 800, height: 1100 }, hasTouch: true, isMobile: true });
  await user.find("Round table").tap();
  await user.page.locator("#counts", { hasText: "8 seats" }).waitFor();
  const [x, y] = await placeOf(user, "Round table T1");
  const [from, scale] = [await middleOf(piece(user, "Round table T1").locator(".top")), await metre(user)];
  const screen = await user.page.context().newCDPSession(user.page);
  const touch = (type, metres) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: metres === undefined ? [] : [{ x: from.x + metres * scale, y: from.y + metres * scale }],
    });
  await touch("touchStart", 0);
  for (const metres of [0.5, 1, 1.5, 2]) await touch("touchMove", metres);
  await touch("touchEnd");
  await user.settled();
  const now = await placeOf(user, "Round table T1");
  near(now[0], x + 2);
  near(now[1], y + 2);
  await user.look("floor-touch");
});

test("a seat list is reopened and moved, and keeps its labels, blocks, tags and plan", async (t) => {
  const own = await event(t);
  const { folder, tab, read } = own;
  cpSync("tests/samples/rules/wedding", folder, { recursive: true });
  hallplan(folder, "init", "guests.csv", "floor.csv", "--kind", "dinner");
  const user = await tab("rooms");
  const before = await savedSeats(own);
  const [blocked] = before.keys();
  await user.enter(user.label("Seats not to use"), blocked);
  hallplan(folder, "plan");
  const plan = read("plan.csv");
  await user.act("Edit the floor plan");
  await user.page.locator(".chair.unusable").waitFor();
  await user.look("floor-reopened");
  await user.page.locator(".piece").last().focus();
  await keys(user, "ControlOrMeta+a", "Shift+ArrowRight");
  await user.act("Save the room");
  await user.sees("Saved");

  const after = await savedSeats(own);
  assert.deepEqual([...after.keys()], [...before.keys()]);
  const [[, origin], [, moved]] = [before, after].map((seats) => [...seats][0]);
  for (const [label, seat] of before) {
    near(after.get(label).x - moved.x, seat.x - origin.x);
    near(after.get(label).y - moved.y, seat.y - origin.y);
    assert.deepEqual(after.get(label).tags, seat.tags);
  }
  assert.deepEqual([(await own.keys()).rooms[0].block].flat(), [blocked]);
  assert.match(hallplan(folder, "check"), /keeps every rule/);
  assert.equal(read("plan.csv"), plan);
});

test("a table is renamed after a double click, and its guests stay at it", async (t) => {
  const { tab, read } = await event(t, "dinner");
  const [user, before] = [await tab("rooms"), read("plan.csv")];
  await user.act("Edit the floor plan");
  await user.doubleClick(piece(user, "Round table T2").locator(".top"));
  await user.page.locator("#floor-details input:focus").waitFor();
  await user.page.keyboard.type("Rose Garden\n");
  await user.press("Cancel");
  await user.act(user.page.locator("dialog").getByRole("button", { name: "Cancel" }));
  await user.look("floor-renamed");
  await user.act("Save the room");
  await user.sees("Saved");
  assert.deepEqual(read("plan.csv").split("\n").sort(), before.replaceAll("T2-", "Rose Garden-").split("\n").sort());
});
