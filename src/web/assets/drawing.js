// A room while it is being drawn, with undo.

/** @typedef {{mark: string, label?: string, tags?: string[], note?: string}} Cell */

/** @type {Record<string, string>} */
const WORDS = { "@": "door", "*": "outlet", X: "wall" };

/**
 * @param {number} index
 * @returns {string}
 */
const letters = (index) =>
  (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

export class Drawing {
  /**
   * @param {Cell[][]} cells
   * @param {string} name
   * @param {import("./types.js").Front} front
   */
  constructor(cells, name = "", front = "top") {
    this.cells = cells;
    this.name = name;
    this.front = front;
    // A plan may refer to the labels of a room that has been saved, so those stay as they are.
    this.keepsLabels = name !== "";
    /** @type {Cell[][][]} */
    this.history = [];
    this.label();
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
    return new Drawing(lines.map((line) => [...line].map((mark) => ({ mark }))));
  }

  /** @param {import("./types.js").Layout} layout */
  static of({ name, front, lines, seats, notes, outlets }) {
    /** @type {Cell[][]} */
    const cells = lines.map((line) => [...line].map((mark) => ({ mark })));
    for (const { y, x, label, drawn, broken } of seats)
      cells[y][x] = { mark: "#", label, tags: broken ? [...drawn, "broken"] : drawn };
    for (const { y, x, text } of [...notes, ...outlets]) cells[y][x].note = text;
    return new Drawing(cells, name, front);
  }

  /** Starts a change that one undo takes back. */
  begin() {
    this.history.push(structuredClone(this.cells));
  }

  undo() {
    this.cells = this.history.pop() ?? this.cells;
  }

  /**
   * @param {number} y
   * @param {number} x
   * @param {string} mark
   * @param {string} [tag] Added to the seat's others. Without one, the seat is made plain.
   */
  paint(y, x, mark, tag) {
    const { label, tags = [] } = this.cells[y][x];
    this.cells[y][x] = mark === "#" ? { mark, label, tags: tag ? [...new Set([...tags, tag])] : [] } : { mark };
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

  label(afresh = !this.keepsLabels) {
    const rows = this.cells.map((line) => line.filter(({ mark }) => mark === "#")).filter((seats) => seats.length);
    const used = new Set(afresh ? [] : rows.flat().map((seat) => seat.label));
    (this.front === "top" ? rows : rows.toReversed()).forEach((seats, index) => {
      const row =
        (!afresh && seats.map((seat) => /^[A-Z]{1,3}/.exec(seat.label ?? "")?.[0]).find(Boolean)) || letters(index);
      let place = 1;
      for (const seat of seats.filter(({ label }) => afresh || !label)) {
        while (used.has(row + place)) place++;
        used.add((seat.label = row + place));
      }
    });
  }

  /** The room as a spreadsheet would have it. */
  sheet() {
    /** @param {Cell} cell */
    const text = ({ mark, label, tags = [], note }) => {
      if (mark === "*" && note) return note;
      // The numbers round a sheet of seat marks would be taken for seats here.
      const words = /\d/.test(note ?? "") ? `(${note})` : note;
      return mark === "#" ? [label, ...tags].join(":") : (WORDS[mark] ?? (note?.startsWith("(") ? note : words) ?? "");
    };
    return this.cells.map((line) => line.map(text));
  }
}
