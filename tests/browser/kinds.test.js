// Each kind of event, from the start page to its sheets, as the manual walks through it. The manual's pictures come from here.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop, options } from "./desktop.js";
import { overflowing, picturePath } from "./harness.js";
import { csv, User } from "./user.js";

const WINDOW = { viewport: { width: 1180, height: 760 } };

async function begin(t, kind, title) {
  const { address } = await desktop(t).doubleClick();
  const user = await User.open(t, address, WINDOW, "http://127.0.0.1:");
  await user.press(user.control(`kind-${kind}`));
  await user.type(user.label("Its name"), title);
  if (kind === "exam") await user.page.locator(".card:has(.kinds)").screenshot({ path: picturePath("exam-start.png") });
  await user.press("Start");
  await user.page.locator("main[data-page=people]").waitFor();
  await user.settled();
  return user;
}

async function choose(user, label, value) {
  await user.page.getByLabel(label).selectOption(value);
  await user.settled();
}

async function plan(user) {
  await user.go("Plan");
  await user.act("Make the plan");
  await user.sees("every rule holds");
  await user.act("Close");
}

/** The titles of the sheets that are in view. */
async function print(user) {
  await user.act("Print it");
  await user.act("Make the print pack");
  return (await user.page.locator(".pack a:visible").allInnerTexts()).map((text) => text.split("\n")[0]);
}

/** Opens one of the sheets, and perhaps keeps a picture of its first page. */
async function sheet(user, title, picture) {
  const link = user.page.getByRole("link", { name: title });
  const [page] = await Promise.all([user.page.waitForEvent("popup"), link.click()]);
  await page.emulateMedia({ media: "print" });
  await page
    .locator(".page, .sheet")
    .first()
    .screenshot({ path: picture && picturePath(`${picture}.png`) });
  assert.deepEqual(await page.evaluate(overflowing), []);
  return page;
}

/** The names on the seats of the Plan page, by the seats' labels. */
async function seated(user) {
  const labels = await user.page.locator(".seat.taken").evaluateAll((seats) => seats.map((seat) => seat.ariaLabel));
  return new Map(labels.map((label) => label.slice("seat ".length).split(", ").slice(0, 2)));
}

test("an exam", options, async (t) => {
  const user = await begin(t, "exam", "CS 101 final");
  await user.start([
    "examples/exam/students.csv",
    "examples/exam/rooms/main-hall.csv",
    "examples/exam/rooms/annex.txt",
  ]);
  await user.go("Rules");
  await user.act(user.control("rules.spacing-beside"));
  await user.look("exam-rules", false);
  await plan(user);
  await user.control("colour").selectOption("Section");
  await user.look("exam-plan", false);
  assert.ok((await print(user)).includes("Door lists"));
  await user.look("exam-print", false);

  await user.go("Door desk");
  await user.page.keyboard.type("042545\n");
  await user.page.locator("#result", { hasText: "Amara Kim" }).waitFor();
  await user.look("exam-door", false);
  await user.go("Plan");
  const [label, pupil] = [...(await seated(user))].find(([, name]) => name.includes(" ") && !name.startsWith("Amara"));
  await user.go("Rooms");
  await user.enter(user.control("rooms.0.block"), label);
  await user.go("Plan");
  await user.act("Repair the plan");
  await user.act(user.page.locator("#proposal .main"));
  await user.look("exam-movers", false);
  const second = await User.open(t, user.page.url());
  assert.ok((await second.text("#movers")).includes(pupil.split(" (")[0]));
});

test("an exam week", options, async (t) => {
  const user = await begin(t, "exam-week", "January exams");
  await user.start(["enrolments.csv", "rooms/hall.txt", "rooms/library.txt"].map((file) => `examples/week/${file}`));
  await user.go("Sittings");
  await user.act(user.page.getByRole("button", { name: /^Plan \d+ sittings/ }));
  await user.sees("The plans are saved");
  await user.act("Make all print packs");
  await user.look("exam-week-sittings", false);
});

test("a class of 30 gets on the projector", options, async (t) => {
  const user = await begin(t, "classroom", "Class 5B");
  const names = readFileSync("examples/exam/students.csv", "utf8").split(/\r?\n/).slice(1, 31);
  const pupils = names.map((line, index) => [
    line.split(",").slice(0, 2).join(" "),
    "FM"[index % 2],
    ["Working", "Secure"][index % 3 ? 1 : 0],
  ]);
  await user.start(csv("5B.csv", ["Name,Gender,Ability", ...pupils].join("\n")));
  await user.go("Rooms");
  await user.act("Set out the desks");
  await user.look("classroom-floor", false);
  await user.act("Save the room");
  await user.go("Rules");
  await choose(user, "Take turns by", "Gender");
  await user.look("classroom-rules", false);
  await user.type(user.label("One person"), pupils[0][0]);
  await user.enter(user.label("The other"), pupils[1][0]);
  await user.page.getByRole("cell", { name: "Two seats all round" }).waitFor();
  await user.type(user.label("One person"), pupils[1][0]);
  await user.enter(user.label("The other"), pupils[0][0]);
  await user.sees(/already/);
  await user.press("Dismiss");
  await plan(user);
  const first = await seated(user);
  const genders = new Map(pupils);
  for (const bench of "ABCDEFGHIJKLMNO")
    assert.notEqual(genders.get(first.get(`${bench}1`)), genders.get(first.get(`${bench}2`)));
  assert.doesNotMatch(await user.text("main .room"), /Working|Secure/);

  await user.act("Show on a projector");
  const boxes = () =>
    user.page.locator(".projected text").evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
  const before = await boxes();
  await user.look("classroom-projector", false);
  assert.doesNotMatch(await user.text("body"), /Working|Secure/);
  assert.ok(before.every(({ height, bottom }) => height > 18 && bottom < WINDOW.viewport.height));
  await user.act("From the teacher's side");
  const after = await boxes();
  assert.ok(before[1].x < before.at(-1).x && before[1].y < before.at(-1).y);
  assert.ok(after[1].x > after.at(-1).x && after[1].y > after.at(-1).y);
  await user.act(user.page.getByText("Back to the plan"));
  await user.act("Next plan");
  await user.act("Use the next plan");
  assert.ok([...(await seated(user))].every(([label, name]) => first.get(label) !== name));
  assert.deepEqual(await print(user), ["Seating chart", "Name cards", "Staff maps"]);
  await sheet(user, "Seating chart");
});

/** Eight for the head table, and then households of one to four. */
function weddingGuests() {
  const names = readFileSync("examples/exam/students.csv", "utf8")
    .split(/\r?\n/)
    .slice(1, -1)
    .map((line) => line.split(","));
  const [given, families] = [0, 1].map((column) => [...new Set(names.map((name) => name[column]))]);
  const guests = [];
  for (let party = 0; guests.length < 140; party++) {
    const family = families[party % families.length];
    for (let member = 0; member < [2, 2, 4, 1, 2, 3][party % 6]; member++)
      guests.push([
        `${given[guests.length % given.length]} ${family}`,
        `${family} ${party + 1}`,
        party < 3 ? "Head" : "",
      ]);
  }
  return csv("guests.csv", ["Guest,Party,Table", ...guests.slice(0, 140)].join("\n"));
}

test("a wedding of 140 with a head table gets printed", options, async (t) => {
  const user = await begin(t, "dinner", "Mina and Tom's wedding");
  await user.start(weddingGuests(), null);
  await user.sees("will sit side by side");
  await user.act("Use these");
  await user.go("Rooms");
  await user.type(user.label("Number of round tables"), "14");
  await user.type(user.label("Chairs at each"), "10");
  await user.type(user.label("Chairs at the head table"), "8");
  await user.act("Set out the tables");
  await user.act("Door");
  await user.press(user.page.getByRole("button", { name: /^Long table Head/ }).locator(".top"));
  await user.look("dinner-floor", false);
  await user.act("Save the room");
  await user.go("Rules");
  await plan(user);
  assert.equal([...(await seated(user)).keys()].filter((label) => label.startsWith("Head")).length, 8);
  await user.act("Show on a projector");
  await user.page.goBack();
  assert.deepEqual(await print(user), ["Seating chart", "Guest list", "Find my seat", "Place cards", "Lists by table"]);
  assert.equal(await (await sheet(user, "Seating chart", "dinner-chart")).locator(".page").count(), 1);
  await sheet(user, "Guest list");
  await sheet(user, "Place cards", "dinner-cards");
});

test("a contest", options, async (t) => {
  const user = await begin(t, "contest", "Autumn hackathon");
  await user.start(["examples/hackathon/hackers.csv", "examples/hackathon/rooms/atrium.txt"]);
  await user.go("Rules");
  await choose(user, "Sit together, if they have the same", "Team");
  await user.look("contest-rules", false);
  await plan(user);
  await user.control("colour").selectOption("Team");
  await user.look("contest-plan", false);
});
