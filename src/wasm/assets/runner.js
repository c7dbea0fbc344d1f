// A worker, and which files it has. One that has failed or was stopped is replaced when it is next needed.

import { part } from "../../web/assets/dom.js";
import { cannotRun, crashed } from "./refusals.js";
import { Turns } from "./turns.js";

/** @import {Outcome, Stamps, Task} from "./stored.js" */

const script = URL.createObjectURL(new Blob([part("worker").textContent ?? ""], { type: "text/javascript" }));

export class Runner {
  turns = new Turns();
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown> | undefined} */
  #started;
  /** @type {((reason: Error) => void) | undefined} Fails the call that is under way. */
  #fail;
  /** @type {{id: string, stamps: Stamps} | undefined} */
  #held;

  start() {
    const load = async () => {
      this.#worker = new Worker(script);
      await this.#call(part("module").textContent, cannotRun);
    };
    return (this.#started ??= load());
  }

  /** @param {string} id */
  known = (id) => (this.#held?.id === id ? this.#held.stamps : {});

  /** @type {(task: Task) => Promise<Outcome>} */
  run = async (task) => {
    await this.start();
    const outcome = /** @type {Outcome} */ (await this.#call(task, crashed));
    this.#held = { id: task.id, stamps: outcome.stamps };
    return outcome;
  };

  /**
   * Gives up the call that is under way, if there is one.
   * @param {Error} reason
   */
  end(reason) {
    if (!this.#fail) return;
    this.#worker?.terminate();
    this.#fail(reason);
    this.#worker = this.#started = this.#fail = this.#held = undefined;
  }

  /**
   * @param {unknown} message
   * @param {() => Error} failure
   */
  #call(message, failure) {
    const worker = /** @type {Worker} */ (this.#worker);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = () => this.end(failure());
      worker.onmessage = ({ data }) => {
        if ("error" in data) return (console.error(data.error), this.end(failure()));
        this.#fail = undefined;
        resolve(data.value);
      };
      worker.postMessage(message);
    });
  }
}
