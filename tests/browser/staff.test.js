// After the seats: the invigilators' rota, each person's calendar file, and who came.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import ICAL from "ical.js";
import { hallplan, scratch } from "./harness.js";
import { browser, csv, event } from "./user.js";

const STAFF = "Name,Max duties,Away\nAda Lee,,\nBo Ng,2,\nCy Orr,,Fri\nDi Poe,,Tue\nEd Roy,,\nFay Sim,,\n";

async function downloaded(page, click) {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

test("a rota is made, swapped, repaired and printed", async (t) => {
  const { read, tab } = await event(t, "week");
  const user = await tab("staff");
  await user.sees("For a rota, add the staff list");
  await user.upload("staff", csv("invigilators.csv", STAFF), null);
  await user.sees("New on the staff list: 6 people");
  await user.act("Use this file");
  await user.sees("When is Cy Orr away?");
  await user.act("It is right as it is");
  await user.doubleClick("Make the rota");
  await user.sees("Every duty is staffed");

  const lines = () => read("rota.csv").trim().split("\n");
  const before = lines();
  await user.press(user.page.getByRole("button", { name: "Ada Lee: Mon 09:00, Hall" }));
  await user.label("It goes to").selectOption("5");
  await user.look("staff-swap", false);
  await user.act("Change the duty");
  await user.sees("Fay Sim in place of Ada Lee");
  const swapped = lines().find((line) => !before.includes(line));
  assert.match(swapped, /^Mon 09:00,Hall,/);

  await user.press("Cannot come: Bo Ng");
  await user.press("Note it");
  await user.sees("in place of Bo Ng");
  await user.look("staff-repair", false);
  assert.ok(read("rota.csv").includes("Bo Ng"));
  await user.act("Save these changes");
  await user.sees("Every duty is staffed");
  assert.ok(lines().includes(swapped) && !read("rota.csv").includes("Bo Ng"));
  await user.look("staff");
  const [sheets] = await Promise.all([
    user.page.waitForEvent("popup"),
    user.page.getByText("The rota to print").click(),
  ]);
  await sheets.getByText("Rota by person").waitFor();

  await user.enter(user.label("Fewest invigilators in a room"), "2");
  await user.press("Repair the rota");
  await user.act("Save these changes");
  await user.sees("needs 4 invigilators, and is 1 short");
  await user.look("staff-short");
  await user.go("Sittings");
  await user.sees("The invigilators' rota has unfilled duties");
});

test("attendance is named for its sitting, and on the reader's clock", async (t) => {
  const { post, tab } = await event(t, "week");
  await post("checkins?sitting=Tue%2009:00", { id: "042545" });
  const user = await tab("sittings", { timezoneId: "Pacific/Kiritimati" });
  const [, all] = await downloaded(user.page, () => user.page.getByText("One list, as CSV").click());
  const [, time] = /,042545,.*,present,(.*)/.exec(all);
  assert.ok(Math.abs(Date.parse(`${time.replace(" ", "T")}+14:00`) - Date.now()) < 3_600_000, time);
  await user.go("Door desk");
  await user.act("Tue 09:00");
  const [name, own] = await downloaded(user.page, () => user.page.getByText("Download attendance").click());
  assert.equal(name, "attendance Tue 09-00.csv");
  assert.deepEqual(own.match(/.*,(present|absent),.*/g), all.match(/.*,(present|absent),.*/g));
});

test("a calendar file is read by ical.js as the timetable has it", async (t) => {
  const [folder, room] = [scratch(t), `Hörsaal; Süd, \\ ${"試験会場".repeat(9)}`];
  const rows = [
    '1,Zoë Ng,"LAW, I",2027-05-10 09:00,90,25%',
    "1,Zoë Ng,ART,2027-12-31 23:00,120,",
    "2,Al Bo,ART,2027-12-31 23:00,120,",
  ];
  writeFileSync(join(folder, "people.csv"), ["id,name,course,when,minutes,extra", ...rows].join("\n"));
  writeFileSync(
    join(folder, "event.toml"),
    `title = "Finals · 2027"\n[roster]\nfile = "people.csv"\nid = "id"\nname = "name"\nsitting = "when"\ncourse = "course"
    [time]\nduration = "minutes"\nextra = "extra"\n[[rooms]]\nname = '${room}'\nsize = [1, 2]`,
  );
  ["plan", "print"].forEach((command) => hallplan(folder, command));
  const page = await browser.newPage({ viewport: { width: 380, height: 700 } });
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(folder, "print", "find.html")).href);
  await page.fill("#search", "zoe");
  const [name, text] = await downloaded(page, () => page.getByText("Add to my calendar").click());
  const exams = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map((own) => new ICAL.Event(own));
  assert.deepEqual(
    exams.map(({ summary, startDate, endDate, location }) => [
      summary,
      String(startDate),
      String(endDate),
      location.slice(0, -1),
    ]),
    [
      ["LAW, I (Finals · 2027)", "2027-05-10T09:00:00", "2027-05-10T10:30:00", `${room}, seat A`],
      ["ART (Finals · 2027)", "2027-12-31T23:00:00", "2028-01-01T01:00:00", `${room}, seat A`],
    ],
  );
  assert.deepEqual([name, new Set(exams.map(({ uid }) => uid)).size], ["timetable.ics", 2]);
  assert.ok(text.split("\r\n").every((line) => Buffer.byteLength(line) <= 75));
});
