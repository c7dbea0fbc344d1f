// A drawing is not lost, and paints what was meant.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { event } from "./user.js";

const cell = (user, y, x) => user.page.locator(`[data-y="${y}"][data-x="${x}"]`);

test("a drawing outlasts a reload, Back and other changes, and is saved once", async (t) => {
  const { get, tab } = await event(t, "exam");
  const user = await tab("rooms");
  const { page } = user;
  await user.act("Draw");
  await user.type(user.label("Room name"), "Lab");
  await user.label("Floor").check();
  await user.seat("A1").hover();
  await page.mouse.down();
  await cell(user, 1, 5).hover();
  await page.mouse.up();
  await user.sees("75 seats");
  await user.press(user.seat("H10"));
  await page.keyboard.press("ControlOrMeta+z");
  await user.reload();
  await page.goBack();
  await user.enter(user.control("rooms.0.block"), "A5");
  await user.act(page.getByRole("link", { name: "Go on with it" }));
  await user.sees("75 seats");
  await user.doubleClick("Save the room");
  await user.sees("Added: Lab (75 usable seats)");
  assert.doesNotMatch(await user.text("body"), /not saved/i);
  assert.equal((await get("rooms")).length, 4);
});

test("labels and blocks stay on their chairs", async (t) => {
  const { get, tab } = await event(t, "exam");
  const user = await tab("rooms");
  await user.enter(user.control("rooms.0.block"), "B4");
  const seats = async () => (await get("rooms"))[0].layout.seats;
  const before = await seats();
  const at = (label) => before.filter((seat) => seat.label === label).map(({ y, x }) => cell(user, y, x))[0];
  await user.act("Edit the drawing");
  await user.label("Floor").check();
  for (const label of ["B2", "B3"]) await user.press(at(label));
  await user.label("Seat").check();
  await user.press(at("B3"));
  assert.equal(await at("B3").innerText(), "B3");
  await user.press("Label all seats afresh");
  await user.act("Save the room");
  const blocked = (all) => all.filter(({ usable }) => !usable).map(({ y, x }) => [y, x]);
  assert.deepEqual(blocked(await seats()), blocked(before));
  assert.equal(await user.control("rooms.0.block").inputValue(), "B3");
});

test("on a phone a tap paints, and a swipe does not", async (t) => {
  const { tab } = await event(t);
  const user = await tab("rooms", { viewport: { width: 375, height: 800 }, hasTouch: true, isMobile: true });
  await user.act("Draw");
  await user.label("Floor").check();
  await user.seat("B5").scrollIntoViewIfNeeded();
  const [{ x, y }, touch] = [await user.seat("B5").boundingBox(), await user.page.context().newCDPSession(user.page)];
  for (const [type, left] of [["touchStart", 0], ["touchMove", 40], ["touchMove", 90], ["touchEnd"]])
    await touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: left === undefined ? [] : [{ x: x + 10 - left, y: y + 10 }],
    });
  await user.page.waitForTimeout(800);
  await user.seat("C5").tap();
  await user.sees("79 seats");
});

test("a drawing does not replace a newer file unasked", async (t) => {
  const { folder, read, tab } = await event(t, "exam");
  const [user, before] = [await tab("rooms"), read("event.toml")];
  await user.act("Edit the drawing");
  writeFileSync(join(folder, "rooms/main-hall.csv"), read("rooms/main-hall.csv").replace("A5", "A5:broken"));
  await user.press("Save the room");
  await user.sees("has been changed since you began");
  await user.act(user.page.getByRole("dialog").getByRole("button", { name: "Cancel" }));
  assert.equal(read("event.toml"), before);
});
