// Files are shown before they are used, and people as they were read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, event } from "./user.js";

const ROSTER = "Id,Name,Year,Access,Remark\n1,Zoë Ash,Ten,left,\n2,Bo Kim,Ten,,Reader\n3,Cy Fox,Nine,,\n";
const everyone = async (user) =>
  (await user.page.getByLabel("Everyone").locator("tbody tr").allInnerTexts()).map((line) =>
    line.replace(/Remove$/, "").trim(),
  );

test("the right roster owes nothing to the wrong one", async (t) => {
  const { tab } = await event(t);
  const user = await tab("");
  await user.start(csv("wrong.csv", "Id,Name\n2,Bo Kim\n9,Léa Roy\n", "latin1"), null);
  await user.sees("Nothing was added");
  await user.look("encoding", false);
  await user.control("read-encoding").selectOption("windows-1252");
  await user.sees("Léa Roy");
  await user.act("Use these");
  await user.unfold("Leave rows or people out");
  await user.label("An id or a name to leave out").fill("Bo Kim");
  await user.press("Leave out");
  await user.act("Change it");
  await user.sees("1 person.");
  await user.upload("roster", csv("right.csv", ROSTER), null);
  await user.sees("Taken off the roster: 1 person");
  await user.act("Use this file");
  assert.deepEqual(
    (await everyone(user)).map((line) => line.split("\t")[1]),
    ["Zoë Ash", "Bo Kim", "Cy Fox"],
  );
});

test("columns, rows and the meaning of needs are chosen on the page", async (t) => {
  const { tab } = await event(t);
  const user = await tab("");
  await user.start(csv("right.csv", ROSTER.replace("Access,Remark", "One,Two")));
  await user.control("roster.needs").selectOption("One");
  await user.control("roster.needs").selectOption("Two");
  await user.label("Reader").selectOption("(note)");
  await user.settled();
  await user.unfold("Leave rows or people out");
  await user.label("Only some rows").selectOption("Year");
  await user.press(user.label("Ten"));
  await user.act("Change it");
  assert.deepEqual(await everyone(user), ["1\tZoë Ash\tleft", "2\tBo Kim\t\tReader"]);
  await user.unfold("Yes-or-no columns");
  await user.label("Yes means left").selectOption("Year");
  await user.sees("Not saved");
  await user.look("people-read");
});

test("strangers are skipped at once, and a newer file takes the place of the old", async (t) => {
  const { keys, tab } = await event(t);
  const user = await tab("");
  await user.start(csv("people.csv", "Id,Name\n1,Ada\n2,Bo\n3,Cy\n4,Di\n"));
  const office = (second) => `Id,Accommodations\n1,left\n2,${second}\n3,left\n8,left\n9,left\n`;
  await user.upload("join", csv("march.csv", office("left")));
  await user.look("strangers");
  await user.act("Skip all who are not on the roster");
  await user.sees("left: 3");
  await user.upload("join", csv("april.csv", office("None")), null);
  await user.sees("It takes the place of march.csv");
  await user.act("Use this file");
  await user.sees("left: 2");
  assert.equal((await keys()).roster.join.length, 1);
});

test("a workbook's sheets are chosen", async (t) => {
  const { get, tab } = await event(t);
  const user = await tab("");
  await user.start("tests/samples/files/two-sheets.xlsx");
  const all = await get("people");
  await user.press(user.control(`roster.sheet-${all.files[1].sheet}`));
  await user.act("Change it");
  await user.sees(`Join the columns of ${all.files[1].sheet}`);
  await user.look("sheets");
  assert.equal((await get("people")).count, all.files[0].total);
});

test("of two rooms with one bad, none is added unseen", async (t) => {
  const { get, tab } = await event(t);
  const user = await tab("rooms");
  const files = [csv("good.csv", "door,A1,A2\n"), csv("marks.csv", "V,V,V\n"), csv("bad.csv", "A1,A1\n")];
  await user.upload("room", files, null);
  await user.press("Read it again");
  await user.sees("Go on without bad.csv");
  await user.look("bad-room", false);
  assert.deepEqual(await get("rooms"), []);
  await user.press("Go on without bad.csv");
  await user.act("Add the rooms");
  assert.deepEqual(
    (await get("rooms")).map(({ counts }) => counts.seats),
    [2, 3],
  );
});

test("one drop takes a workbook with a week in it, and a question is answered by a button", async (t) => {
  const { get, tab } = await event(t);
  const user = await tab("");
  await user.look("first-step");
  await user.start("tests/samples/office/course-timetable/week.xlsx", null);
  await user.sees("a timetable");
  await user.sees("a list of 2 rooms");
  await user.look("all-files", false);
  await user.act("Use these");
  assert.equal((await get("people")).sittings.length, 3);
  await user.look("week-people");

  const other = await (await event(t)).tab("");
  await other.start([
    csv("guests.csv", "Name,RSVP\nAda Stone,Yes\nBen Reed,No\nCara Vale,Maybe\n"),
    csv("hall.csv", "A1,A2\n"),
  ]);
  await other.sees("To be answered first");
  await other.look("question");
  await other.act("They count");
  await other.sees("2 people.");
});

test("names are pasted, and one person is added or removed with no file", async (t) => {
  const { tab } = await event(t);
  const user = await tab("");
  const names = async () => (await everyone(user)).map((line) => line.split("\t")[0]);
  await user.page.getByLabel("Or type or paste the names").fill("1. Stone, Ada\n2. Ben Reed\n\n3. Zoë Vale\n");
  await user.go("Rooms");
  await user.reload();
  await user.go("People");
  await user.press("Use these names");
  await user.act("Use these");
  await user.unfold("Add a person");
  assert.equal(await user.page.getByLabel("Or several names").inputValue(), "");
  await user.page.locator('form input[name="Name"]').fill("Dev Moss");
  await user.doubleClick("Add");
  await user.settled();
  assert.deepEqual(await names(), ["Stone, Ada", "Ben Reed", "Zoë Vale", "Dev Moss"]);
  await user.look("typed-people");
  for (const name of ["Ben Reed", "Dev Moss"]) {
    await user.press(user.page.getByRole("button", { name: `Remove ${name}` }));
    await user.act("Change it");
  }
  assert.deepEqual(await names(), ["Stone, Ada", "Zoë Vale"]);
  for (const name of ["Ben Reed", "Zoë Vale"]) {
    await user.page.locator('form input[name="Name"]').fill(name);
    await user.act("Add");
  }
  await user.press(user.page.getByRole("button", { name: "Remove Zoë Vale" }).first());
  await user.act("Change it");
  assert.deepEqual(await names(), ["Stone, Ada", "Ben Reed", "Zoë Vale (2)"]);
});
