// The three classic rules, live on any grid. Nothing here changes the event.

import { api } from "../api.js";
import { h, plainButton } from "../dom.js";
import { FIXTURES, Grid, seatLook } from "../grid.js";
import { row, selectField } from "../parts/widgets.js";
import { problem } from "../parts/words.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { GAMES } from "./games.js";

/** @import {Hall, Table} from "./games.js" */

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

/** @type {Record<string, string>} As in a map. The shuffle moves nobody onto such a seat. */
const TAG_OF = { L: "left", A: "accessible" };

/** @param {import("../types.js").Layout} layout */
function hallOf({ name, front, lines, seats }) {
  const cells = lines.map((line) => [...line]);
  for (const { y, x, usable, tags } of seats)
    cells[y][x] = usable ? (Object.keys(TAG_OF).find((mark) => tags.includes(TAG_OF[mark])) ?? "#") : "B";
  return { name, front, lines: cells.map((line) => line.join("")) };
}

/** One game on one hall, from its start. */
class Play {
  /** @type {Promise<unknown>} */
  last = Promise.resolve();
  /** Only the latest repetition goes on. */
  run = 0;
  /** @type {unknown} */
  error = null;

  /**
   * @param {string} name
   * @param {Hall} hall
   */
  constructor(name, hall) {
    this.name = name;
    this.hall = hall;
    /** @type {Table["ask"]} */
    const ask = (route, body) =>
      api(`POST playground/${route}`, { map: hall.lines.join("\n"), front: hall.front, ...body });
    this.game = GAMES[name]({ hall, ask, turn: this.turn, repeat: this.repeat });
    this.grid = new Grid(hall, (y, x) => this.look(y, x), { press: this.game.press, click: this.game.press });
  }

  /** @type {Table["turn"]} */
  turn = (step) =>
    (this.last = this.last
      .then(() => ((this.error = null), step()))
      .catch((error) => void (this.error = error))
      .finally(() => (this.grid.paint(), redraw())));

  /** @type {Table["repeat"]} */
  repeat = (step, wait) => {
    const own = ++this.run;
    const again = async () => own === this.run && (await this.turn(step)) && setTimeout(again, wait);
    again();
  };

  stop = () => this.run++;

  /** @type {(y: number, x: number) => import("../grid.js").Look} */
  look(y, x) {
    const mark = this.hall.lines[y][x];
    const empty =
      FIXTURES[mark] ?? seatLook({ label: "", tags: mark in TAG_OF ? [TAG_OF[mark]] : [], usable: mark !== "B" });
    return { ...empty, ...this.game.seat(y, x) };
  }
}

/** @type {(signal: AbortSignal) => import("../visit.js").Visit} */
export function playgroundPage(signal) {
  let play = new Play("Arrivals", SAMPLE);
  signal.addEventListener("abort", () => play.stop());
  function start(name = play.name, hall = play.hall) {
    play.stop();
    play = new Play(name, hall);
    redraw();
  }
  /** @param {Hall[]} halls */
  function view(halls) {
    const names = halls.map(({ name }) => name);
    const chooseHall = (/** @type {string} */ name) =>
      start(play.name, halls.filter((hall) => hall.name === name).pop());
    return [
      h("h1", {}, "Playground"),
      row(
        selectField("Rule", "game", Object.keys(GAMES), play.name, start),
        selectField("Room", "hall", names, play.hall.name, chooseHall),
      ),
      h("p", {}, play.game.hint),
      h(
        "div",
        { class: "row", "data-key": play.name },
        plainButton("Start again", () => start()),
        play.game.controls(),
      ),
      h("div", { class: "playing" }, keep(play.grid.element)),
      play.error !== null && problem(play.error),
    ];
  }
  return {
    async load() {
      const rooms = await api("GET rooms").catch(() => []);
      const grids = rooms.flatMap((room) => ("layout" in room && !room.layout.picture ? [hallOf(room.layout)] : []));
      return () => view([SAMPLE, ...grids]);
    },
  };
}
