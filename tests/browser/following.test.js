// What the pages say follows what happens: in another tab, after Back, and once hallplan answers again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, event } from "./user.js";

test("Back cancels a question", async (t) => {
  const { tab, keys } = await event(t, "exam");
  const user = await tab("plan");
  await user.go("Rooms");
  await user.press("Remove Annex");
  await user.sees("Take Annex out of the event?");
  await user.page.goBack();
  await user.sees("every rule holds");
  assert.equal(await user.page.locator("dialog[open]").count(), 0);
  assert.equal((await keys()).rooms.length, 3);
});

test("'did not answer' goes once hallplan has", async (t) => {
  const { tab, network } = await event(t, "exam");
  const user = await tab("rules");
  network.fate = () => "drop request";
  await user.press(user.control("rules.fill-near"));
  await user.sees("did not answer");
  network.fate = () => "pass";
  await user.page.getByText("did not answer").first().waitFor({ state: "detached" });
});

test("a room's card says what keeps a plan from being made", async (t) => {
  const user = await (await event(t, "exam")).tab("rooms");
  await user.unfold("Scale, front and layout");
  await user.enter(user.control("rooms.0.scale"), "55 m, 90 m");
  await user.sees("A room needs a look");
  await user.page.locator(".card:has([id='rooms.0.scale']) .problem", { hasText: "55 m" }).waitFor();
});

test("who sat around is asked by any form of a name, and namesakes are a question", async (t) => {
  const user = await (await event(t)).tab("");
  await user.start([csv("people.csv", "Id,Name\n1,Zoë Müller\n2,Sam Lee\n3,Sam Lee\n"), csv("room.txt", "###\n###\n")]);
  await user.go("Plan");
  await user.act("Make the plan");
  await user.unfold("Who sat around somebody");
  await user.enter(user.label("Their id or name"), "Muller, Zoe");
  assert.match(await user.text("#around-report tbody tr:first-child"), /Zoë Müller/);
  await user.enter(user.label("Their id or name"), "Sam Lee");
  await user.sees("Whom do you mean?");
  await user.act(user.page.getByRole("button", { name: /^Sam Lee \(3\)/ }));
  assert.match(await user.text("#around-report tbody tr:first-child"), /Sam Lee\s+3/);
});

test("a typed column gives a head table, and can be corrected", async (t) => {
  const { tab, read, keys } = await event(t, "dinner");
  const user = await tab("rules");
  await user.act(user.page.getByRole("link", { name: "Say who sits at it" }));
  async function fix(guest, table) {
    await user.type(user.label(guest), table);
    await user.reload();
    await user.unfold("Type in a column");
    await user.press("Use this column");
    await user.look("typed-column", false);
    await user.act("Use these");
    await user.go("Plan");
    await user.act("Repair the plan");
    await user.act(user.page.locator("#proposal .main"));
    assert.match(read("plan.csv"), new RegExp(`${table}-\\d+"?,"?${guest}`));
    await user.go("Guests");
    await user.unfold("Type in a column");
  }
  const other = (now) => (now.includes("T1-") ? "T2" : "T1");
  const seatOf = () =>
    read("plan.csv")
      .split("\n")
      .find((line) => line.includes("Mina Kim"));
  await fix("Mina Kim", other(seatOf()));
  await fix("Mina Kim", other(seatOf()));
  assert.equal((await keys()).roster.join.length, 1);
});

test("pasted names get a column for boy-girl, but for namesakes", async (t) => {
  const { tab, get } = await event(t);
  const user = await tab("");
  await user.page.getByLabel("Or type or paste the names").fill('Sam Lee\nSam Lee\nAda "Ace" Fox\nBo Kim');
  await user.press("Use these names");
  await user.act("Use these");
  await user.unfold("Type in a column");
  await user.type(user.label("The column"), "Gender");
  for (const key of [..."FM"].flatMap((letter) => ["Tab", letter])) await user.page.keyboard.press(key);
  await user.sees("before they can have a value: Sam Lee, Sam Lee (2).");
  await user.press("Use this column");
  await user.find("Use these").waitFor();
  await user.look("typed-gender", false);
  await user.act("Use these");
  await user.go("Rooms");
  await user.act("Draw");
  await user.type(user.label("Room name"), "5B");
  await user.act("Save the room");
  const { columns, people, questions } = await get("seating");
  assert.deepEqual([people.map(({ fields }) => fields[columns.indexOf("Gender")]).join(), questions], [",,F,M", []]);
});
