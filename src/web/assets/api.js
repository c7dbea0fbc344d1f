// Talks to the server.

import { notify } from "./dom.js";

/**
 * Gets the route, or sends the body to it. A refusal is thrown with the server's sentence.
 * @param {string} route
 * @param {unknown} [body]
 * @param {string} method
 * @returns {Promise<any>}
 */
export async function api(route, body, method = "POST") {
  const headers = { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" };
  const options =
    body === undefined ? {} : { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, options).catch(() => {
    throw new Error("hallplan cannot be reached, so nothing was saved. Is it still running?");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

/**
 * @typedef {object} Settings
 * @property {any} keys The keys of event.toml.
 * @property {string} version
 * @property {(path: (string | number)[], value: unknown) => Promise<void>} save Null removes a key.
 */

/**
 * @param {() => Promise<void>} reload Called after each change, saved or not.
 * @returns {Promise<Settings>}
 */
export async function openSettings(reload) {
  let { version, settings } = await api("settings");
  let queue = Promise.resolve();
  /** @type {Settings["save"]} */
  const save = (path, value) => {
    const send = async () => {
      try {
        ({ version } = await api("settings", { version, changes: [{ path: path.map(String), value }] }, "PATCH"));
        notify("Saved.");
      } finally {
        await reload();
      }
    };
    // One at a time, since each change needs the version that the last one gave.
    return (queue = queue.then(send, send));
  };
  return { keys: settings, version, save };
}
