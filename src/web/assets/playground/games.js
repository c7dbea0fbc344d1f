// The three classic rules, each with its controls and the look of its seats.

import { h, plainButton } from "../dom.js";
import { FIXTURES } from "../grid.js";
import { selectField, tick } from "../parts/widgets.js";

/** @import {Front, Routes} from "../types.js" */
/** @import {Look} from "../grid.js" */

/**
 * @typedef {{name: string, front: Front, lines: string[]}} Hall
 * @typedef {<Rule extends "arrive" | "number" | "shuffle">(rule: Rule, game: Partial<Routes[`POST playground/${Rule}`]["input"]>) => Promise<Routes[`POST playground/${Rule}`]["output"]>} Ask
 */

/**
 * @typedef {object} Game
 * @property {string} hint
 * @property {import("../visit.js").View} controls
 * @property {(y: number, x: number) => Partial<Look>} seat
 * @property {(y: number, x: number) => unknown} [press]
 */

/**
 * @typedef {object} Table
 * @property {Hall} hall
 * @property {Ask} ask
 * @property {(step: () => unknown) => Promise<unknown>} turn Takes a step after all earlier ones, and shows it.
 * @property {(step: () => unknown, wait: number) => void} repeat Takes a step again and again, while it gives true.
 */

/** @type {(table: Table) => Game} */
function arrivals({ ask, turn }) {
  /** @type {string[]} */
  const events = [];
  /** @type {Map<string, number>} */
  const guests = new Map();
  let isFull = false;
  /** @param {string} event */
  const send = (event) =>
    turn(async () => {
      const cells = (await ask("arrive", { events: [...events, event] })).pop() ?? [];
      isFull = !cells.length;
      if (!isFull) events.push(event);
      for (const cell of cells) guests.set(String(cell), events.length);
    });
  return {
    hint: "Dining Hall: each guest takes the nearest seat. The numbers show who came when.",
    controls: () => [
      plainButton("A guest for any seat", () => send("any")),
      plainButton("A guest for an empty table", () => send("table")),
      plainButton("A party of four", () => send("party 4")),
      isFull && h("b", { role: "status" }, "There is no such seat left."),
    ],
    press: () => send("any"),
    seat: (y, x) => {
      const guest = guests.get(`${y},${x}`);
      return guest ? { text: String(guest), says: `guest ${guest}`, classes: `group-${guest % 8}` } : {};
    },
  };
}

/** @type {(table: Table) => Game} */
function numbering({ ask, turn, repeat }) {
  /** @type {Map<string, number>} */
  let numbers = new Map();
  let [order, shown] = ["urdl", 0];
  async function spread() {
    const cells = await ask("number", { order });
    [numbers, shown] = [new Map(cells.map((cell, index) => [String(cell), index + 1])), 0];
    repeat(() => {
      shown += Math.ceil(cells.length / 100);
      return shown < cells.length;
    }, 40);
  }
  const words = ["urdl", "ulrd", "udrl", "rdlu", "dlur", "lurd"];
  return {
    hint: "Let's Get Married: seats are numbered outward from the doors, trying up, right, down and left in some order.",
    controls: () => [
      selectField("Order", "order", words, order, (value) => (order = value)),
      plainButton("Spread the numbers", () => turn(spread)),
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
function shuffle({ hall, ask, turn, repeat }) {
  const TEAMS = "abcd";
  let cells = hall.lines.map((line) =>
    [...line].map((mark) =>
      mark === "#" && Math.random() < 0.2 ? TEAMS[Math.floor(Math.random() * TEAMS.length)] : mark,
    ),
  );
  let [round, diagonal] = [0, false];
  async function step() {
    const map = await ask("shuffle", { map: cells.map((line) => line.join("")).join("\n"), diagonal });
    cells = map
      .split("\n")
      .slice(0, cells.length)
      .map((line) => [...line]);
    round++;
    return true;
  }
  /** @type {(y: number, x: number) => void} */
  const press = (y, x) => {
    // Somebody in a room without outlets would never move, so the floor takes those.
    const cycle = [`#${TEAMS}#`, ".*."].find((marks) => marks.includes(cells[y][x]));
    if (cycle) cells[y][x] = cycle[cycle.indexOf(cells[y][x]) + 1];
  };
  return {
    hint: "The Great Shuffle: teams move towards outlets and away from rivals. Click a chair to change its team, or the floor for an outlet.",
    controls: () => [
      plainButton("One round", () => turn(step)),
      plainButton("Play", () => repeat(step, 350)),
      plainButton("Pause", () => repeat(() => false, 0)),
      tick("Rivals block corners too", "diagonal", diagonal, (isTicked) => (diagonal = isTicked)),
      h("b", { role: "status" }, `Round ${round}`),
    ],
    press: (y, x) => turn(() => press(y, x)),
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
export const GAMES = { Arrivals: arrivals, Numbering: numbering, Shuffle: shuffle };
