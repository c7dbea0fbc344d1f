// The pack as it comes out of three browsers, for an event whose names are as awkward as real ones.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { hallplan, launch, overflowing, picturePath, scratch } from "./harness.js";
import { PRINTERS } from "./printers.js";

const NAMES = [
  "Maria Garcia Rodriguez",
  "Anna Lee",
  "عبد الرحمن بن محمد الهاشمي",
  "אברהם בן־דוד",
  "ประวิทย์ ศรีสุวรรณวัฒนกุลชัย",
  "欧阳明月",
  "Wolfeschlegelsteinhausenbergerdorff Montmorency-Featherstonehaugh",
  "WILLIAM MWAMBA",
];
const ROOM = "Faculty of Engineering and Physical Sciences, Great Examination Hall";
const FILES = ["index", "doors", "rooms", "cards", "covers", "maps", "sign-in"];

function awkward(t) {
  const folder = scratch(t);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const row = (_, person) =>
    [
      `firstname.lastname${person}@students.example.edu`,
      person % 3 ? `Student ${person}` : NAMES[(person / 3) % NAMES.length],
      `CS 101 Section 00${person % 5} Fall 2025`,
      `Introduction to the History and Philosophy of Science ${person % 2}`,
      person % 29 ? "" : "May leave the room with an escort. ".repeat(1 + (person % 4)),
      ["North", "South", "Theatre"].map((end) => `"${ROOM} ${end}"`)[person < 90 ? 0 : person < 110 ? 1 : 2],
    ].join(",");
  write("people.csv", ["id,name,Section,Course,Notes,Room", ...Array.from({ length: 130 }, row)].join("\n"));
  write("wide.txt", `@\n${`.${"#".repeat(20)}.${"#".repeat(20)}.\n`.repeat(8)}`);
  copyFileSync("examples/theatre/theatre.csv", join(folder, "theatre.csv"));
  const rooms = { North: "wide.txt", South: "wide.txt", Theatre: "theatre.csv" };
  write(
    "event.toml",
    `title = "Winter examinations of the Faculty"
    [roster]\nfile = "people.csv"\nid = "id"\nnotes = "Notes"\nroom = "Room"
    ${Object.entries(rooms)
      .map(([end, file]) => `[[rooms]]\nfile = "${file}"\nname = "${ROOM} ${end}"`)
      .join("\n")}
    [rules]\napart = { Section = "beside" }\nprefer_apart = { Course = "beside" }\npapers = ["A", "B"]
    [print]\npublic = "both"\nshow = ["Course"]
    [answers]\n"e-mail addresses are public" = true`,
  );
  hallplan(folder, "plan");
  const [, fingerprint] = /plan (\w{6})/.exec(hallplan(folder, "print"));
  return { folder, fingerprint, url: (file) => pathToFileURL(join(folder, "print", `${file}.html`)).href };
}

const poppler = (tool, ...args) => execFileSync(tool, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });

for (const [browser, print] of Object.entries(PRINTERS)) {
  test(`${browser} prints every sheet whole, headed and legible`, async (t) => {
    const { folder, fingerprint, url } = awkward(t);
    const pdf = (file) => picturePath(`${browser}-${file}.pdf`) ?? join(folder, `${file}.pdf`);
    await print(
      t,
      FILES.map((file) => [url(file), pdf(file)]),
    );
    for (const file of FILES) {
      const sheets = poppler("pdftotext", "-raw", pdf(file), "-")
        .replace(/[^\S\f]/g, "")
        .split("\f")
        .slice(0, -1);
      const laidOut = readFileSync(new URL(url(file)), "utf8").match(/<section class="page/g);
      assert.equal(sheets.length, laidOut.length, file);
      assert.ok(
        sheets.every((sheet) => sheet.includes(fingerprint)),
        file,
      );
      if (["sign-in", "covers", "cards"].includes(file)) {
        for (const sheet of sheets) assert.match(sheet, /(North|South|Theatre).*page\d+of\d+/, file);
      }
      const fonts = poppler("pdftohtml", "-xml", "-i", "-zoom", "3", "-stdout", pdf(file)).matchAll(/ size="(\d+)"/g);
      const smallest = Math.min(...[...fonts].map(([, size]) => size / 3));
      assert.ok(smallest >= 6 && smallest < Infinity, `${file} has type of ${smallest} points`);
      const boxes = poppler("pdftotext", "-bbox", pdf(file), "-").matchAll(/xMin="(.*?)".*xMax="(.*?)" yMax="(.*?)"/g);
      for (const [box, left, right, bottom] of boxes)
        assert.ok(left > 28 && right < 568 && bottom < 815, `${file} ${box}`);
    }
  });
}

test("nothing sticks out of its box, and a wide room has a close-up on a phone", async (t) => {
  const { url } = awkward(t);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.emulateMedia({ media: "print" });
  for (const file of FILES) {
    await page.goto(url(file));
    assert.deepEqual(await page.evaluate(overflowing), [], file);
  }
  await page.goto(url("doors"));
  assert.ok((await page.locator(".page").first().locator("tbody tr").count()) >= 18);

  const phone = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await phone.goto(url("find"));
  await phone.getByRole("searchbox").fill("Student 88");
  assert.ok((await phone.locator(".close-up .label").boundingBox()).height > 14);
  await phone.screenshot({ path: picturePath("find-wide.png") });
});

test("find-my-seat opens no seat that may be somebody else's", async (t) => {
  const folder = scratch(t);
  const people =
    "id,name,needs\n501,Sam Roe,quiet\n502,Sam Roe,\n503,Anna Lee,quiet\n504,Joanna Leeson,\n505,Ivan Petrov,quiet\n506,Иван Петров,\n507,Hans Mueller,quiet\n508,Hans Müller,\n";
  writeFileSync(join(folder, "people.csv"), people);
  const rooms = '[[rooms]]\nseats = 4\ntags = ["quiet"]\nprivate = true\n[[rooms]]\nfile = "a.txt"';
  writeFileSync(
    join(folder, "event.toml"),
    `[roster]\nfile = "people.csv"\nid = "id"\nneeds = "needs"\n${rooms}\n[rules]\nreserve = "quiet"`,
  );
  writeFileSync(join(folder, "a.txt"), "@####");
  for (const command of ["plan", "print"]) hallplan(folder, command);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, "print/find.html")).href);
  for (const [typed, words] of [
    ["Sam Roe", /More than one person.*“…02” is part of an id/],
    ["Ivan Petrov", /More than one person.*“…06” is part of an id/],
    ["Anna Lee", /Is this you\? If not, ask/],
    ["Hans Mueller", /More than one person.*“…08” is part of an id/],
  ]) {
    await page.getByRole("searchbox").fill(typed);
    assert.match(await page.getByRole("status").innerText(), words);
    assert.equal(await page.locator("figure").count(), 0);
  }
});
