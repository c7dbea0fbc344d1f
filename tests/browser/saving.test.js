// No click or key is lost to a save, and "Saved." is true.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { event } from "./user.js";

test("a slow click, Tab and quick arrows after typing all count", async (t) => {
  const { keys, tab } = await event(t, "exam");
  const user = await tab("rooms");
  const { keyboard } = user.page;
  await user.type(user.control("rooms.1.tags"), "quiet");
  await user.press(user.control("rooms.1.private"));
  await user.type(user.control("rooms.0.tags"), "main");
  await keyboard.press("Tab");
  await keyboard.type("A5, A6, A7, A8, B5", { delay: 60 });
  await user.act(user.page.getByRole("link", { name: "Next: rules" }));
  await user.control("rules.spacing-beside").focus();
  for (let presses = 0; presses < 3; presses++) await keyboard.press("ArrowRight");
  await user.sees("Saved.");
  const { rooms, rules } = await keys();
  assert.deepEqual([rooms[1].tags, rooms[1].private], [["quiet"], true]);
  assert.deepEqual([rooms[0].tags, rooms[0].block], [["main"], ["A5", "A6", "A7", "A8", "B5"]]);
  assert.equal(rules.spacing, "wide");
  assert.ok(await user.control("rules.spacing-wide").isChecked());
});

test("a value that breaks the event is refused at its field, and on any later page", async (t) => {
  const { read, tab } = await event(t, "exam");
  const [user, before] = [await tab("rooms"), read("event.toml")];
  await user.enter(user.control("rooms.1.name"), "main hall");
  assert.match(await user.text(".refusal"), /Two rooms are called/);
  await user.page.keyboard.press("Escape");
  assert.equal(await user.control("rooms.1.name").inputValue(), "Annex");
  await user.type(user.control("rooms.0.block"), "Z9");
  await user.go("Rules");
  assert.match(await user.text("#notice"), /Not saved: Seats not to use.*Z9/);
  await user.act(user.page.locator("#notice").getByRole("link"));
  assert.equal(await user.page.evaluate(() => document.activeElement.value), "Z9");
  await user.look("refused", false);
  assert.equal(read("event.toml"), before);
});

test("a removal is shown first, is made once, and can be undone after a reload", async (t) => {
  const { keys, read, tab } = await event(t, "exam");
  const [user, before] = [await tab("rooms"), read("event.toml")];
  await user.doubleClick("Remove Main hall");
  await user.sees("Taken out: Main hall");
  await user.doubleClick("Take it out");
  await user.sees("Saved.");
  assert.equal((await keys()).rooms.length, 2);
  await user.reload();
  await user.doubleClick(user.control("undo"));
  await user.sees("Undone.");
  assert.equal(read("event.toml"), before);

  await user.go("People");
  await user.press("Remove accommodations.csv");
  await user.sees(/No longer needing extra-time/);
  await user.act("Cancel");
  assert.equal(read("event.toml"), before);
  await user.press("Remove accommodations.csv");
  await user.act("Take it out");
  await user.sees("Next: rooms");
});

test("two tabs change different settings, but neither changes what it has not seen", async (t) => {
  const { keys, network, tab } = await event(t, "exam");
  const [one, two] = [await tab("rooms"), await tab("rooms")];
  await one.type(one.control("rooms.1.tags"), "north");
  await two.enter(two.control("rooms.0.block"), "A5");
  await one.page.keyboard.press("Enter");
  await one.sees("Saved.");
  assert.deepEqual(
    (await keys()).rooms.slice(0, 2).map(({ block, tags }) => block ?? tags),
    [["A5"], ["north"]],
  );

  await one.type(one.control("rooms.1.block"), "A1");
  await two.press("Remove Main hall");
  await two.act("Take it out");
  await one.page.keyboard.press("Enter");
  await one.sees("changed elsewhere");
  assert.deepEqual(
    (await keys()).rooms.map(({ block }) => block),
    [undefined, undefined],
  );

  await one.go("Plan");
  network.fate = () => "drop request";
  await one.sees("this page may be out of date");
});

test("an answer that is lost is looked into", async (t) => {
  const { keys, network, tab } = await event(t, "exam");
  const user = await tab("rules");
  network.fate = ({ method }) => (method === "PATCH" ? "drop answer" : "pass");
  await user.act(user.control("rules.fill-spread"));
  await user.sees("Saved.");
  network.fate = ({ method }) => (method === "PATCH" ? "drop request" : "pass");
  await user.act(user.control("rules.fill-in-order"));
  assert.doesNotMatch(await user.text("#notice"), /Saved\./);
  assert.equal((await keys()).rules.fill, "spread");
  assert.ok(await user.control("rules.fill-spread").isChecked());
});

test("a green tick goes when a file is changed by hand", async (t) => {
  const { folder, read, tab } = await event(t, "exam");
  const user = await tab("plan");
  await user.sees("every rule holds");
  writeFileSync(join(folder, "event.toml"), read("event.toml").replace('spacing = "beside"', 'spacing = "wide"'));
  await user.sees(/\d+ problems/);
});

test("a private room for a need offers to keep others out", async (t) => {
  const { keys, tab } = await event(t, "exam");
  const user = await tab("rooms");
  await user.act(user.label("Only for people who need extra-time"));
  await user.sees("Who may sit in");
  await user.look("unreserved", false);
  await user.act(user.label("Only for people who need extra-time"));
  assert.deepEqual((await keys()).rules.reserve, ["extra-time"]);
});

test("a refusal neither outlives its correction nor passes to another room", async (t) => {
  const { keys, tab } = await event(t, "exam");
  const user = await tab("rooms");
  await user.type(user.control("rooms.0.block"), "Z9\n");
  await user.enter(user.control("rooms.0.block"), "A5");
  await user.sees("Saved.");
  await user.enter(user.control("rooms.1.block"), "Z9");
  await user.press("Remove Annex");
  await user.act("Take it out");
  assert.deepEqual(
    [await user.control("rooms.1.block").inputValue(), await user.page.locator(".refusal").count()],
    ["", 0],
  );
  assert.deepEqual((await keys()).rooms[0].block, ["A5"]);
});

test("pairs that are removed in a hurry are those that were clicked", async (t) => {
  const { get, network, post, tab } = await event(t, "exam");
  const ids = (await get("people")).people.slice(0, 4).map(({ id }) => id);
  for (const other of ids.slice(1)) {
    const add = { id: ids[0], other, rule: "apart", within: "", weight: "" };
    await post("pairs", { version: (await get("settings")).version, add });
  }
  const user = await tab("rules");
  network.fate = () => "delay";
  for (const other of ids.slice(1, 3)) await user.press(`Remove the pair ${ids[0]}, ${other}`);
  await user.settled();
  assert.deepEqual(
    (await get("pairs")).map(({ other }) => other),
    [ids[3]],
  );
});

test("the arrow keys open a list, and save nothing on the way", async (t) => {
  const { keys, tab } = await event(t, "exam");
  const user = await tab("rules");
  await user.label("Keep groups apart by").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await user.page.keyboard.press(key, { delay: 150 });
  await user.sees("Saved.");
  assert.equal(Object.keys((await keys()).rules.apart).length, 2);
});

test("a room's last sitting cannot be unticked, which would open it for all", async (t) => {
  const { keys, tab } = await event(t, "week");
  const user = await tab("rooms");
  for (const name of ["Mon 09:00", "Mon 09:30", "Mon 13:30", "Tue 09:00"])
    await user.act(user.control(`rooms.1.sittings-${name}`));
  await user.sees("To use the room in no sitting");
  assert.deepEqual((await keys()).rooms[1].sittings, ["Tue 09:00"]);
});
