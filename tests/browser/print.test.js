import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { hallplan, launch, overflowing, picturePath, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const AWKWARD = [
  ["<script>alert(1)</script>", "=1+1"],
  ["Maria de los Remedios Wolfeschlegelsteinhausenbergerdorff", "Fernández de Córdoba y Álvarez de Toledo-Montmorency"],
  ["小明", "王"],
  ["Ольга", "Щербакова"],
  ["Søren", "Þórsson"],
  ["Jörg", "Müllerschön"],
];

function pack(t, example) {
  const folder = scratch(t);
  hallplan(folder, "init", "--example", example);
  if (example === "exam")
    appendFileSync(
      join(folder, "students.csv"),
      AWKWARD.map((name, index) => `${name},90000${index},Lab 9\n`).join(""),
    );
  hallplan(folder, "plan");
  const [, fingerprint] = /plan (\w{6})/.exec(hallplan(folder, "print"));
  const rows = readFileSync(join(folder, "plan.csv"), "utf8").trim().split("\n").slice(1);
  const people = rows.map((row) => row.split(",")).map(([room, seat, id, name]) => ({ room, seat, id, name }));
  return { folder, fingerprint, people, url: (file) => pathToFileURL(join(folder, "print", file)).href };
}

for (const example of ["exam", "olympiad", "hackathon"]) {
  test(`the ${example} prints with everyone on it and nothing overflowing`, async (t) => {
    const { folder, fingerprint, people, url } = pack(t, example);
    const page = await browser.newPage();
    page.on("dialog", () => assert.fail("a name ran as a script"));
    await page.emulateMedia({ media: "print" });
    for (const file of ["index", "doors", "rooms", "cards", "covers", "maps", "sign-in", "find"]) {
      await page.goto(url(`${file}.html`));
      assert.deepEqual(await page.evaluate(overflowing), [], file);
      const isPublic = ["doors", "cards", "find"].includes(file);
      const expected = ["index", "rooms", "covers"].includes(file)
        ? []
        : people.filter(({ room }) => room !== "Quiet room" || !["doors", "find"].includes(file));
      for (const format of ["A4", "Letter"]) {
        const pdf = join(folder, "page.pdf");
        writeFileSync(pdf, await page.pdf({ format, path: picturePath(`${example}-${file}-${format}.pdf`) }));
        const sheets = execFileSync("pdftotext", ["-raw", pdf, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
        const text = sheets.join("").replace(/\s/g, "").normalize("NFKC");
        for (const { id, name } of expected) {
          const words = example === "olympiad" && isPublic ? [id] : name.split(" ");
          assert.ok(
            words.every((word) => text.includes(word)),
            `${name} in ${file} on ${format}`,
          );
        }
        if (file !== "find")
          assert.ok(
            sheets.every((sheet) => sheet.replace(/\s/g, "").includes(fingerprint)),
            `${file} on ${format}`,
          );
        if (file !== "find") assert.equal(sheets.length, await page.locator(".page").count(), `${file} on ${format}`);
      }
    }
  });
}

test("the notice of ranges, the lists by table and team, and the cards for rounds fit their sheets", async (t) => {
  const page = await browser.newPage();
  await page.emulateMedia({ media: "print" });
  for (const [example, file, rules] of [
    ["olympiad", "ranges", 'order = { by = "Candidate number", group = "School" }'],
    ["dinner", "tables", ""],
    ["hackathon", "teams", ""],
    ["networking", "cards", ""],
  ]) {
    const folder = scratch(t);
    const settings = join(folder, "event.toml");
    hallplan(folder, "init", "--example", example);
    writeFileSync(settings, readFileSync(settings, "utf8").replace("[rules]", `[rules]\n${rules}`));
    for (const command of ["plan", "print"]) hallplan(folder, command);
    await page.goto(pathToFileURL(join(folder, "print", `${file}.html`)).href);
    assert.deepEqual(await page.evaluate(overflowing), [], file);
    for (const format of ["A4", "Letter"]) {
      const input = await page.pdf({ format, path: picturePath(`${example}-${file}-${format}.pdf`) });
      const sheets = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" }).split("\f").length - 1;
      assert.equal(sheets, file === "ranges" ? 1 : await page.locator(".page").count(), `${file} on ${format}`);
    }
  }
});

test("a few letters find a seat on a phone, with no network", async (t) => {
  const { people, url } = pack(t, "exam");
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url("find.html"));
  for (const [typed, id] of [
    ["FERNANDEZ", "900001"],
    ["щерб", "900003"],
    ["王", "900002"],
    ["<script", "900000"],
    ["thors soren", "900004"],
    ["muellersch", "900005"],
  ]) {
    const { room, seat } = people.find((person) => person.id === id);
    await page.getByLabel("Type your name").fill(typed);
    assert.equal(await page.locator(".where").innerText(), `${room} ${seat}`);
    assert.equal(await page.locator("figure .label").textContent(), seat);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
  await page.screenshot({ path: picturePath("find-phone.png") });
  await page.getByLabel("Type your name").fill("qqq");
  assert.equal(await page.getByRole("status").innerText(), "Nobody matches.");
  assert.deepEqual(requests, [url("find.html")]);
});
