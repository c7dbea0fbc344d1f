// The whole job in the web page, in Chromium.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { hallplan, picturePath, scratch } from "../browser/harness.js";
import { csv } from "../browser/user.js";
import { computer } from "./computer.js";
import { unzip } from "./program.js";
import { CLASS, PLACES } from "./site.js";

for (const place of Object.keys(PLACES)) {
  test(`from a pasted class list to door lists and the door, from a ${place}`, async (t) => {
    const user = await (await computer(t, { place })).tab();
    await user.look("page-start");
    await user.control("kind-exam").check();
    await user.label("Its name").fill("Année 9");
    await user.doubleClick("Start");
    await user.sees("Keep this event in this browser?");
    await user.look("page-question");
    await user.begin();
    await user.page.locator("textarea").fill(CLASS.join("\n"));
    await user.press("Use these names");
    await user.act("Use these");
    await user.go("Rooms");
    await user.page.locator("#upload-room").setInputFiles(resolve("examples/exam/rooms/main-hall.csv"));
    await user.act(user.page.locator("dialog button.main"));
    await user.go("Plan");
    await user.plan();
    await user.sees("Save a copy with the latest plan");
    await user.look("page-plan");
    await user.unfold("Who sat around somebody");
    await user.enter(user.label("Their id or name"), "李明");
    await user.page.waitForFunction(() => document.querySelector("#around-report img")?.naturalWidth > 0);

    await user.go("Print");
    await user.act("Make the print pack");
    await user.look("page-print");
    const doors = await (await user.follow("Overview")).follow("Door lists");
    for (const name of CLASS) await doors.sees(name);
    await doors.page.pdf({ format: "A4", path: picturePath("page-doors.pdf") });
    const find = await user.follow("Find my seat");
    await find.page.fill("#search", "Zoë");
    await find.page.locator("#people li", { hasText: "Zoë Müller" }).waitFor();
    const [workbook, folder] = [await user.download(user.link("Workbook")), scratch(t)];
    writeFileSync(join(folder, workbook.name), workbook.buffer);
    assert.match(readFileSync(join(unzip(t, workbook), "xl/sharedStrings.xml"), "utf8"), /Zoë Müller/);

    await user.go("Door desk");
    await user.control("scan").fill("Zoë");
    await user.press(user.page.getByRole("button", { name: /Zoë Müller/ }).first());
    await user.sees("Checked in");
    await user.look("page-door");
    await user.reload();
    assert.match(await user.deskFile("Download the log"), /check-in/);
    await user.go("Phones");
    await user.sees("Phones need the hallplan program");
    await user.look("page-phones");
    await user.go("Your events");
    await user.look("page-open");
    assert.equal((await user.download("Save a copy")).name, "Année 9.zip");
    await user.sees("Last copy saved");
    await user.press("Close this event");
    await user.sees("Start a new event");
    assert.deepEqual(await user.page.locator(".events b").allInnerTexts(), ["Année 9"]);
    await user.look("page-events");
  });
}

test("every example gets the very plans that the program makes", async (t) => {
  const own = await computer(t);
  const examples = {
    exam: "An exam",
    theatre: "A curved lecture theatre",
    olympiad: "An olympiad",
    hackathon: "A hackathon",
    classroom: "A classroom",
    dinner: "A dinner",
    networking: "A networking evening",
    week: "A week of exams",
  };
  const plans = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((path) => path.endsWith("plan.csv"))
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), "utf8")]);
  for (const [example, words] of Object.entries(examples)) {
    const [user, folder] = [await own.tab(), join(scratch(t), example)];
    mkdirSync(folder);
    hallplan(folder, "init", "--example", example);
    hallplan(folder, "plan");
    await user.begin(words);
    if (plans(folder).length > 1) {
      await user.go("Sittings");
      await user.act(user.page.getByRole("button", { name: /^Plan \d/ }));
      await user.act("Make all print packs");
      const overview = await user.follow(/Overview/);
      await overview.page.locator("td a").first().waitFor();
      const sitting = await overview.follow(await overview.page.locator("td a").first().innerText());
      await (
        await sitting.follow(example === "week" ? "Door lists" : "Lists by table")
      ).page
        .locator("td")
        .first()
        .waitFor();
    } else await user.plan();
    const copy = unzip(t, await user.download("Save a copy"));
    assert.deepEqual(plans(join(copy, readdirSync(copy)[0])), plans(folder), example);
    await user.page.close();
  }
});

test("a question is answered, and a rule is kept", async (t) => {
  const user = await (await computer(t)).tab();
  await user.control("kind-exam").check();
  await user.label("Its name").fill("Supper");
  await user.begin("Start");
  await user.start([
    csv("guests.csv", "Name,RSVP\nAda Stone,Yes\nBen Reed,No\nCara Vale,Maybe\n"),
    csv("hall.csv", "A1,A2,A3\n"),
  ]);
  await user.sees("To be answered first");
  await user.act("They count");
  await user.sees("2 people.");
  await user.go("Rules");
  await user.control("rules.spacing-beside").check();
  await user.sees("Saved.");
  await user.go("Plan");
  await user.plan();
  assert.deepEqual(
    await user.page.locator(".taken").evaluateAll((seats) => seats.map((own) => own.ariaLabel.slice(5, 7))),
    ["A1", "A3"],
  );
});

test("a repair, and the playground's three rules", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam");
  await user.plan();
  const taken = await user.page.locator(".taken").first().getAttribute("aria-label");
  await user.go("Rooms");
  await user.enter(user.control("rooms.0.block"), /^seat (\w+)/.exec(taken)[1]);
  await user.sees("Saved.");
  await user.go("Plan");
  await user.press("Repair the plan");
  await user.act("Save these changes");
  await user.sees("every rule holds");
  await user.play();
  const cell = (name) => user.page.getByRole("gridcell", { name }).first().waitFor();
  await user.press("A party of four");
  await cell("guest 1");
  await user.label("Rule").selectOption("Numbering");
  await user.press("Spread the numbers");
  await cell("number 96");
  await user.label("Rule").selectOption("Shuffle");
  await user.press("One round");
  await user.sees("Round 1");
  await user.look("page-playground");
});

test("what is past a limit, or damaged, is refused and changes nothing", async (t) => {
  const user = await (await computer(t, { expected: /unreachable|panicked/ })).tab();
  const [, stated] = /up to ([\d,]+) people/.exec(await user.text("main"));
  await user.control("kind-exam").check();
  await user.label("Its name").fill("Large");
  await user.begin("Start");
  const before = await user.stored();
  const people = Array.from({ length: Number(stated.replace(",", "")) + 1 }, (_, id) => `${id},Pupil ${id}`);
  const huge = join(scratch(t), "huge.csv");
  writeFileSync(huge, Buffer.alloc(65 << 20, "a"));
  for (const [file, refusal] of [
    [csv("all.csv", `id,name\n${people.join("\n")}`), `past the limit of ${stated}`],
    [huge, "past the limit of 64 MB"],
    // Its number format makes a library panic, which ends the worker.
    [resolve("tests/page/bad-format.xlsx"), "hallplan could not do this"],
    [csv("broken.xlsx", "PK\x03\x04 and no more"), "cannot be read as a workbook"],
  ]) {
    await user.start(file, null);
    await user.sees(refusal);
    if (await user.find("Cancel").isVisible()) await user.act("Cancel");
  }
  assert.deepEqual(await user.stored(), before);
});

test("neither the page, nor a worker, nor a printed page can send anything", async (t) => {
  const { tab, address } = await computer(t, { place: "server", expected: /Content Security Policy|\/leak/ });
  const user = await tab();
  await user.begin("An exam");
  await user.plan();
  await user.go("Print");
  await user.act("Make the print pack");
  const printed = await user.follow("Door lists");
  for (const sender of [user.page, printed.page, ...user.page.workers()]) {
    const send = (url) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "sent",
        () => "refused",
      );
    assert.equal(await sender.evaluate(send, new URL("/leak", address).href), "refused");
  }
  assert.equal(user.page.workers().length, 2);
});

test("the page stays alive during a search, which can be stopped", async (t) => {
  const user = await (await computer(t)).tab();
  await user.begin("An exam");
  await user.plan();
  const before = await user.stored();
  // Its worker is made to spin, so that the test does not depend on how long a search takes.
  await user.page.workers()[1].evaluate(() => {
    self.onmessage = () => {
      for (;;);
    };
  });
  await user.press("Start again");
  await user.sees(/Searching: \d+ of at most/);
  await user.look("page-search");
  await user.go("Door desk");
  await user.scan("042545");
  await user.press("Stop the search");
  await user.find("Stop the search").waitFor({ state: "hidden" });
  assert.deepEqual(await user.stored(), before);
  await user.go("Plan");
  await user.press("Start again");
  await user.sees("This may move those who have checked in");
});
