// An exam week with staggered starts, from its export to its packs.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";
import { picturePath } from "./harness.js";
import { event } from "./user.js";

const sample = (file) => `tests/samples/time/${file}`;

test("a university's export is read, planned around its conflicts, and printed", async (t) => {
  const { folder, tab } = await event(t);
  const user = await tab("");
  user.page.setDefaultTimeout(120_000);
  await user.start(sample("university/enrolments.csv"), null);
  await user.unfold("29 sittings");
  await user.sees("10/05/2027 09:30: 559 people, Monday 10 May 09:30–12:00");
  await user.look("week-preview", false);
  await user.act("Use these");
  await user.upload("join", sample("university/adjustments.csv"), null);
  await user.sees("Two exams at once: 37 conflicts");
  await user.act("Use this file");
  await user.control("time").scrollIntoViewIfNeeded();
  await user.look("week-times", false);
  await user.go("Rooms");
  await user.upload("room", sample("university/rooms.xlsx"), "Add the rooms");
  await user.act("Sports Hall");
  await user.unfold("Who may sit here, how many, and when");
  await user.act(user.control("rooms.0.closed-Thursday 13 May"));
  await user.look("week-closed", false);

  await user.go("Sittings");
  await user.act("Plan 29 sittings");
  await user.sees("Some people have two exams at once");
  await user.unfold("Two exams at once");
  assert.equal(await user.page.locator("#conflicts li").count(), 37);
  await user.look("week-conflicts", false);
  await user.press("Do this");
  await user.press("Change them all");
  await user.sees("The plans are saved");
  await user.settled();
  await user.act("Make all print packs");
  await user.sees("Closed all day");
  await user.look("week-planned");

  const [page] = await Promise.all([user.page.waitForEvent("popup"), user.page.getByText("Find my seat").click()]);
  await page.fill("#search", "Aisha Roberts");
  await page.getByText("HIS200, straight after, in the same seat").waitFor();
  assert.ok((await page.locator("*").count()) < 1000);
  await page.screenshot({ path: picturePath("week-timetable.png") });
  if (picturePath("university")) cpSync(folder, picturePath("university"), { recursive: true });
});

test("a question is answered with a button, on any page", async (t) => {
  const { folder, keys, tab } = await event(t);
  cpSync(sample("overlap"), folder, { recursive: true });
  const user = await tab("people");
  await user.sees("How long are the exams?");
  await user.look("question", false);
  await user.go("Plan");
  await user.act("10/05/2027 09:00");
  await user.act("Go by Duration");
  assert.equal((await keys()).time.duration, "Duration");
  await user.act("Make the plan");
  await user.sees("1 person has two exams at once");
  await user.go("Sittings");
  await user.act("Plan 2 sittings");
  await user.act("Seat everybody else");
  await user.sees("The plans are saved");
  await user.act(user.page.locator(".timeline a").first());
  await user.sees("Other sitting");
  await user.look("held-seats", false);
});
