// The door desk, for a phone or a barcode scanner.

import { address, api, hasCode } from "./api.js";
import { fill, h, matches, messageOf } from "./dom.js";
import { latecomerForm } from "./latecomer.js";

/** @import {DeskRow as Row, Question} from "./types.js" */

const POLL_MILLISECONDS = 1500;

/** @param {import("./app.js").Visit} visit */
export async function doorPage({ signal }) {
  /** @type {Map<string, Row>} */
  let people = new Map();
  /** @type {Question[]} */
  let questions = [];
  let seen = { version: 0, entry: 0 };
  const [title, result, found, counts, connection] = [
    h("h1"),
    h("div", { id: "result", role: "status" }),
    h("div", { class: "found-people" }),
    h("div"),
    h("div", { role: "alert" }),
  ];
  const scan = h("input", {
    id: "scan",
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: paintFound,
  });
  const late = h("div");

  async function catchUp() {
    const news = await api("GET desk", seen);
    if (news.event) {
      people = new Map(news.event.people.map((row) => [row.id, row]));
      questions = news.event.questions;
      fill(title, news.event.title);
    }
    for (const { id, present } of news.changes ?? []) Object.assign(people.get(id) ?? {}, { present });
    seen = { version: news.version, entry: news.entry };
    fill(
      connection,
      news.trouble &&
        h(
          "p",
          { class: "problem" },
          "One of the event's files cannot be read, so this is the plan as it was. Tell the organiser.",
        ),
    );
    if (news.event || news.changes?.length) paintCounts();
  }

  async function poll() {
    if (signal.aborted) return;
    await catchUp().catch((error) => fill(connection, h("p", { class: "problem" }, messageOf(error))));
    setTimeout(poll, POLL_MILLISECONDS);
  }

  /**
   * @param {Row} row
   * @param {string} words
   */
  function show(row, words) {
    people.set(row.id, row);
    const undo = async () => show(await api("POST checkins/undo", { id: row.id }), "Check-in undone");
    const seat = async () => show(await api("POST latecomers", { id: row.id }), "✓ Seated and checked in");
    fill(
      result,
      h(
        "div",
        { class: `ticket ${row.present && row.seat && words.startsWith("✓") ? "welcome" : "doubt"}` },
        h("p", {}, words),
        h("p", { class: "who" }, h("bdi", {}, row.name), " ", h("small", {}, row.id)),
        row.seat
          ? [h("p", { class: "room-name" }, row.room), h("p", { class: "seat-name" }, row.seat)]
          : [
              h("p", { class: "room-name" }, "No seat yet"),
              h("button", { class: "main", onclick: seat }, "Find a seat"),
            ],
        row.paper && h("p", { class: "room-name" }, "Paper ", h("bdi", {}, row.paper)),
        row.notes && h("p", {}, "Note: ", h("bdi", {}, row.notes)),
        row.present && h("button", { onclick: undo }, "Undo the check-in"),
      ),
    );
    fill(late);
    paintCounts();
    paintFound();
    scan.focus();
  }

  /** @param {string} id */
  async function checkIn(id) {
    // The field is cleared at once, since the scanner may already be typing the next id.
    scan.value = "";
    const wasPresent = new Set([...people.values()].filter((row) => row.present).map((row) => row.id));
    try {
      const row = await api("POST checkins", { id });
      show(row, wasPresent.has(row.id) ? "⚠ Already checked in" : "✓ Checked in");
    } catch (error) {
      const isUnknown = hasCode(error, "unknown-id");
      const isName = isUnknown && [...people.values()].some((row) => matches(row, id));
      if (isName && !/\d/.test(id)) scan.value ||= id;
      paintFound();
      const offer = isUnknown && h("button", { onclick: () => askAbout(id) }, "Add as a latecomer");
      fill(
        result,
        scan.value !== id &&
          h("div", { class: "ticket refused" }, h("p", { class: "who" }, `✕ ${messageOf(error)}`), offer),
      );
    }
  }

  /** @param {string} id */
  function askAbout(id) {
    fill(result);
    fill(
      late,
      latecomerForm(
        id,
        questions,
        (row) => show(row, "✓ Seated and checked in"),
        () => (fill(late), scan.focus()),
      ),
    );
    late.querySelector("input")?.focus();
  }

  /** @param {Row} row */
  function personButton(row) {
    const onclick = () => checkIn(row.id);
    return h(
      "button",
      { onclick },
      h("span", {}, row.present && "✓ ", h("bdi", {}, row.name), " ", h("small", {}, row.id)),
      h("b", {}, row.seat ? `${row.room} ${row.seat}` : "no seat"),
    );
  }

  function paintFound() {
    fill(
      found,
      scan.value.trim().length > 1 &&
        [...people.values()]
          .filter((row) => matches(row, scan.value))
          .slice(0, 8)
          .map(personButton),
    );
  }

  function paintCounts() {
    /** @type {Map<string, [number, number]>} */
    const rooms = new Map();
    for (const { room, present } of people.values()) {
      for (const name of ["Everyone", room && ` ${room}`].filter(Boolean)) {
        const [here, all] = rooms.get(name) ?? [0, 0];
        rooms.set(name, [here + Number(present), all + 1]);
      }
    }
    const unseated = [...people.values()].filter((row) => !row.seat);
    fill(
      counts,
      h("h2", {}, "Present"),
      h(
        "table",
        { class: "counts" },
        [...rooms].map(([name, [here, all]]) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, name),
            h("td", {}, h("progress", { value: here, max: all, "aria-hidden": "true" })),
            h("td", {}, `${here} of ${all}`),
          ),
        ),
      ),
      unseated.length > 0 && [
        h("h2", {}, `Without a seat (${unseated.length})`),
        h("div", { class: "found-people" }, unseated.slice(0, 50).map(personButton)),
      ],
    );
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (scan.value.trim()) checkIn(scan.value.trim());
  };
  await catchUp();
  setTimeout(poll, POLL_MILLISECONDS);
  return h(
    "section",
    { class: "desk" },
    title,
    connection,
    h(
      "form",
      { onsubmit },
      h("label", { for: "scan" }, "Scan or type an id, or search by name"),
      h("div", { class: "row" }, scan, h("button", { class: "main" }, "Check in")),
    ),
    found,
    result,
    late,
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => askAbout("") }, "Add a latecomer"),
      h("a", { href: address("/api/attendance.csv") }, "Download attendance"),
    ),
    counts,
  );
}
