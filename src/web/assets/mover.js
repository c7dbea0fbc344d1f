// Moves and swaps by dragging, by two clicks, or by keyboard. A broken rule is named before the drop.

import { api } from "./api.js";
import { count, fill, h, messageOf } from "./dom.js";

/** @import {Move, PersonView as Person} from "./types.js" */

const HINT = "Drag somebody to move or swap them. Or press Enter or click on them, and then on their new seat.";

/** @param {string[]} objections */
const inBrief = ([first, ...others]) => first + (others.length ? `, and ${count(others.length, "more problem")}` : "");

export class Mover {
  /**
   * @param {import("./plan.js").PlanView} plan
   * @param {AbortSignal} signal
   */
  constructor(plan, signal) {
    this.plan = plan;
    /** @type {Person | null} */
    this.held = null;
    /** The label of the seat that the held person is over. */
    this.aim = "";
    this.aimIsBad = false;
    /** @type {Move[]} */
    this.undoing = [];
    this.verdict = h("div", { class: "verdict", role: "status" }, h("p", { class: "hint" }, HINT));
    /** @type {HTMLButtonElement} */
    this.undoButton = h("button", { disabled: true, onclick: () => this.undo() }, "Undo the last move");
    /** @type {string | undefined} */
    let pressed;
    plan.stage.addEventListener("pointerdown", (event) => {
      const place = plan.grid?.at(event.target);
      if (!place || event.button !== 0 || event.pointerType === "touch") return;
      const wasEmptyHanded = !this.held;
      this.press(...place);
      pressed = wasEmptyHanded && this.held ? String(place) : undefined;
    });
    // A finger that comes down may only mean to scroll, so a tap counts when it lifts.
    plan.stage.addEventListener("pointerup", (event) => {
      const place = plan.grid?.at(event.target);
      if (place && event.pointerType === "touch") this.press(...place);
    });
    const under = (/** @type {PointerEvent} */ event) => document.elementFromPoint(event.clientX, event.clientY);
    addEventListener(
      "pointermove",
      (event) => {
        const [place, room] = [plan.grid?.at(under(event)), under(event)?.getAttribute("data-room")];
        if (place) this.hover(...place);
        else if (pressed && room && room !== plan.layout.name) plan.showRoom(room);
      },
      { signal },
    );
    addEventListener(
      "pointerup",
      (event) => {
        const place = plan.grid?.at(under(event));
        if (pressed && place && (String(place) !== pressed || this.held?.room !== plan.layout.name))
          this.press(...place);
        pressed = undefined;
      },
      { signal },
    );
    addEventListener("keydown", ({ key }) => key === "Escape" && this.putDown(HINT, "hint"), { signal });
  }

  /**
   * @param {string} text
   * @param {string} kind
   */
  say(text, kind) {
    fill(this.verdict, h("p", { class: kind }, text));
  }

  /** @param {Person} person */
  pickUp(person) {
    this.held = person;
    this.say(`Moving ${person.name || person.id}. Choose a seat, in any room, or press Escape.`, "plain");
    this.plan.paint();
  }

  /**
   * @param {string} text
   * @param {string} kind
   */
  putDown(text, kind) {
    [this.held, this.aim] = [null, ""];
    this.say(text, kind);
    this.plan.paint();
  }

  /**
   * The move of the held person to a cell, if that is another seat.
   * @param {number} y
   * @param {number} x
   * @returns {Move | null}
   */
  moveTo(y, x) {
    const seat = this.plan.layout.seats.find((other) => other.y === y && other.x === x)?.label;
    const occupant = seat && this.plan.bySeat.get(seat)?.id;
    return this.held && seat && occupant !== this.held.id
      ? { id: this.held.id, room: this.plan.layout.name, seat, occupant }
      : null;
  }

  /**
   * @param {number} y
   * @param {number} x
   */
  async hover(y, x) {
    const move = this.moveTo(y, x);
    if (!move || move.seat === this.aim) return;
    this.aim = move.seat;
    const { objections } = await api("POST moves", { ...move, dry_run: true });
    if (this.aim !== move.seat) return;
    this.aimIsBad = objections.length > 0;
    if (this.aimIsBad) this.say(`Not on ${move.seat}: ${inBrief(objections)}`, "problem");
    else this.say(`${move.occupant ? "A swap with" : "A move to"} ${move.seat} keeps every rule.`, "good");
    this.plan.grid?.paint();
  }

  /**
   * @param {number} y
   * @param {number} x
   */
  async press(y, x) {
    const [from, move] = [this.held, this.moveTo(y, x)];
    if (!from) {
      const seat = this.plan.layout.seats.find((other) => other.y === y && other.x === x);
      const person = seat && this.plan.bySeat.get(seat.label);
      return person && this.pickUp(person);
    }
    this.putDown(HINT, "hint");
    if (move && (await this.send(move, `${from.name || from.id} now has ${move.room} ${move.seat}.`))) {
      this.undoing.push({ id: from.id, room: from.room, seat: from.seat, occupant: move.occupant });
      this.undoButton.disabled = false;
    }
  }

  async undo() {
    const move = this.undoing.pop();
    this.undoButton.disabled = !this.undoing.length;
    if (move) await this.send({ ...move, force: true }, "The move is undone.");
  }

  /**
   * @param {Move} move
   * @param {string} done
   */
  async send(move, done) {
    const refusal = await api("POST moves", move).then(() => "", messageOf);
    await this.plan.refresh();
    this.say(refusal ? `Refused: ${inBrief(refusal.split("\n"))}` : done, refusal ? "problem" : "good");
    return !refusal;
  }
}
