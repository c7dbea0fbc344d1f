// What the pages note for one tab, such as the last scans. Browsers write `sessionStorage` to the disk, so it
// gets them only for an event that is kept.

/** A reload ends the worker, which alone knows what Undo takes back. The desk's list is only for a bad network. */
const isLasting = (/** @type {string} */ name) => !/^(undo |desk:)/.test(name);

export class TabItems {
  /** @type {Map<string, string>} */
  #items;
  #isKept;

  /** @param {boolean} isKept */
  constructor(isKept) {
    this.#isKept = isKept;
    if (!isKept) sessionStorage.clear();
    this.#items = new Map(Object.entries(sessionStorage));
  }

  get length() {
    return this.#items.size;
  }

  /** @param {number} index */
  key = (index) => [...this.#items.keys()][index] ?? null;

  /** @param {string} name */
  getItem = (name) => this.#items.get(name) ?? null;

  /** @type {(name: string, text: string) => void} */
  setItem = (name, text) => {
    this.#items.set(name, text);
    if (this.#isKept && isLasting(name)) sessionStorage.setItem(name, text);
  };

  /** @param {string} name */
  removeItem(name) {
    this.#items.delete(name);
    sessionStorage.removeItem(name);
  }

  keep() {
    this.#isKept = true;
    this.#items.forEach((text, name) => this.setItem(name, text));
  }

  /** Takes them off the disk, and leaves them in the tab. */
  stopKeeping() {
    this.#isKept = false;
    sessionStorage.clear();
  }
}
