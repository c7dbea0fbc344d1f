// The start page, as somebody gets to it from a file manager.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, options } from "./desktop.js";
import { hallplan, picturePath, PROGRAM, scratch } from "./harness.js";
import { User } from "./user.js";

const picture = (page, name) => page.screenshot({ path: picturePath(name), fullPage: true });

test("from a double click to a phone at the door, and back to a stop", options, async (t) => {
  const { home, doubleClick } = desktop(t);
  const { address, exit } = await doubleClick();
  const user = await User.open(t, address, {}, "http://127.0.0.1:");
  const { page } = user;
  await user.sees(join(home, "hallplan-events"));

  await user.control("kind-exam").check();
  await user.label("Its name").fill("<b>Finals</b>");
  await user.find("Start").dblclick();
  await page.getByRole("heading", { name: "People" }).waitFor();
  await page.goBack();
  await user.find("An exam").dblclick();
  await user.find("Make the plan").click();
  await user.sees("every rule holds");
  assert.equal(await page.title(), "Plan · CS 101 final");

  await page.getByRole("link", { name: "Phones" }).click();
  await user.find("Turn the link on").click();
  await user.find("Turn the link off").waitFor();
  await picture(page, "phones.png");
  const [link] = await page.locator("p.path a").allInnerTexts();
  if (link) {
    const phone = await User.open(t, link);
    assert.deepEqual(await phone.page.locator("nav a").allInnerTexts(), ["Door desk"]);
  } else await user.sees("on no network");

  await page.getByRole("link", { name: "Your events" }).click();
  await user.sees("Phones can reach the door desk of CS 101 final");
  assert.deepEqual(await page.locator(".events b").allInnerTexts(), ["CS 101 final", "<b>Finals</b>"]);
  await user.control("kind-exam").check();
  await user.label("Its name").fill("<b>finals</b>");
  await user.find("Start").click();
  await user.sees("You have an event called");
  await picture(page, "start.png");

  await user.find("Stop hallplan").click();
  await user.sees("can no longer send their scans");
  await user.find("Stop").click();
  await user.sees("hallplan has stopped");
  assert.deepEqual(await exit, [0, null]);
});

test("a dropped event opens, and no code is shown once hallplan is gone", options, async (t) => {
  const [folder, { doubleClick }] = [scratch(t), desktop(t)];
  hallplan(folder, "init", "--example", "dinner");
  const { address, program } = await doubleClick(folder);
  const user = await User.open(t, `${address}/#phones`);
  await user.find("Turn the link on").click();
  await user.find("Turn the link off").waitFor();
  program.kill();
  await user.sees("hallplan does not answer");
  assert.equal(await user.page.locator("img.code").count(), 0);
});

test("a second double click leads to the same user's hallplan", options, async (t) => {
  const [folder, { doubleClick }] = [scratch(t), desktop(t)];
  hallplan(folder, "init", "--example", "dinner");
  const first = await doubleClick(folder);
  const [second, third] = [await doubleClick(), await doubleClick(folder)];
  assert.deepEqual([second.address, await second.exit], [`${first.address}/#start`, [0, null]]);
  assert.deepEqual([third.address, await third.exit], [first.address, [0, null]]);
  assert.notEqual((await desktop(t).doubleClick()).address, first.address);
});

test("in a terminal, no arguments print the help, even into a pipe", options, (t) => {
  for (const command of [`"${PROGRAM}"`, `"${PROGRAM}" </dev/null 2>&1 | cat`]) {
    const { stdout } = spawnSync("script", ["-qc", command, "/dev/null"], { env: desktop(t).env, timeout: 60_000 });
    assert.match(String(stdout), /Usage:/);
  }
});
