// How well a search fits a name. `text/names.rs` does the same, and `tests/names.json` holds both to it.

/** The worst first. */
export const FIT = { none: 0, part: 1, start: 2, word: 3, exact: 4 };

/** Letters that have no accent to take off, as people type them on other keyboards. */
const PLAIN = new Map(
  Object.entries({ ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ", æ: "ae", œ: "oe", ß: "ss", þ: "th" }),
);

/**
 * In sorted order, without accents, letter case or apostrophes. A Chinese, Japanese or Korean sign is a word.
 * @param {string} text
 */
export function words(text) {
  return text
    .replaceAll("´", "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0655]|['’‘`ʼʻ]/g, "")
    .normalize("NFC")
    .replace(/[^ -~]/g, (letter) => PLAIN.get(letter) ?? letter)
    .replace(/[\u3041-\u30fa\u3400-\u9fff\uac00-\ud7a3]/g, " $& ")
    .split(/[^\p{L}\p{N}\p{M}]+/u)
    .filter(Boolean)
    .sort();
}

/**
 * @param {string[]} search
 * @param {string[]} name
 */
export function fit(search, name) {
  /** @param {(own: string, word: string) => boolean} fits */
  const all = (fits) => search.every((word) => name.some((own) => fits(own, word)));
  if (!search.length || !all((own, word) => own.includes(word))) return FIT.none;
  if (String(search) === String(name)) return FIT.exact;
  if (all((own, word) => own === word)) return FIT.word;
  return all((own, word) => own.startsWith(word)) ? FIT.start : FIT.part;
}

const SPELT_OUT = new Map(Object.entries({ ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" }));

/**
 * A text's words, and again with Müller as Mueller. Only that way round, since Michael is not Michal.
 * @param {string} text
 */
function spellings(text) {
  const plain = text.normalize("NFC").toLowerCase();
  const speltOut = plain.replace(/[äöüøå]/g, (letter) => SPELT_OUT.get(letter) ?? letter);
  return speltOut === plain ? [words(text)] : [words(text), words(speltOut)];
}

/**
 * Makes a search that gives whatever fits, the best first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string[]} textsOf Each is a way to call the item.
 */
export function searchIn(items, textsOf) {
  /** @type {string[][][] | undefined} */
  let index;
  return (/** @type {string} */ text) => {
    const searches = spellings(text);
    if (!searches[0].length) return [];
    index ??= items.map((item) => textsOf(item).flatMap(spellings));
    const fitOf = (/** @type {string[]} */ name) => Math.max(...searches.map((search) => fit(search, name)));
    return index
      .map((names, place) => ({ item: items[place], fit: Math.max(...names.map(fitOf)) }))
      .filter((found) => found.fit > FIT.none)
      .sort((a, b) => b.fit - a.fit);
  };
}

/** @param {{id: string, name: string}} person */
export const nameOf = ({ name, id }) => name || id;

/** @param {{id: string, name: string}} person */
export const nameAndId = ({ id, name }) => [name, id, `${name} ${id}`];

/** @type {(person: {name?: string | null, id?: string | null}) => string} */
export const called = ({ name, id }) => (name && id && name !== id ? `${name} (${id})` : name || id || "");

/**
 * What is left of an id that has been through a spreadsheet or a typist.
 * @param {string} id
 */
export const looseForm = (id) => id.replace(/^0+(?=.)/, "").toLowerCase();
