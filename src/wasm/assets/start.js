// The web page's start page: the events that this browser keeps, or what can be done with the one that is open.

import { callout, h, messageOf, part } from "../../web/assets/dom.js";
import { confirmInTurn } from "../../web/assets/parts/dialog.js";
import { button, card, hint, row } from "../../web/assets/parts/widgets.js";
import { examples, NEVER_JOINED, newEvent, savedCopy } from "../../web/assets/start/creation.js";
import { Live } from "../../web/assets/start/live.js";
import { isAlike } from "../../web/assets/state/keys.js";
import { attempt } from "../../web/assets/state/notice.js";
import { browserStore } from "./browser-store.js";
import { lastCopy, needsCopy, saveAndNoteCopy, when } from "./copies.js";
import { OpenEvent } from "./event.js";
import { searcher, usual } from "./requests.js";
import { closeEvent, rememberEvent, showEvent, tab } from "./tab.js";
import { unfinishedWork } from "./unfinished.js";
import { showPage } from "./windows.js";

/** @import {Entry} from "./stored.js" */
/** @typedef {Live<Entry[] | string>} Start It has the browser's events, or why it has none. */

const IS_ON_DISK = location.protocol === "file:";
const ALSO_READ_BY = IS_ON_DISK ? "any other web page that is saved on this computer" : "other pages of this website";
const MOVED = IS_ON_DISK ? " Or, if this page's file has a new name or folder, put it back as it was." : "";
const RISK = `Whoever uses this browser after you could then read its names and needs, and so could ${ALSO_READ_BY}. On a shared computer, keep it in this tab only, and save a copy before you close the tab.`;

/** @param {string} [no] */
const askToKeep = (no) => confirmInTurn("Keep this event in this browser?", RISK, "Keep it in this browser", no);

async function keep() {
  await tab.event.keep();
  rememberEvent();
  // A browser that agrees clears its store only when its user says so.
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {string} page */
function show(page) {
  showEvent(page);
  searcher.start().catch(() => {});
}

/** @param {Entry} entry */
function openKept({ id, hasPlan }) {
  tab.event = new OpenEvent(id);
  show(hasPlan ? "plan" : "people");
}

/** @param {Entry[]} entries */
const latestFirst = (entries) => entries.sort((a, b) => b.changedAt - a.changedAt);

/** @type {(kept: Entry, copy?: File) => ReturnType<typeof confirmInTurn>} */
function askWhich({ title, changedAt }, copy) {
  const theirs = copy ? `The copy's file is from ${when(copy.lastModified)}. ` : "";
  return confirmInTurn(
    `This browser already has ${title}`,
    `It was last changed on ${when(changedAt)}. ${theirs}${NEVER_JOINED}`,
    "Open the one that is here",
    copy ? "Open the copy" : "Start a second one",
  );
}

let isEntering = false;

/** @type {import("../../web/assets/start/creation.js").Enter} */
async function enter(make, page, copy) {
  if (isEntering || tab.isOpen) return;
  isEntering = true;
  try {
    const event = (tab.event = new OpenEvent());
    await make();
    if (copy) await event.noteSource(copy.lastModified);
    const kept = latestFirst(await browserStore.list().catch(() => []));
    const namesake = kept.find(({ title }) => isAlike(title, event.entry?.title ?? ""));
    if (namesake) {
      const choice = await askWhich(namesake, copy);
      if (choice === "yes") return openKept(namesake);
      if (!choice) return;
    }
    const answer = await askToKeep("Only in this tab");
    if (!answer) return;
    // If the browser refuses, the work can go on in the tab.
    if (answer === "yes") await keep().catch(attempt({ id: "keep", label: "The event, which is in this tab only" }));
    show(page);
  } finally {
    isEntering = false;
  }
}

/** @param {Entry} entry */
async function confirmDeletion(entry) {
  const loss = `Its people, rooms, plans and check-ins are removed from this browser for good. ${lastCopy(entry)} Downloads, such as copies, are not removed.`;
  return (await confirmInTurn(`Delete ${entry.title}?`, loss, "Delete it")) === "yes";
}

/**
 * @param {Start} start
 * @param {Entry} entry
 */
function listed(start, entry) {
  const { id, title, changedAt, sourceAt } = entry;
  const open = () => isEntering || openKept(entry);
  const remove = () => start.act("events", async () => (await confirmDeletion(entry)) && browserStore.remove(id));
  const changed = `Changed ${when(changedAt)}.${sourceAt ? ` Opened from a copy of ${when(sourceAt)}.` : ""}`;
  return h(
    "li",
    { "data-key": id },
    h("span", {}, h("b", { dir: "auto" }, title), h("small", {}, changed, " ", lastCopy(entry))),
    button("Open", open, { "aria-label": `Open ${title}. ${changed}` }),
    button("Delete this event", remove, { "aria-label": `Delete this event: ${title}. ${changed}` }),
  );
}

/** @param {Start} start */
function keptEvents(start) {
  const entries = start.value ?? [];
  if (typeof entries === "string") return callout("problem", entries);
  if (!entries.length) return hint(`This browser keeps no event. If you had one, open its saved copy.${MOVED}`);
  return h(
    "ul",
    { class: "events" },
    latestFirst(entries).map((entry) => listed(start, entry)),
  );
}

const showLicences = () => showPage(Promise.resolve(`<title>Licences</title>${part("licences").innerHTML}`));

/** @param {Start} start */
const choices = (start) => [
  tab.hasLostEvent &&
    callout("problem", "Your event was in this tab only, so it is gone from here. Open its saved copy."),
  newEvent(start, enter),
  card("Go on with an event", keptEvents(start), start.failure("events"), savedCopy(start, enter)),
  examples(start, enter),
  card(
    "Where your events are",
    h(
      "p",
      {},
      "All is done on this computer, and nothing is sent anywhere. A browser may delete what it keeps, so save a copy of each event.",
    ),
    hint(
      "This page takes up to 50,000 people. For more, or for phones at the door, open a saved copy in the hallplan program.",
    ),
    row(button("Licences", showLicences, { class: "small" })),
  ),
];

async function close() {
  const { entry, isKept, isGone } = tab.event;
  const work = unfinishedWork();
  if (work && !(await confirmInTurn("Close the event?", `This would be lost: ${work}.`, "Close it"))) return;
  if (entry && needsCopy(entry)) {
    const risk =
      isKept && !isGone
        ? "This browser keeps the event, but may delete it."
        : "The event is in this tab only, and will be gone.";
    const answer = await confirmInTurn(
      "Save a copy first?",
      `${risk} ${lastCopy(entry)}`,
      "Save a copy",
      "Close without one",
    );
    if (answer !== "no") return answer && saveAndNoteCopy();
  }
  closeEvent();
}

/** @param {Start} start */
function openEvent(start) {
  const { entry, isKept } = tab.event;
  const remove = async () => {
    if (!entry || !(await confirmDeletion(entry))) return;
    await tab.event.remove();
    closeEvent();
  };
  return card(
    entry?.title ?? "The event that is open",
    h("p", {}, "To start or open another event, close this one."),
    row(
      button("Close this event", close),
      !isKept && button("Keep it in this browser…", () => start.act("open", async () => (await askToKeep()) && keep())),
      entry && button("Delete this event", () => start.act("open", remove)),
    ),
    start.failure("open"),
  );
}

/** @type {(leaving: AbortSignal) => import("../../web/assets/visit.js").Visit} */
export function startPage(leaving) {
  /** @type {Start} */
  const start = new Live(
    async () => (tab.isOpen ? (await tab.event.look(), []) : browserStore.list().catch(messageOf)),
    leaving,
  );
  return {
    async load() {
      await Promise.all([usual.start(), start.read()]);
      return () => [h("h1", {}, "Your events"), tab.isOpen ? openEvent(start) : choices(start)];
    },
  };
}
