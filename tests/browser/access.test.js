// The pages for somebody who has no mouse, or cannot see them.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { desktop, options } from "./desktop.js";
import { browser, csv, event, User } from "./user.js";

/** What axe-core finds on a page, with all its folds open. */
async function violations(page) {
  await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  // A seat or a table is a picture, whose name says in words what its signs and numbers show.
  const isPicture = (id, html) => id === "label-content-name-mismatch" && /class="(seat|piece)/.test(html);
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ html }) => !isPicture(id, html))
      .slice(0, 2)
      .map(({ html }) => `${id}: ${html}`),
  );
}

/** Gathers the violations of several states, and expects none at the end. */
function checker(t, user) {
  const found = [];
  t.after(() => assert.deepEqual(found, []));
  return async (state, page = user.page) => found.push(...(await violations(page)).map((each) => `${state}: ${each}`));
}

test("axe-core finds nothing in an exam's pages and sheets", async (t) => {
  const user = await (await event(t, "exam")).tab("people");
  const check = checker(t, user);
  for (const name of ["People", "Rooms", "Rules", "Plan", "Door desk", "Print"])
    (await user.go(name), await check(name));
  await user.act("Make the print pack");
  await check("the pack");
  for (const address of await user.page
    .locator(".pack a[href$='.html']")
    .evaluateAll((links) => links.map(({ href }) => href))) {
    const sheet = await browser.newPage();
    await sheet.goto(address);
    await check(address.split("/").pop(), sheet);
    await sheet.close();
  }
  await user.go("Plan");
  await user.control("colour").selectOption("Section");
  await check("colours");
  await user.act("Show on a projector");
  await check("the projector");
  await user.page.goBack();
  await user.play();
  await check("the playground");
  await user.go("Rooms");
  await user.act(user.page.getByRole("button", { name: /^Edit/ }).first());
  await check("the drawing");
});

test("axe-core finds nothing in a week's and a dinner's pages", async (t) => {
  const office = await (await event(t, "week")).tab("sittings");
  const checkOffice = checker(t, office);
  await checkOffice("Sittings");
  await office.go("Staff");
  await office.upload("staff", csv("staff.csv", "name\nAda\nBo\nCy\n"));
  await office.act("Make the rota");
  await checkOffice("Staff");
  const host = await (await event(t, "dinner")).tab("plan");
  const check = checker(t, host);
  await check("Plan");
  await host.go("Rooms");
  await host.act("Set out the tables");
  await host.act("Long table");
  await check("the floor plan");
  await host.press("Cancel");
  await host.sees("Discard the drawing?");
  await check("a question");
});

test("a class is seated, changed and printed with the keyboard alone", options, async (t) => {
  const { address } = await desktop(t).doubleClick();
  const user = await User.open(t, address, {}, "http://127.0.0.1:");
  const [{ page }, check] = [user, checker(t, user)];
  async function tabTo(what) {
    const target = user.find(what);
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((own) => own === document.activeElement)); presses++) {
      assert.ok(presses < 80, `Tab does not reach ${what}`);
      await page.keyboard.press("Tab");
    }
  }
  const use = async (what) => (await tabTo(what), await page.keyboard.press("Enter"), user.settled());
  const link = (name) => page.getByRole("link", { name }).first();

  await check("the start");
  await tabTo(user.control("kind-exam"));
  for (const key of ["ArrowRight", "ArrowRight", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("5B\n");
  await tabTo(page.getByLabel("Or type or paste the names"));
  await page.keyboard.type("Ada Evans\nBen Adler\nCleo Diaz\nDev Rao");
  await check("no people");
  await tabTo("Use these names");
  await page.keyboard.press("Enter");
  await user.find("Use these").waitFor();
  await check("the preview");
  await use("Use these");
  await use(link("Next: rooms"));
  await use("Set out the desks");
  await use("Save the room");
  await use(link("Next: rules"));
  await use(link("Next: the plan"));
  await use("Make the plan");
  await user.sees("every rule holds");

  const first = page.getByRole("gridcell").first();
  const before = await first.getAttribute("aria-label");
  await tabTo(first);
  for (const key of ["Enter", "ArrowRight", "Enter"]) (await page.keyboard.press(key), await user.settled());
  assert.notEqual(await first.getAttribute("aria-label"), before);
  await check("the movers");
  await use("Print it");
  await use("Make the print pack");
  await tabTo(link("Seating chart"));
  const [chart] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("Enter")]);
  await chart.getByText("Cleo").waitFor();
});
