// Whole jobs, done in the pages alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hallplan } from "./harness.js";
import { csv, event } from "./user.js";

const pupils = (number) =>
  Array.from({ length: number }, (_, index) => `<b>Pupil</b> ${index},00${index + 10},${"AB"[index % 2]}\n`).join("");

test("from an empty folder to the door", async (t) => {
  const { folder, get, read, tab } = await event(t);
  const user = await tab("");
  const { page } = user;
  await user.start(csv("class.csv", `Name,Student ID,Paper\n${pupils(12)}Ms Teacher,,\n`), null);
  await user.sees("New on the roster: 12 people");
  await user.look("roster-preview", false);
  await user.act("Use these");
  await user.look("people-problem");
  await user.act("Leave out Ms Teacher");
  await user.sees("12 people.");

  await user.go("Rooms");
  await user.label("Rows").fill("4");
  await user.act("Draw");
  await user.type(user.label("Room name"), "Lab");
  await user.label("Left-handed").check();
  await user.seat("B1").press("Space");
  await user.look("editor");
  await user.act("Save the room");
  await page.getByRole("heading", { name: "Lab" }).waitFor();
  assert.match(read("rooms/Lab.csv"), /B1:left/);

  await user.go("Rules");
  await user.label("Keep groups apart by").selectOption("Paper");
  await user.sees("Saved.");
  assert.match(read("event.toml"), /# nobody at all on these neighbours[^]*apart = \{ Paper = "cross" \}/);

  await user.go("Plan");
  await user.press("Make the plan");
  await user.sees("12 people seated, and every rule holds");
  await user.go("Print");
  await user.act("Make the print pack");
  const [doors] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Door lists" }).click(),
  ]);
  await doors.getByText("<b>Pupil</b> 11").first().waitFor();

  await user.go("Door desk");
  const [[first], other] = [await get("plan"), await tab("door")];
  await page.keyboard.type(`${first.id}\n`);
  await user.sees("✓ Checked in");
  assert.equal(await user.text(".seat-name"), first.seat);
  await page.keyboard.type("777\n");
  await user.press("Add as a latecomer");
  await user.label("Name").fill("=Late Léa");
  await user.label("Paper").fill("A");
  await user.press("Seat and check in");
  await user.sees("Seated and checked in");
  await other.sees("2 of 13");
  assert.match(hallplan(folder, "check"), /seats 13 people and keeps every rule/);
});

test("an impossible event shows its reason, and a cure is a button", async (t) => {
  const { folder, read, tab } = await event(t, "exam");
  const [user, before] = [await tab("rules"), read("plan.csv")];
  await user.act(user.control("rules.spacing-wide"));
  await user.go("Plan");
  await user.press("Repair the plan");
  await user.sees(/at most \d+ fit/);
  await user.look("impossible");
  await user.page.getByRole("button", { name: "Do this" }).last().click();
  await user.sees(/people would move/);
  assert.equal(read("plan.csv"), before);
  await user.act("Save these changes");
  await user.sees("every rule holds");
  assert.match(hallplan(folder, "check"), /keeps every rule/);
});

test("every page fits a desk and a phone", async (t) => {
  const { network, tab } = await event(t, "exam");
  network.fate = () => "pass";
  for (const [device, width] of Object.entries({ phone: 375, desk: 1280 })) {
    const user = await tab("", { viewport: { width, height: 860 } });
    for (const name of ["People", "Rooms", "Rules", "Plan", "Print", "Door desk", "Playground"]) {
      await (name === "Playground" ? user.play() : user.go(name));
      await user.look(`${name}-${device}`);
      await user.page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
      await user.look(`${name}-${device}-unfolded`);
    }
  }
});

test("a week is planned and printed at once, and each tab keeps its sitting", async (t) => {
  const { folder, get, post, tab } = await event(t);
  hallplan(folder, "init", "--example", "week");
  const user = await tab("sittings");
  await user.act("Plan 4 sittings");
  await user.act("Make all print packs");
  await user.look("sittings");
  const [week] = await Promise.all([
    user.page.waitForEvent("popup"),
    user.page.getByText("For you: the rooms of each sitting.").click(),
  ]);
  await week.getByRole("link", { name: "Mon 13:30" }).first().click();
  await week.getByText("Door lists").first().waitFor();

  await user.go("Plan");
  await user.act("Mon 13:30");
  const [one, ...others] = await get("plan?sitting=Mon 13:30");
  const other = others.findLast(({ room }) => room === one.room);
  await post("moves?sitting=Mon 13:30", { ...other, id: one.id, occupant: other.id, force: true });
  await user.go("Print");
  await user.sees("Old cards to take away (2)");
  await user.act("Make the print pack");
  await user.sees("Door lists");
  await user.sees("The week's timetables and mail merge are from before");
  await user.unfold("Columns on cards");
  await user.press(user.label("Course").first());
  await user.sees(/Everybody will see "Course".* would say/);
  await user.look("asked-about-cards", false);
  await user.act("Cancel");

  await user.go("Door desk");
  await user.sees("present");
  const [{ id }] = await get("plan?sitting=Mon 13:30");
  await user.page.keyboard.type(`${id}\n`);
  await user.sees("Checked in");
  const present = async (sitting) => (await get(`plan?sitting=${sitting}`)).filter((row) => row.present).length;
  assert.deepEqual([await present("Mon 09:00"), await present("Mon 13:30")], [0, 1]);

  await user.go("Plan");
  await user.unfold("Who sat around somebody");
  await user.enter(user.label("Their id or name"), id);
  await user.sees("not checked in");
  await user.page.waitForFunction(() => document.querySelector("#around-report img").naturalWidth > 0);
  await user.look("around");
  await user.control("sitting").selectOption("Tue 09:00");
  await user.sees(`${(await get("plan?sitting=Tue 09:00")).length} people seated`);
  assert.equal(await user.text("#around-report"), "");
});

test("a curved hall is measured, lights its neighbours, and is planned at a distance", async (t) => {
  const { get, tab } = await event(t);
  const user = await tab("");
  await user.start(csv("class.csv", "Name\nAda Lee\nBo Kim\nCy Fox\n"));
  await user.go("Rooms");
  await user.upload("room", "tests/samples/rooms/curved.csv", null);
  await user.sees("in curved or staggered rows");
  await user.look("room-preview", false);
  await user.act("Add the rooms");
  const [end, middle] = [await user.seat("A1").boundingBox(), await user.seat("A8").boundingBox()];
  assert.ok(middle.y > end.y + 2 * middle.height);

  await user.go("Rules");
  await user.enter(user.label("Or closer than"), "2 m");
  await user.look("no-scale");
  await user.act(user.page.locator(".refusal").getByRole("link", { name: "Measured distances" }));
  await user.page.keyboard.type("55 cm\n");
  await user.settled();
  assert.equal(await user.control("rooms.0.scale").inputValue(), "0.55 m");
  assert.equal((await get("settings")).settings.rules.spacing, "2 m");
  assert.doesNotMatch(await user.text("body"), /has no scale/);
  await user.go("Rooms");
  await user.press(user.seat("C5"));
  await user.sees(/C5 has \d+ neighbours: .*C8/);
  assert.ok((await user.page.locator(".seat.near").count()) > 15);
  await user.look("curved-room");

  await user.go("Plan");
  await user.press("Make the plan");
  await user.sees("3 people seated");
  await user.seat((await get("plan"))[0].seat).press("Enter");
  await user.look("curved-plan");
  await user.seat("G15").press("ArrowRight");
  await user.page.keyboard.press("Enter");
  await user.sees("now has curved G16");
});

test("a dinner has round tables, pairs and wishes", async (t) => {
  const { get, keys, tab } = await event(t);
  const user = await tab("");
  await user.start(csv("guests.csv", `Name,Id,Side\n${pupils(30)}`));
  await user.go("Rooms");
  await user.unfold("Round tables");
  await user.label("Its name").first().fill("Garden");
  await user.doubleClick("Add round tables");
  await user.sees("96 seats");
  await user.enter(user.control("rooms.0.tables"), "4 of 8, 1 of 6");
  assert.deepEqual((await keys()).rooms, [
    {
      name: "Garden",
      tables: [
        { count: 4, seats: 8 },
        { count: 1, seats: 6 },
      ],
    },
  ]);

  await user.go("Rules");
  await user.unfold("Pairs and wishes");
  await user.label("One person").fill("<b>Pupil</b> 1 (0011)");
  await user.label("They sit").selectOption("near");
  await user.label("Near means").selectOption("beside");
  await user.enter(user.label("The other"), "Nobody");
  await user.sees("Not saved");
  await user.enter(user.label("The other"), "0039");
  await user.look("pairs");
  assert.deepEqual(await get("pairs"), [{ id: "0011", other: "0039", rule: "near", within: "beside", weight: "" }]);
  await user.go("Plan");
  await user.press("Make the plan");
  await user.sees("every rule holds");
  await user.look("dinner");
});

test("an exam is seated in number order, and gets a notice of ranges", async (t) => {
  const { folder, keys, tab } = await event(t);
  hallplan(folder, "init", "--example", "olympiad");
  const user = await tab("rules");
  await user.unfold("Number order");
  await user.label("In the order of").selectOption("Candidate number");
  await user.label("Within each").selectOption("School");
  await user.label("Going").selectOption("snake-rows");
  await user.look("order");
  await user.go("Plan");
  await user.press("Make the plan");
  await user.sees("People sit in order of");
  assert.deepEqual((await keys()).rules.order, { by: "Candidate number", group: "School", path: "snake-rows" });
  await user.go("Print");
  await user.press("Make the print pack");
  await user.sees("Door notice");
  assert.equal(await user.page.getByText("Lists by table").count(), 0);
});

test("a class gets a mix and rounds, and each guest one card", async (t) => {
  const { keys, tab } = await event(t, "classroom");
  const user = await tab("rules");
  await user.unfold("Rounds, with new people each time");
  await user.type(user.label("Number of rounds"), "3");
  await user.page.keyboard.press("Enter");
  await user.act("Change it");
  await user.label("In each room").check();
  await user.look("rounds");
  await user.go("Sittings");
  await user.press("Plan 3 rounds");
  await user.sees("In 3 rounds, no two people share a table twice");
  await user.press("Make all print packs");
  await user.sees("Guests' cards");
  await user.look("rounds-planned");
  const { rounds, mix } = (await keys()).rules;
  assert.deepEqual([rounds, mix], [3, { Reading: "room" }]);
});

test("each control for tables and order saves its key, and takes it away again", async (t) => {
  const { keys, tab } = await event(t, "dinner");
  const user = await tab("rules");
  for (const title of ["Number order", "Share a room or a building", "Mixed tables", "Filling the rooms"])
    await user.unfold(title);
  const choose = async (id, value) => (await user.control(`rules.${id}`).selectOption(value), user.settled());
  const choices = { same_table: "Party", same_building: "Party", meet: "beside", mix: "Party" };
  for (const [key, value] of Object.entries(choices)) await choose(key, value);
  await user.act(user.label("Evenly filled tables"));
  assert.deepEqual((await keys()).rules, { ...choices, together: "Party", mix: { Party: "table" }, fill: "even" });
  await user.act("Remove the rule for Party");
  await user.act(user.control("rules.fill-"));
  await choose("order", "Guest");
  await choose("order.start", "right");
  assert.deepEqual((await keys()).rules.order, { by: "Guest", start: "right" });
  for (const key of ["order", "same_table", "same_building", "meet"]) await choose(key, "");
  assert.deepEqual((await keys()).rules, { together: "Party" });
});

test("in the playground every click counts, and one that failed does not", async (t) => {
  const { network, tab } = await event(t, "exam");
  const user = await tab("playground");
  const guests = (name) => user.page.getByRole("gridcell", { name });
  network.fate = () => "drop request";
  await user.press("A party of four");
  await user.sees("did not answer");
  network.fate = () => "slow";
  await user.doubleClick("A guest for any seat");
  await guests("guest 2").waitFor();
  assert.equal(await guests("guest").count(), 2);
  await user.label("Rule").selectOption("Numbering");
  await user.press("Spread the numbers");
  await guests("number 96").waitFor();

  await user.label("Rule").selectOption("Shuffle");
  await user.label("Room").selectOption("Main hall");
  const sent = user.page.waitForRequest(/shuffle/);
  await user.doubleClick("One round");
  await user.sees("Round 2");
  assert.match((await sent).postDataJSON().map, /A[^]*L/);
  await user.look("shuffle");
});
