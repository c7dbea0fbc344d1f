// An event as the web page keeps it.

/** A number for each of its files, by path. It differs after any change to the file. */
export type Stamps = Record<string, number>;

/** Files by their paths. Null is one that is gone. */
export type Changes = Map<string, Uint8Array | null>;

/** All but the contents of its files. Times are those of `Date.now`. */
export type Entry = {
  id: string;
  title: string;
  hasPlan: boolean;
  stamps: Stamps;
  changedAt: number;
  /** The time of the copy that it was made from, if any. */
  sourceAt?: number;
  /** The last copy that was downloaded or opened. */
  copy?: { at: number; stamps: Stamps };
};

export interface Store {
  /** With the files that differ from those that are known. */
  read(id: string, known: Stamps): Promise<{ entry: Entry; changes: Changes } | null>;
  /** Stores the changes with the entry that `revise` gives. If it gives none, nothing is stored. */
  write(id: string, revise: (old?: Entry) => Entry | undefined, changes: Changes): Promise<Entry | undefined>;
  remove(id: string): Promise<void>;
}

export type Request = {
  method: string;
  path: string;
  query: string;
  /** It is left empty if its `length` is sure to be refused. */
  body: ArrayBuffer;
  length: number;
  isForPages: boolean;
};

/** To a worker: the event's files as they are stored, and what to answer. */
export type Task = { id: string; stamps: Stamps; changes: Changes; request: Request };

/** From a worker: its answer, and the files as that has left them. */
export type Outcome = {
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
  stamps: Stamps;
  changes: Changes;
  /** If any have changed. */
  listed: import("../../web/assets/types.js").Listed | null;
};
