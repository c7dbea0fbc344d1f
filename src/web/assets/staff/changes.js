// Changes to the rota, and the list of them for those who must be told.

import { api } from "../api.js";
import { count, h } from "../dom.js";
import { host } from "../host.js";
import { called } from "../names.js";
import { ask } from "../parts/dialog.js";
import { bullets, button, card, hint, row, selectField } from "../parts/widgets.js";
import { announce } from "../state/notice.js";
import { perform } from "../state/saving.js";
import { undoable } from "../state/settings.js";

/** @import {PostRow, RotaView} from "../types.js" */

const CONTROL = { id: "rota", label: "The rota" };
const OF_ALL = { sitting: null };

/**
 * With the id only for a namesake.
 * @type {(rota: RotaView, person: number) => string}
 */
export function nameOf({ staff }, person) {
  const own = staff[person];
  return own.name && !staff.some((other) => other !== own && other.name === own.name) ? own.name : called(own);
}

/** @param {PostRow} post */
export const placeOf = ({ sitting, room }) => [sitting, room].filter(Boolean).join(", ");

export class Changes {
  /** @type {string[]} */
  untold = [];

  /** @param {import("../types.js").RotaOutcome} outcome */
  saved({ changes, aims }) {
    this.untold.push(...changes);
    // Undo would take back a setting, and leave the duties as they are now.
    undoable.set([]);
    announce(`${[`The rota is ${host.saved()}`, ...(aims.length ? aims : changes)].join(". ")}.`);
  }

  repair() {
    return perform(CONTROL, async () => {
      let answer = await api("POST rota/repair", {}, OF_ALL);
      while (!answer.is_saved) {
        const { changes, aims } = answer;
        const body = () => [bullets(changes), h("p", {}, `${aims.join(". ")}.`), hint("Undo does not take this back.")];
        if (!(await ask(`Change ${count(changes.length, "duty")}?`, body, "Save these changes"))) return;
        answer = await api("POST rota/repair", { despite: changes }, OF_ALL);
      }
      this.saved(answer);
    });
  }

  startAgain() {
    return perform(CONTROL, async () => {
      const warning = () => "Everybody may get other duties, and your swaps are lost. This cannot be undone.";
      if (!(await ask("Share the duties out afresh?", warning, "Share them out"))) return;
      const answer = await api("POST rota/repair", { fresh: true }, OF_ALL);
      this.untold = [];
      this.saved(answer);
    });
  }

  /**
   * Only what breaks no rule is offered.
   * @param {RotaView} rota
   * @param {PostRow} post
   * @param {number} [holder] With nobody, it is an open duty.
   */
  swap(rota, post, holder) {
    return perform(CONTROL, async () => {
      const duty = { version: rota.version, post: rota.posts.indexOf(post), holder };
      const takers = await api("POST rota/takers", duty, OF_ALL);
      const title = `Who takes ${holder === undefined ? "the unfilled duty" : `the duty of ${nameOf(rota, holder)}`} in ${placeOf(post)}?`;
      if (!takers.length)
        return void (await ask(
          title,
          () => "Nobody can: all the others are away, on duty then, or at their limit of duties.",
          null,
        ));
      const taker = await this.choose(rota, title, takers, holder);
      if (!taker) return;
      this.saved(await api("POST rota/swap", { duty, taker }, OF_ALL));
    });
  }

  /**
   * @param {RotaView} rota
   * @param {string} title
   * @param {import("../types.js").Taker[]} takers
   * @param {number} [holder]
   */
  async choose(rota, title, takers, holder) {
    const load = (/** @type {number} */ person) => rota.posts.filter(({ holders }) => holders.includes(person)).length;
    /** @type {[string, string][]} */
    const people = [...new Set(takers.map(({ person }) => person))].map((person) => [
      String(person),
      `${nameOf(rota, person)} (${count(load(person), "duty")})`,
    ]);
    people.sort(([, a], [, b]) => a.localeCompare(b));
    let chosen = takers.findIndex(({ person }) => String(person) === people[0][0]);
    /** @type {() => [string, string][]} */
    const returns = () =>
      takers.flatMap(({ person, in_return }, index) =>
        person === takers[chosen].person
          ? [[String(index), in_return === null ? "Nothing" : placeOf(rota.posts[in_return])]]
          : [],
      );
    const body = () => [
      row(
        selectField("It goes to", "taker", people, String(takers[chosen].person), (value) => {
          chosen = takers.findIndex(({ person }) => String(person) === value);
        }),
        holder !== undefined &&
          selectField(`In return, ${nameOf(rota, holder)} takes`, "in-return", returns(), String(chosen), (value) => {
            chosen = Number(value);
          }),
      ),
      hint("Only what keeps every rule is offered, so some can take it only by giving a duty in return."),
    ];
    return (await ask(title, body, "Change the duty")) && takers[chosen];
  }

  view() {
    return (
      this.untold.length > 0 &&
      card(
        "Tell these people, and print the rota again",
        bullets(this.untold),
        button("They have been told", () => (this.untold = [])),
      )
    );
  }
}
