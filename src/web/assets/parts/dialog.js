// A question that is answered before anything else is done.

import { h, part, plainButton } from "../dom.js";
import { patch } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { enqueue } from "../state/tasks.js";
import { button, row } from "./widgets.js";

/** @typedef {"yes" | "no" | "again" | null} Answer `again` means that an option has changed. */
/** @typedef {(again: () => void) => import("../dom.js").Content} Body */

/** @type {{title: string, body: Body, yes: string | null, no?: string, resolve: ((answer: Answer) => void) | null} | null} */
let question = null;
const element = /** @type {HTMLDialogElement} */ (part("dialog"));

export const isAsking = () => question !== null;
export const isWaitingForAnswer = () => Boolean(question?.resolve);

/**
 * After an answer it stays up, greyed, until the next question or `closeDialog`.
 * @param {string} title
 * @param {Body} body
 * @param {string | null} yes The words of the button that agrees, if there is one.
 * @param {string} [no] Those of one that goes on without agreeing.
 * @returns {Promise<Answer>}
 */
export function ask(title, body, yes, no) {
  redraw();
  return new Promise((resolve) => (question = { title, body, yes, no, resolve }));
}

/** @param {string} title */
export function showWaiting(title) {
  question = { title, body: () => null, yes: null, resolve: null };
  redraw();
}

export function closeDialog() {
  question = null;
  redraw();
}

/**
 * A plain question, which waits for any that an earlier change asks.
 * @type {(title: string, text: string, yes: string, no?: string) => Promise<Answer>}
 */
export const confirmInTurn = (title, text, yes, no) =>
  enqueue(() => ask(title, () => text, yes, no).finally(closeDialog), false);

/** @param {Answer} given */
function answer(given) {
  if (!question?.resolve) return;
  question.resolve(given);
  question.resolve = null;
  redraw();
}

/** A question is about the page that it was asked on. */
export const cancelQuestion = () => answer(null);

export function drawDialog() {
  if (!question) return (element.open && element.close(), patch(element));
  const { title, body, yes, no, resolve } = question;
  patch(
    element,
    // The heading takes the focus, so that a key which was meant for the page agrees to nothing.
    h("h2", { id: "question", tabindex: -1, autofocus: true }, title),
    h(
      "fieldset",
      { disabled: !resolve },
      h(
        "div",
        {},
        body(() => answer("again")),
      ),
      row(
        yes && button(yes, () => answer("yes"), { class: "main" }),
        no && button(no, () => answer("no")),
        // A page's own Cancel may be what is asking.
        plainButton("Cancel", () => answer(null)),
        !resolve && "Please wait…",
      ),
    ),
  );
  if (!element.open) element.showModal();
}

element.addEventListener("cancel", (event) => event.target === element && (event.preventDefault(), answer(null)));
element.addEventListener("close", redraw);
