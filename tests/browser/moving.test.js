// Moves by hand do what the user saw, once.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { event } from "./user.js";

const LONG = "Maria de los Ángeles Fernández-Villaverde y Álvarez de Toledo";

/** People 1 to 4 on A1 to A4 of one row. The first and third are of one school. */
async function row(t, { map = "######", rules = "", plan = "a,A1,1\na,A2,2\na,A3,3\na,A4,4\n" } = {}) {
  const own = await event(t);
  const files = {
    "people.csv": `id,name,school\n1,Ada,North\n2,Bo,South\n3,Cy,North\n4,${LONG},South\n`,
    "a.txt": map,
    "plan.csv": `room,seat,id\n${plan}`,
    "event.toml": `[roster]\nfile = "people.csv"\nid = "id"\nname = "name"\n[[rooms]]\nfile = "a.txt"\n[rules]\n${rules}`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(own.folder, name), text);
  return {
    ...own,
    seats: async () =>
      (await own.get("plan"))
        .sort((a, b) => a.id - b.id)
        .map(({ seat }) => seat)
        .join(" "),
  };
}

test("a double click swaps once, and a drag that ends outside lets go", async (t) => {
  const { seats, tab } = await row(t);
  const user = await tab("plan");
  const { mouse } = user.page;
  await user.press(user.seat("A1"));
  await user.doubleClick(user.seat("A2"));
  await user.sees("Ada now has a A2, and Bo has a A1");
  await user.seat("A3").hover();
  await mouse.down();
  await mouse.move(600, 80, { steps: 4 });
  await mouse.up();
  await user.act(user.seat("A6"));
  assert.equal(await seats(), "A2 A1 A3 A4");
  await user.reload();
  await user.sees("2 people to tell of a new seat");
  await user.doubleClick("Undo the last move");
  await user.sees("The move is undone");
  assert.equal(await seats(), "A1 A2 A3 A4");
});

test("a swap from a seat that somebody has left is refused", async (t) => {
  const { seats, tab } = await row(t);
  const [one, two] = [await tab("plan"), await tab("plan")];
  for (const user of [one, two]) await user.press(user.seat("A1"));
  await one.act(one.seat("A2"));
  await two.act(two.seat("A3"));
  await two.sees("changed elsewhere");
  assert.equal(await seats(), "A2 A1 A3 A4");
  assert.match(await two.seat("A2").innerText(), /Ada/);
});

test("undo asks before it moves somebody who has checked in", async (t) => {
  const { network, post, seats, tab } = await row(t);
  const user = await tab("plan");
  await user.press(user.seat("A1"));
  network.fate = ({ method }) => (method === "POST" ? "drop answer" : "slow");
  await user.act(user.seat("A6"));
  await user.sees("Ada now has a A6");
  network.fate = () => "slow";
  await post("checkins", { id: "1" });
  await user.act("Undo the last move");
  await user.sees("has already checked in");
  assert.equal(await seats(), "A6 A2 A3 A4");
  await user.act("Undo it anyway");
  assert.equal(await seats(), "A1 A2 A3 A4");
});

test("on a phone, every reason and a long name can be read", async (t) => {
  const { seats, tab } = await row(t, { rules: 'apart = { school = "beside" }' });
  const user = await tab("plan", { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });
  await user.seat("A2").tap();
  await user.seat("A3").tap();
  await user.sees("Refused:");
  assert.equal(await user.page.locator("#move li").count(), 2);
  const isClipped = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (const box of [user.control("foot"), user.seat("A4"), user.seat("A4").locator("small")])
    assert.ok(!(await box.evaluate(isClipped)));
  await user.look("refused-phone", false);
  assert.equal(await seats(), "A1 A2 A3 A4");
});

test("the organiser chooses who goes without a seat", async (t) => {
  const { seats, tab } = await row(t, { map: "###", plan: "a,A1,1\na,A2,2\n,,3\na,A3,4\n" });
  const user = await tab("plan");
  await user.sees("3 of 4 people have a seat");
  await user.press("Cy: no seat");
  await user.act(user.seat("A1"));
  assert.equal(await seats(), " A2 A1 A3");
  await user.act("Undo the last move");
  assert.equal(await seats(), "A1 A2  A3");
});

test("a bad row is dropped, the plan repaired, and only the new cards printed", async (t) => {
  const { folder, post, read, tab } = await row(t);
  await post("print", {});
  writeFileSync(join(folder, "plan.csv"), 'room,seat,id\na,A1,1\na,A2,2\na,A4,3\na,A3,"4\n');
  const user = await tab("plan");
  await user.look("bad-row");
  await user.act("Drop line 5 of the plan");
  await user.press("Repair the plan");
  await user.doubleClick("Save these changes");
  await user.sees("every rule holds");
  await user.sees("1 person to tell");
  assert.doesNotMatch(await user.text("body"), /not saved/i);
  await user.go("Print");
  await user.look("changed-cards");
  await user.act("Make it with only 2 new desk cards");
  await user.sees("only those that had changed");
  assert.deepEqual(
    ["Ada", "Cy"].map((name) => read("print/cards.html").includes(`>${name}<`)),
    [false, true],
  );
});

test("a refusal follows the user to another page", async (t) => {
  const { network, tab } = await row(t, { rules: 'apart = { school = "beside" }' });
  const user = await tab("plan");
  await user.press(user.seat("A2"));
  network.fate = () => "delay";
  await user.press(user.seat("A3"));
  await user.go("Print");
  await user.sees("Not saved: The move");
});
