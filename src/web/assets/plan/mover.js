// Moves and swaps by hand. Each request says what the user saw, and a broken rule is named before the drop.

import { hasCode, Refused } from "../api.js";
import { count, h, whereabouts } from "../dom.js";
import { nameOf } from "../names.js";
import { bullets, button } from "../parts/widgets.js";
import { linesOf } from "../parts/wording.js";
import { say } from "../parts/words.js";
import { files } from "../state/freshness.js";
import { isSame } from "../state/keys.js";
import { attempt } from "../state/notice.js";
import { redraw } from "../state/screen.js";
import { enqueue } from "../state/tasks.js";

/** @import {Content} from "../dom.js" */
/** @import {DeskRow, Message, Move, PersonView as Person, Whereabouts} from "../types.js" */
/** @typedef {Move & {from: Whereabouts}} SeenMove */
/** @typedef {{room: string, seat: string, occupant?: Person}} Target */
/** @typedef {{move: SeenMove, done: string, isUndo?: boolean}} Step */

const HINT = "Drag somebody to move or swap them. Or click on them, and then on their new seat.";

/**
 * @param {Person} person
 * @param {Target} target
 */
const moveOf = (person, { room, seat, occupant }) => ({
  id: person.id,
  from: { room: person.room, seat: person.seat },
  room,
  seat,
  occupant: occupant?.id,
});

/**
 * Somebody who lost their seat to a person without one takes it back in the same way.
 * @param {SeenMove} move
 */
const reverseOf = ({ id, from, room, seat, occupant }) =>
  occupant && !from.seat
    ? { id: occupant, from, room, seat, occupant: id }
    : { id, from: { room, seat }, ...from, occupant };

/**
 * @param {SeenMove} move
 * @param {DeskRow[]} people
 */
function stillHolds({ id, from, room, seat, occupant }, people) {
  /** @type {(who: string, place: Whereabouts) => boolean} */
  const isAt = (who, place) =>
    people.some((own) => own.id === who && own.room === place.room && own.seat === place.seat);
  return isAt(id, { room, seat }) && (!occupant || isAt(occupant, from));
}

export class Mover {
  /** @type {Person | null} As they were when they were picked up. */
  held = null;
  /** @type {(Target & {objections?: Message[]}) | null} The seat that they are over. */
  aim = null;
  /** @type {{step: Step, failure: unknown} | null} What came of the last move. */
  outcome = null;
  isSending = false;

  /**
   * @param {typeof import("../api.js").api} call
   * @param {import("../state/stored.js").Stored<SeenMove[]>} undoing The moves that take this tab's back.
   * @param {AbortSignal} left Aborted once the page is left.
   */
  constructor(call, undoing, left) {
    this.left = left;
    this.call = call;
    this.undoing = undoing;
  }

  /** @type {(room: string, seat: string, person?: Person) => string} */
  marksOf = (room, seat, person) => {
    const objections = this.aim?.room === room && this.aim.seat === seat && this.aim.objections;
    return objections ? `aim ${objections.length ? "bad" : ""}` : person && person.id === this.held?.id ? "held" : "";
  };

  /** @param {Person | null} person */
  pickUp(person) {
    if (this.isSending) return;
    [this.held, this.aim, this.outcome] = [person, null, null];
    redraw();
  }

  putDown = () => this.pickUp(null);

  /** @param {Target | null} target */
  async hover(target) {
    if (!this.held || !target || (target.room === this.aim?.room && target.seat === this.aim.seat)) return;
    /** @type {Mover["aim"]} */
    const aim = (this.aim = target.occupant?.id === this.held.id ? null : { ...target });
    redraw();
    if (!aim) return;
    const answer = await this.call("POST moves", { ...moveOf(this.held, target), dry_run: true }).catch(() => null);
    aim.objections = answer?.objections;
    redraw();
  }

  /** @param {Target} target */
  press(target) {
    const { held } = this;
    if (!held) return target.occupant && this.pickUp(target.occupant);
    if (target.occupant?.id === held.id) return this.putDown();
    const other = target.occupant ? `, and ${nameOf(target.occupant)} has ${whereabouts(held)}` : "";
    return this.send({ move: moveOf(held, target), done: `${nameOf(held)} now has ${whereabouts(target)}${other}.` });
  }

  /** @param {Step} step */
  async send(step) {
    this.putDown();
    const refuse = attempt({ id: "move", label: "The move" });
    this.isSending = true;
    const failure = await enqueue(async () => {
      const error = await this.call("POST moves", step.move).then(
        () => null,
        (error) => error,
      );
      // A move may have been made although its answer was lost.
      if (error && (hasCode(error) || !stillHolds(step.move, await this.call("GET plan").catch(() => []))))
        return error;
      const earlier = this.undoing.get();
      this.undoing.set(step.isUndo ? earlier.slice(0, -1) : [...earlier.slice(-100), reverseOf(step.move)]);
    });
    if (step.isUndo && (hasCode(failure, "stale") || hasCode(failure, "not-found"))) this.undoing.set([]);
    if (failure && this.left.aborted) refuse(failure);
    this.isSending = false;
    this.outcome = { step, failure };
    redraw();
  }

  /**
   * @param {Step} step
   * @param {unknown} error
   */
  refusal(step, error) {
    const close = button("Close", this.putDown);
    if (!(error instanceof Refused) || error.code !== "breaks-rules") return [h("span", {}, "⚠ ", say(error)), close];
    const despite = linesOf(error.parts);
    const anyway = () => this.send({ ...step, move: { ...step.move, despite } });
    return [
      h(
        "div",
        {},
        h("b", {}, "⚠ Refused:"),
        bullets(despite.map((objection) => say(objection))),
        h("small", {}, "If you do it anyway, the plan can still be printed, and a repair leaves them there."),
      ),
      !isSame(step.move.despite, despite) && button(step.isUndo ? "Undo it anyway" : "Do it anyway", anyway),
      close,
    ];
  }

  undoButton() {
    const move = this.undoing.get().slice(-1).pop();
    const undo = () => move && !this.isSending && this.send({ move, done: "The move is undone.", isUndo: true });
    return button("Undo the last move", undo, { disabled: !move });
  }

  /** @param {Person} held */
  aimView(held) {
    const { seat, occupant, objections } = this.aim ?? {};
    const who = h("b", {}, `Moving ${nameOf(held)}. `);
    if (!objections) return { kind: "plain", text: [who, "Choose a seat, in any room."] };
    if (!objections.length)
      return { kind: "good", text: [who, `${occupant ? "A swap with" : "A move to"} ${seat} adds no problem.`] };
    const more = objections.length > 1 && ` Choose the seat to see ${count(objections.length - 1, "more problem")}.`;
    return { kind: "problem", text: [who, `Not on ${seat}: `, say(objections[0], { hasLinks: false }), ".", more] };
  }

  /**
   * @param {Person[]} people As the plan has them now, so that nothing is said of a seat that has changed since.
   * @param {(person: Person) => void} askAround
   */
  view(people, askAround) {
    /** @type {(kind: string, ...content: Content[]) => HTMLElement} */
    const line = (kind, ...content) => h("div", { class: `line ${kind}`, id: "move", role: "status" }, content);
    const { held, outcome } = this;
    if (outcome?.failure) return line("problem", this.refusal(outcome.step, outcome.failure));
    if (outcome && (files.isInDoubt || stillHolds(outcome.step.move, people)))
      return line("good", h("span", {}, outcome.step.done));
    if (!held) return !this.isSending && line("plain", HINT);
    const { kind, text } = this.aimView(held);
    return line(
      kind,
      h("span", {}, text),
      held.seat && [
        button("Who sits around", () => (this.putDown(), askAround(held))),
        button("Leave without a seat", () => this.press({ room: "", seat: "" })),
      ],
      button("Put down", this.putDown),
    );
  }
}
