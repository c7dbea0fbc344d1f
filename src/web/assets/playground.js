// The three classic rules, live on any room. Nothing here changes the event.

import { api } from "./api.js";
import { field, fill, h, input, notify, select } from "./dom.js";
import { FIXTURES, Grid } from "./grid.js";

/** @import {Front, Routes} from "./types.js" */

/**
 * @typedef {{name: string, front: Front, lines: string[]}} Hall
 * @typedef {{hint: string, controls: HTMLElement[], seat: (y: number, x: number) => Partial<import("./grid.js").Look>, press?: (y: number, x: number) => unknown}} Game
 * @typedef {<Rule extends "arrive" | "number" | "shuffle">(rule: Rule, game: Partial<Routes[`POST playground/${Rule}`]["input"]>) => Promise<Routes[`POST playground/${Rule}`]["output"]>} Ask
 * @typedef {{hall: Hall, ask: Ask, paint: () => void, repeat: (step: () => unknown, wait: number) => void}} Table
 */

const TABLES = ".##.##.####.####.##.##.";
/** @type {Hall} */
const SAMPLE = {
  name: "Sample hall",
  front: "top",
  lines: [
    "@..*.....*....*....*...",
    TABLES,
    TABLES,
    "..*.....*......*....*..",
    TABLES,
    TABLES,
    TABLES,
    TABLES,
    "....*....*...*....*....",
  ],
};

/** @type {(words: string, onclick: () => unknown) => HTMLElement} */
const button = (words, onclick) => h("button", { onclick }, words);

/** @type {(table: Table) => Game} */
function arrivals({ ask, paint }) {
  /** @type {string[]} */
  const events = [];
  /** @type {Map<string, number>} */
  const guests = new Map();
  /** @param {string} event */
  async function send(event) {
    events.push(event);
    const answers = await ask("arrive", { events });
    answers.forEach((cells, index) => cells.forEach((cell) => guests.set(String(cell), index + 1)));
    notify(answers.at(-1)?.length ? "" : "There is no such seat left.", "plain");
    paint();
  }
  return {
    hint: "Dining Hall: each guest takes the nearest seat. The numbers show who came when.",
    controls: [
      button("A guest for any seat", () => send("any")),
      button("A guest for an empty table", () => send("table")),
      button("A party of four", () => send("party 4")),
    ],
    press: () => send("any"),
    seat: (y, x) => {
      const turn = guests.get(`${y},${x}`);
      return turn ? { text: String(turn), says: `guest ${turn}`, classes: `group-${turn % 8}` } : {};
    },
  };
}

/** @type {(table: Table) => Game} */
function numbering({ ask, paint, repeat }) {
  /** @type {Map<string, number>} */
  let numbers = new Map();
  let [order, shown] = ["urdl", 0];
  async function spread() {
    const cells = await ask("number", { order });
    [numbers, shown] = [new Map(cells.map((cell, index) => [String(cell), index + 1])), 0];
    repeat(() => {
      shown += Math.ceil(cells.length / 100);
      paint();
      return shown < cells.length;
    }, 40);
  }
  const words = ["urdl", "ulrd", "udrl", "rdlu", "dlur", "lurd"];
  return {
    hint: "Let's Get Married: seats are numbered outward from the doors, trying up, right, down and left in some order.",
    controls: [
      field(
        "Order",
        select("order", words, order, (value) => (order = value)),
      ),
      button("Spread the numbers", spread),
    ],
    seat: (y, x) => {
      const number = numbers.get(`${y},${x}`) ?? Infinity;
      return number <= shown
        ? {
            text: String(number),
            says: `number ${number}`,
            classes: `shade-${Math.floor((5 * (number - 1)) / numbers.size)}`,
          }
        : {};
    },
  };
}

/** @type {(table: Table) => Game} */
function shuffle({ hall, ask, paint, repeat }) {
  const TEAMS = "abcd";
  let cells = hall.lines.map((line) =>
    [...line].map((mark) =>
      mark === "#" && Math.random() < 0.2 ? TEAMS[Math.floor(Math.random() * TEAMS.length)] : mark,
    ),
  );
  let [round, diagonal] = [0, false];
  const clock = h("b", { role: "status" }, "Round 0");
  async function step() {
    const map = await ask("shuffle", { map: cells.map((line) => line.join("")).join("\n"), diagonal });
    cells = map
      .split("\n")
      .slice(0, cells.length)
      .map((line) => [...line]);
    fill(clock, `Round ${++round}`);
    paint();
    return true;
  }
  /** @type {(y: number, x: number) => void} */
  const press = (y, x) => {
    // Somebody in a room without outlets would never move, so the floor takes those.
    const cycle = [`#${TEAMS}#`, ".*."].find((marks) => marks.includes(cells[y][x]));
    if (cycle) cells[y][x] = cycle[cycle.indexOf(cells[y][x]) + 1];
    paint();
  };
  return {
    hint: "The Great Shuffle: teams move towards outlets and away from rivals. Click a chair to change its team, or the floor for an outlet.",
    controls: [
      button("One round", step),
      button("Play", () => repeat(step, 350)),
      button("Pause", () => repeat(() => false, 0)),
      field(
        "Rivals block corners too",
        input({ type: "checkbox" }, ({ checked }) => (diagonal = checked)),
      ),
      clock,
    ],
    press,
    seat: (y, x) =>
      FIXTURES[cells[y][x]] ??
      (TEAMS.includes(cells[y][x])
        ? {
            text: cells[y][x].toUpperCase(),
            says: `team ${cells[y][x]}`,
            classes: `group-${TEAMS.indexOf(cells[y][x])}`,
          }
        : {}),
  };
}

/** @type {Record<string, (table: Table) => Game>} */
const GAMES = { Arrivals: arrivals, Numbering: numbering, Shuffle: shuffle };

/** @param {import("./types.js").Layout} layout */
function hallOf({ name, front, lines, seats }) {
  const cells = lines.map((line) => [...line]);
  for (const { y, x } of seats.filter((seat) => !seat.usable)) cells[y][x] = "B";
  return { name, front, lines: cells.map((line) => line.join("")) };
}

/** @param {import("./app.js").Visit} visit */
export async function playgroundPage({ signal }) {
  const rooms = await api("GET rooms").catch(() => []);
  const halls = [SAMPLE, ...rooms.flatMap((room) => ("layout" in room ? [hallOf(room.layout)] : []))];
  const stage = h("div", { class: "playing" });
  let [hall, name, run] = [halls[0], "Arrivals", 0];

  function start() {
    run++;
    /** @type {Table["repeat"]} */
    const repeat = (step, wait) => {
      const own = ++run;
      const again = async () => own === run && !signal.aborted && (await step()) && setTimeout(again, wait);
      again();
    };
    /** @type {Table["ask"]} */
    const ask = (route, body) =>
      api(`POST playground/${route}`, { map: hall.lines.join("\n"), front: hall.front, ...body });
    const game = GAMES[name]({ hall, ask, repeat, paint: () => grid.paint() });
    const { lines } = hall;
    /** @type {(y: number, x: number) => import("./grid.js").Look} */
    const look = (y, x) => ({
      ...(FIXTURES[lines[y][x]] ?? {
        kind: "seat",
        says: "empty seat",
        classes: lines[y][x] === "B" ? "unusable" : "",
      }),
      text: FIXTURES[lines[y][x]]?.text ?? "",
      ...game.seat(y, x),
    });
    const grid = new Grid(hall, look, { press: game.press });
    grid.element.addEventListener("click", ({ target }) => {
      const place = grid.at(target);
      if (place) game.press?.(...place);
    });
    fill(
      stage,
      h("p", {}, game.hint),
      h("div", { class: "row" }, game.controls, button("Start again", start)),
      grid.element,
    );
  }
  start();
  return h(
    "section",
    {},
    h("h1", {}, "Playground"),
    h(
      "div",
      { class: "row" },
      field(
        "Rule",
        select("game", Object.keys(GAMES), name, (value) => ((name = value), start())),
      ),
      field(
        "Room",
        select(
          "hall",
          halls.map((other, index) => [String(index), other.name]),
          "0",
          (index) => ((hall = halls[Number(index)]), start()),
        ),
      ),
    ),
    stage,
  );
}
