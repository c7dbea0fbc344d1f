// Events in IndexedDB. Later versions must open what this has stored.

import { storeFailed } from "./refusals.js";
import { changedPaths } from "./stamps.js";

/** @import {Entry, Store} from "./stored.js" */

/** Each `Entry` by its id, and each file's bytes by that id and its path. */
const [EVENTS, FILES] = ["events", "files"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It is opened for each transaction, since a browser that clears its store closes it. */
function connect() {
  const opening = indexedDB.open("hallplan", 1);
  opening.onupgradeneeded = () => [EVENTS, FILES].forEach((name) => opening.result.createObjectStore(name));
  return result(opening);
}

/**
 * Its result comes once all of it is on the disk. After a failure, none of it is.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(events: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  let database;
  try {
    database = await connect();
    const transaction = database.transaction([EVENTS, FILES], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore(EVENTS), transaction.objectStore(FILES)).catch((error) => {
      // Left alone, it would commit the part that was done.
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    });
    return (await Promise.all([working, ended]))[0];
  } catch (cause) {
    throw storeFailed(cause);
  } finally {
    database?.close();
  }
}

/** @type {Store & {list: () => Promise<Entry[]>}} */
export const browserStore = {
  list: () => transact("readonly", (events) => result(events.getAll())),

  read: (id, known) =>
    transact("readonly", async (events, files) => {
      /** @type {Entry | undefined} */
      const entry = await result(events.get(id));
      if (!entry) return null;
      /** @type {(path: string) => Promise<[string, Uint8Array | null]>} */
      const read = async (path) => [path, (await result(files.get([id, path]))) ?? null];
      return { entry, changes: new Map(await Promise.all(changedPaths(known, entry.stamps).map(read))) };
    }),

  write: (id, revise, changes) =>
    transact("readwrite", async (events, files) => {
      const entry = revise(await result(events.get(id)));
      if (!entry) return undefined;
      changes.forEach((bytes, path) => (bytes ? files.put(bytes, [id, path]) : files.delete([id, path])));
      events.put(entry, id);
      return entry;
    }),

  remove: (id) =>
    transact("readwrite", async (events, files) => {
      events.delete(id);
      // A list sorts after every text.
      files.delete(IDBKeyRange.bound([id], [id, []]));
    }),
};
