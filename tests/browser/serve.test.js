import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { hallplan, launch, picturePath, scratch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function open(t, folder) {
  const address = await serve(t, folder);
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  page.setDefaultTimeout(15_000);
  page.on("request", (request) => assert.ok(request.url().startsWith(address), request.url()));
  await page.goto(address);
  const go = async (name, id) => {
    await page.locator("nav").getByRole("link", { name }).click();
    await page.locator(`main[data-page=${id}]`).waitFor();
  };
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  return { page, address, go, click, sees: (text) => page.getByText(text).first().waitFor() };
}

const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

test("from an empty folder to the door", async (t) => {
  const folder = scratch(t);
  const { page, address, go, click, sees } = await open(t, folder);
  const plan = async () => (await fetch(`${address}/api/plan`)).json();
  const seat = (label) => page.getByRole("gridcell", { name: new RegExp(`^seat ${label}\\b`) });

  const rows = Array.from({ length: 12 }, (_, index) => `<b>Pupil</b> ${index},00${index + 10},${"AB"[index % 2]}\n`);
  await page
    .locator("#upload-roster")
    .setInputFiles(csv("class.csv", `Name,Student ID,Paper\n${rows.join("")}Ms Teacher,,\n`));
  await sees('"Ms Teacher" has no id');
  await page.screenshot({ path: picturePath("people-problem.png") });
  await click("Leave out Ms Teacher");
  await sees("12 people.");

  await go("Rooms", "rooms");
  await page.getByLabel("Rows").fill("4");
  await click("Draw");
  await page.getByLabel("Room name").fill("Lab");
  await page.getByLabel("Wall").check();
  await seat("D10").click();
  await sees("39 seats");
  await click("Undo");
  await sees("40 seats");
  await page.getByLabel("Left-handed").check();
  await seat("B1").press("Space");
  await page.screenshot({ path: picturePath("editor.png") });
  await click("Save the room");
  await page.getByRole("heading", { name: "Lab" }).waitFor();
  assert.match(readFileSync(join(folder, "rooms/Lab.csv"), "utf8"), /B1:left/);

  await go("Rules", "rules");
  await page.getByLabel("Keep groups apart by").selectOption("Paper");
  await click("Add: Keep groups apart");
  await sees("By Paper");
  assert.match(readFileSync(join(folder, "event.toml"), "utf8"), /# nobody at all on these neighbours/);

  await go("Plan", "plan");
  await click("Make the plan");
  await sees("12 people seated");
  const before = await plan();
  await seat("A1").hover();
  await page.mouse.down();
  await seat("A2").hover();
  await sees(/Not on A2: .* same Paper/);
  await page.screenshot({ path: picturePath("refused-swap.png") });
  await page.mouse.up();
  await sees("Refused:");
  assert.deepEqual(await plan(), before);

  await seat("A1").press("Enter");
  await seat("D10").press("Enter");
  await sees("now has Lab D10");
  await click("Undo the last move");
  await sees("The move is undone.");
  assert.deepEqual(await plan(), before);
  await click("Make the print pack");
  await page.getByRole("link", { name: "Door lists" }).waitFor();

  await go("Door desk", "door");
  const other = await browser.newPage();
  await other.goto(`${address}/#door`);
  await page.keyboard.type(`${before[0].id}\n`);
  await sees("✓ Checked in");
  assert.equal(await page.locator(".seat-name").innerText(), before[0].seat);
  await page.keyboard.type("777\n");
  await click("Add as a latecomer");
  await page.getByLabel("Name", { exact: true }).fill("=Late Léa");
  await page.getByLabel("Paper").fill("A");
  await click("Seat and check in");
  await sees("Seated and checked in");
  await other.getByText("2 of 13").first().waitFor();

  assert.match(hallplan(folder, "check"), /seats 13 people and keeps every rule/);
});

test("an impossible event shows its reason, and a repair its moves before they are saved", async (t) => {
  const folder = scratch(t);
  hallplan(folder, "init", "--example", "exam");
  hallplan(folder, "plan");
  const saved = () => readFileSync(join(folder, "plan.csv"), "utf8");
  const before = saved();
  const { page, go, click, sees } = await open(t, folder);
  await go("Rules", "rules");
  await page.locator("#spacing-wide").check();
  await sees("Saved.");
  await go("Plan", "plan");
  await click("Repair the plan");
  await sees(/at most \d+ fit/);
  await page.screenshot({ path: picturePath("impossible.png") });
  await go("Rules", "rules");
  await page.locator("#spacing-beside").check();
  await sees("Saved.");
  await go("Rooms", "rooms");
  await page.locator("#block-0").fill(before.split("\n")[1].split(",")[1]);
  await page.keyboard.press("Enter");
  await sees("Saved.");
  await go("Plan", "plan");
  await click("Repair the plan");
  // A1 is one of two accessible seats side by side, so its neighbour has to make way too.
  await sees("2 people would move");
  assert.equal(saved(), before);
  await click("Save these changes");
  await sees("every rule holds");
  assert.notEqual(saved(), before);
});

test("every page fits a desk and a phone, and the playground plays", async (t) => {
  const folder = scratch(t);
  hallplan(folder, "init", "--example", "exam");
  hallplan(folder, "plan");
  const { page, go, click, sees } = await open(t, folder);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const pages = {
    People: "people",
    Rooms: "rooms",
    Rules: "rules",
    Plan: "plan",
    "Door desk": "door",
    Playground: "playground",
  };
  for (const [device, width] of [
    ["phone", 375],
    ["desk", 1280],
  ]) {
    await page.setViewportSize({ width, height: 860 });
    for (const [name, id] of Object.entries(pages)) {
      await go(name, id);
      if (id === "door") {
        await page.keyboard.type("ada");
        await page.locator(".found-people button").first().click();
        await page.locator(".ticket").waitFor();
      }
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        `${name} on a ${device}`,
      );
      await page.screenshot({ path: picturePath(`${id}-${device}.png`) });
    }
  }
  await click("A party of four");
  await page.getByRole("gridcell", { name: "guest 1" }).nth(3).waitFor();
  await page.getByLabel("Rule").selectOption("Numbering");
  await click("Spread the numbers");
  await page.getByRole("gridcell", { name: "number 96" }).waitFor();
  await page.getByLabel("Rule").selectOption("Shuffle");
  await click("Play");
  await sees("Round 3");
  await page.screenshot({ path: picturePath("shuffle.png") });
  assert.deepEqual(errors, []);
});

test("each tab's door desk is for the sitting that it chose", async (t) => {
  const folder = scratch(t);
  hallplan(folder, "init", "--example", "week");
  hallplan(folder, "plan");
  const { page, address, go, click, sees } = await open(t, folder);
  const present = async (sitting) =>
    (await (await fetch(`${address}/api/plan?sitting=${sitting}`)).json()).filter((row) => row.present).length;
  await go("Door desk", "door");
  await page.screenshot({ path: picturePath("which-sitting.png") });
  await click("Mon PM");
  await sees("present");
  const [{ id }] = await (await fetch(`${address}/api/plan?sitting=Mon PM`)).json();
  await page.keyboard.type(`${id}\n`);
  await sees("Checked in");
  await sees("Paper");
  await page.screenshot({ path: picturePath("sitting-door.png") });
  assert.deepEqual([await present("Mon AM"), await present("Mon PM")], [0, 1]);
  await go("Plan", "plan");
  await page.getByLabel("Sitting", { exact: false }).first().selectOption("Tue AM");
  await sees("every rule holds");
  await page.screenshot({ path: picturePath("sitting-plan.png") });
});

test("a curved hall is drawn as it stands, and planned at a distance", async (t) => {
  const folder = scratch(t);
  const { page, address, go, click, sees } = await open(t, folder);
  const seat = (label) => page.getByRole("gridcell", { name: new RegExp(`^seat ${label}\\b`) });
  await page.locator("#upload-roster").setInputFiles(csv("class.csv", "Name\nAda Lee\nBo Kim\nCy Fox\n"));
  await sees("3 people.");

  await go("Rooms", "rooms");
  await page.locator("#upload-room").setInputFiles("tests/samples/rooms/curved.csv");
  await sees("its rows look curved");
  const [end, middle] = [await seat("A1").boundingBox(), await seat("A8").boundingBox()];
  assert.ok(middle.y > end.y + 2 * middle.height);
  await page.getByLabel("Size of one cell").fill("35 cm");
  await page.keyboard.press("Enter");
  await sees("Saved");
  await page.screenshot({ path: picturePath("curved-room.png"), fullPage: true });

  await go("Rules", "rules");
  await page.getByLabel("Or closer than").fill("2 m");
  await page.keyboard.press("Enter");
  await page.locator("#spacing-none:not(:checked)").waitFor();
  await page.screenshot({ path: picturePath("distance.png") });

  await go("Plan", "plan");
  await click("Make the plan");
  await sees("3 people seated");
  const [first] = await (await fetch(`${address}/api/plan`)).json();
  await seat(first.seat).press("Enter");
  await page.screenshot({ path: picturePath("curved-plan.png") });
  await seat("G15").press("ArrowRight");
  await page.keyboard.press("Enter");
  await sees("now has curved G16");
});
