// The one queue for all that changes the event. When it runs empty, the page is read again.

import { redraw } from "./screen.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let [waiting, unfinished, writes] = [0, 0, 0];
let refresh = async () => {};

/** @param {() => Promise<void>} read Brings the page up to date, and never fails. */
export const refreshWith = (read) => void (refresh = read);

export const isBusy = () => unfinished > 0;
export const isWriting = () => writes > 0;

/**
 * Runs a task after all earlier ones. Its result comes once the page shows it, unless more tasks are waiting.
 * @template T
 * @param {() => Promise<T> | T} task
 * @param {boolean} isWrite
 */
export function enqueue(task, isWrite = true) {
  waiting++;
  unfinished++;
  writes += Number(isWrite);
  redraw();
  const result = last.then(task).finally(async () => {
    if (--waiting === 0) await refresh();
    unfinished--;
    writes -= Number(isWrite);
    redraw();
  });
  last = result.catch(() => {});
  return result;
}

/** Reads the page again, after whatever is waiting. */
export const reload = () => enqueue(() => {}, false);
