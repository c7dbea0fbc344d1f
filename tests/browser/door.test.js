import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desk, exam } from "./desk.js";
import { picturePath, PROGRAM, scratch } from "./harness.js";
import { FATES, proxy, seeded } from "./proxy.js";

test("a scan counts wherever the focus is", async (t) => {
  const { address, log, people } = await exam(t);
  const { page, scan, sees, ticket, click } = await desk(t, address);
  const before = [
    async () => {},
    () => page.locator(".ticket .who").click(),
    () => page.getByRole("button", { name: "Undo the check-in" }).focus(),
    () => page.keyboard.type("Kim\n").then(() => page.locator(".found-people", { hasText: "Amara" }).waitFor()),
    () => page.keyboard.type("kim").then(() => sleep(200)),
    () => page.keyboard.type("04").then(() => sleep(800)),
    () => click("Needs another seat").then(() => page.getByLabel("Id, if they have one").focus()),
    () => click("Add a latecomer").then(() => page.getByLabel("Section").focus()),
    () =>
      page
        .locator("#scan")
        .focus()
        .then(() => scan("99999"))
        .then(() => click("Add as a latecomer")),
  ];
  for (const [turn, act] of before.entries()) {
    await act();
    await scan(people[turn].id, turn % 2 ? "Tab" : "Enter");
    await ticket("welcome", people[turn].id);
  }
  const checkIns = people.slice(0, before.length).map(({ id }) => `check-in ${id}`);
  assert.deepEqual(await log(), checkIns);

  await page.getByLabel("Name", { exact: true }).fill(people[19].name);
  await page.getByLabel("Id, if they have one").fill("");
  await sees("This name is on the list");
  await page.screenshot({ path: picturePath("latecomer.png") });
  await page.getByLabel("This is somebody else").check();
  await page.getByLabel("left", { exact: true }).check();
  await click("Seat and check in");
  await ticket("welcome", people[19].name);
  await click("Correct or remove");
  await click("Remove").then(() => click("Yes, remove"));
  await ticket("undone", "Removed");
});

test("scans made offline show their seats, outlast a reload, and arrive", async (t) => {
  const { address, log, people } = await exam(t);
  const network = await proxy(t, address);
  const { page, scan, sees, ticket } = await desk(t, network.address);
  network.fate = () => "drop request";
  for (const id of [people[0].id, "99999", people[1].id]) await scan(id);
  await ticket("waiting", people[1].seat);
  await page.reload();
  await sees("3 scans not sent yet");
  await sees(people[0].name);
  await scan(people[2].id);
  await ticket("waiting", people[2].seat);
  await page.screenshot({ path: picturePath("offline.png"), fullPage: true });
  network.fate = () => "pass";
  await ticket("welcome", people[2].id);
  await sees('Nobody has the id "99999"');
  await page.screenshot({ path: picturePath("back-online.png"), fullPage: true });
  assert.equal((await log()).length, 3);

  network.fate = () => "hold";
  await scan(people[3].id);
  await ticket("waiting", people[3].id);
  await sleep(300);
  network.fate = () => "pass";
  await ticket("welcome", people[3].id);
});

test("two desks see each other's check-ins and undos", async (t) => {
  const { address, people } = await exam(t);
  const desks = [await desk(t, address), await desk(t, address)];
  await Promise.all(desks.map(({ scan }) => scan(people[0].id)));
  const verdicts = desks.map(({ page }) => page.locator(".ticket:not(.waiting) .words").innerText());
  assert.deepEqual((await Promise.all(verdicts)).sort(), ["⚠ Already checked in", "✓ Checked in"]);
  await desks[0].click("Undo the check-in");
  await desks[0].ticket("doubt", "Still present");
  await desks[0].click("Mark as absent");
  await desks[0].scan(people[1].id).then(() => desks[0].ticket("welcome", people[1].id));
  await desks[0].page.screenshot({ path: picturePath("question.png") });
  await desks[0].click("Yes, undo them");
  await desks[0].ticket("undone", "Check-in undone");
  await desks[1].ticket("undone", "Check-in was undone");
});

test("a slow click outlasts a repaint, and never acts on what has taken its button's place", async (t) => {
  const { address, log, people } = await exam(t);
  const [{ page, scan, sees, ticket }, other] = [await desk(t, address), await desk(t, address)];
  async function pressWhile(button, meanwhile) {
    await button.hover();
    await page.mouse.down();
    await meanwhile();
    await page.mouse.up();
  }
  const [first, second, third] = people;
  await page.locator("#scan").fill(first.name);
  await pressWhile(page.locator(".found-people button", { hasText: first.id }), async () => {
    await other.scan(first.id);
    await sees("· present");
  });
  await ticket("repeat", first.id);

  await scan(second.id).then(() => ticket("welcome", second.id));
  await pressWhile(page.getByRole("button", { name: "Undo the check-in" }), async () => {
    await scan(third.id);
    await ticket("welcome", third.id);
  });
  await sees("0 scans waiting");
  assert.ok(!(await log()).some((entry) => entry.startsWith("undo")));
});

test("on a bad network the log holds exactly what was scanned, and no tick is false", async (t) => {
  const { address, log, people } = await exam(t);
  const seed = Number(process.env.HALLPLAN_SEED ?? 1);
  const falseTicks = [];
  let ticks = 0;
  async function work(number) {
    const [network, fates, random] = [
      await proxy(t, address),
      seeded(seed * 10 + number),
      seeded(seed * 10 + 5 + number),
    ];
    const { page, scan, sees } = await desk(t, network.address);
    const [own, expected, checks] = [people.slice(number * 12, number * 12 + 12), [], []];
    const check = async (text, id) => {
      const isLogged = (await log()).includes(`check-in ${id}`);
      ticks += 1;
      if (!isLogged || !text.includes(id)) falseTicks.push(text);
    };
    await page.exposeFunction("onTick", (text, id) => void checks.push(check(text, id)));
    const watch = () => {
      let scanned = "";
      addEventListener("keydown", ({ key, target }) => key === "Enter" && (scanned = target.value), true);
      new MutationObserver(() => {
        const green = document.querySelector(".ticket.welcome");
        if (green) window.onTick(green.textContent, scanned);
      }).observe(document, { childList: true, attributes: true, characterData: true, subtree: true });
    };
    await page.addInitScript(watch);
    await page.reload();
    await page.locator(".counts").waitFor();
    network.fate = () => FATES[Math.floor(fates() * 10)];
    for (const { id } of own) {
      await scan(id);
      expected.push(`check-in ${id}`);
      await sleep(random() * 900);
      if (random() < 0.3) {
        await page.getByRole("button", { name: "Undo the check-in" }).dispatchEvent("click");
        expected.push(`undo ${id}`);
      }
      if (random() < 0.15) await page.reload().then(() => page.locator("#scan").waitFor());
    }
    await sees("0 scans waiting");
    // An open page would start more checks and repeats, which could outlast the server.
    await page.close();
    await Promise.all([...network.repeats, ...checks]);
    network.fate = () => "pass";
    const logged = (await log()).filter((entry) => own.some(({ id }) => entry.endsWith(id)));
    assert.deepEqual(logged, expected);
  }
  await Promise.all([0, 1, 2].map(work));
  assert.deepEqual(falseTicks, []);
  assert.ok(ticks > 0);
});

/** Three adapters in a namespace of its own: one with no carrier, one spare, and one whose far end is the phone's. */
const NETWORK = `
  ip link set lo up
  for net in 1 2 3; do ip link add near$net type veth peer name far$net; ip addr add 10.0.$net.1/24 dev near$net; ip link set near$net up; done
  unshare --net sleep 20 & phone=$!
  sleep 0.5
  ip link set far2 up
  ip link set far3 netns $phone
  nsenter -t $phone -n sh -c 'ip addr add 10.0.3.2/24 dev far3; ip link set far3 up'
  ip route add default via 10.0.3.2
  sleep 1.5
  "$0" serve --host 0.0.0.0 > links 2>&1 & server=$!
  until grep -q near2 links; do sleep 0.1; done
  cat links
  nsenter -t $phone -n "$1" -e 'fetch(process.argv[1]).then((page) => console.log("status", page.status))' "$(head -1 links)"
  kill $server $phone`;
const unshare = ["--user", "--map-root-user", "--net"];
const hasNamespaces = spawnSync("unshare", [...unshare, "ip", "link", "add", "type", "veth"]).status === 0;

test("the link names the adapter with the default route", { skip: !hasNamespaces && "no network namespaces" }, (t) => {
  const options = { cwd: scratch(t), encoding: "utf8", timeout: 30_000 };
  const { stdout, stderr } = spawnSync(
    "unshare",
    [...unshare, "sh", "-ec", NETWORK, PROGRAM, process.execPath],
    options,
  );
  assert.match(stdout, /^http:\/\/10\.0\.3\.1:8642\/[^]*10\.0\.2\.1[^]*status 200/, stderr);
  assert.doesNotMatch(stdout, /10\.0\.1\.1/);
});
