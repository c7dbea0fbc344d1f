// A room while it is being drawn, with undo.

/**
 * @typedef {object} Cell
 * @property {string} mark
 * @property {string} [label] It stays while the seat is painted over, so that painting a seat there brings it back.
 * @property {string} [savedAs] The label that the event knows this chair by.
 * @property {string[]} [tags]
 * @property {string} [note]
 */

/**
 * What any drawing has, be it of cells or a floor plan.
 * @typedef {object} Draft
 * @property {string} name
 * @property {import("../types.js").Front} front
 * @property {import("../state/keys.js").Keys | null} original The settings of the room that is being changed.
 * @property {string} [base] That room when the drawing began.
 * @property {boolean} isChanged
 */

/** @typedef {Draft & {cells: Cell[][]}} Sketch */
/** @typedef {Map<string, import("../types.js").SeatSettings>} SetSeats What the settings say of a room's seats, by label. */
/** @typedef {{set: SetSeats, onChange: () => void}} Owner The editor, as its tools know it. */

/** @type {Record<string, string>} */
const WORDS = { "@": "door", "*": "outlet", X: "wall" };
export const UNDO_STEPS = 100;

/**
 * @param {number} index
 * @returns {string}
 */
export const letters = (index) =>
  (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

export class Drawing {
  /** @type {Cell[][][]} */
  history = [];

  /** @param {Sketch} sketch */
  constructor({ cells, name, front, original, base, isChanged }) {
    this.cells = cells;
    this.name = name;
    this.front = front;
    this.original = original;
    this.base = base;
    this.isChanged = isChanged;
    this.label();
  }

  /** @returns {Sketch} */
  sketch() {
    const { cells, name, front, original, base, isChanged } = this;
    return { cells, name, front, original, base, isChanged };
  }

  /**
   * @param {number} rows
   * @param {number[]} blocks
   * @param {boolean} gaps
   */
  static ofBlocks(rows, blocks, gaps) {
    const row = `.${blocks.map((seats) => "#".repeat(seats)).join(".")}.`;
    const floor = ".".repeat(row.length);
    const lines = [
      `@${floor.slice(1)}`,
      ...Array(rows)
        .fill(gaps ? [row, floor] : [row])
        .flat(),
      ...(gaps ? [] : [floor]),
    ];
    const cells = lines.map((line) => [...line].map((mark) => ({ mark })));
    return new Drawing({ cells, name: "", front: "top", original: null, isChanged: false });
  }

  /**
   * @param {import("../types.js").Layout} layout
   * @param {import("../state/keys.js").Keys} original
   */
  static of({ name, front, lines, seats, notes, outlets }, original) {
    /** @type {Cell[][]} */
    const cells = lines.map((line) => [...line].map((mark) => ({ mark })));
    for (const { y, x, label, drawn, broken } of seats)
      cells[y][x] = { mark: "#", label, savedAs: label, tags: broken ? [...drawn, "broken"] : drawn };
    for (const { y, x, text } of [...notes, ...outlets]) cells[y][x].note = text;
    return new Drawing({ cells, name, front, original, base: JSON.stringify(cells), isChanged: false });
  }

  /** Starts a change that one undo takes back. */
  begin() {
    this.history = [...this.history.slice(1 - UNDO_STEPS), this.cells.map((line) => line.map((cell) => ({ ...cell })))];
    this.isChanged = true;
  }

  undo() {
    this.cells = this.history.pop() ?? this.cells;
  }

  /**
   * @param {[number, number][]} places
   * @param {string} mark
   * @param {string} [tag] Added to a seat's others. Without one, the seat is made plain.
   */
  paint(places, mark, tag) {
    for (const [y, x] of places) {
      const { label, savedAs, tags = [] } = this.cells[y][x];
      this.cells[y][x] = { mark, label, savedAs, tags: tag ? [...new Set([...tags, tag])] : [] };
    }
    this.label();
  }

  /**
   * @param {number} lines
   * @param {number} columns
   */
  grow(lines, columns) {
    const width = this.cells[0].length + columns;
    this.cells = Array.from({ length: this.cells.length + lines }, (_, y) =>
      Array.from({ length: width }, (_, x) => this.cells[y]?.[x] ?? { mark: "." }),
    );
  }

  /** A plan may refer to the labels of a room that has been saved, so those stay unless asked otherwise. */
  label(afresh = !this.original) {
    if (afresh) this.cells.flat().forEach((cell) => delete cell.label);
    const rows = this.cells.map((line) => line.filter(({ mark }) => mark === "#")).filter((seats) => seats.length);
    const used = new Set(this.cells.flat().map(({ label }) => label));
    (this.front === "top" ? rows : rows.reverse()).forEach((seats, index) => {
      const row = seats.map((seat) => /^[A-Z]{1,3}/.exec(seat.label ?? "")?.[0]).find(Boolean) ?? letters(index);
      let place = 1;
      for (const seat of seats.filter(({ label }) => !label)) {
        while (used.has(row + place)) place++;
        used.add((seat.label = row + place));
      }
    });
  }

  /** The new label of each saved chair whose label changes; null for one that is gone. */
  newLabels() {
    const pairs = this.cells.flat().map(({ mark, label = null, savedAs }) => [savedAs, mark === "#" ? label : null]);
    return /** @type {Record<string, string | null>} */ (
      Object.fromEntries(pairs.filter(([was, is]) => was && was !== is))
    );
  }

  /**
   * The room as a spreadsheet would have it.
   * @param {(savedAs: string) => boolean} isBlocked Those seats are sent as broken.
   */
  request(isBlocked) {
    /** @param {Cell} cell */
    const text = ({ mark, label, savedAs = "", tags: own = [], note }) => {
      const tags = isBlocked(savedAs) ? [...own, "broken"] : own;
      if (mark === "*" && note) return note;
      // The numbers round a sheet of seat marks would be taken for seats here.
      const words = /\d/.test(note ?? "") ? `(${note})` : note;
      return mark === "#" ? [label, ...tags].join(":") : (WORDS[mark] ?? (note?.startsWith("(") ? note : words) ?? "");
    };
    return { cells: this.cells.map((line) => line.map(text)) };
  }
}
