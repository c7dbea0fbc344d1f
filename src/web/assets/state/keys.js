// The keys of event.toml as plain values.

/** @typedef {Record<string, any>} Keys */
/** @typedef {(string | number)[]} Path */
/** @typedef {{path: Path, value: unknown}} Change Null removes the key. */
/** @typedef {{version: string, keys: Keys}} Seen What the user was looking at. */

/**
 * @param {Keys} keys
 * @param {Path} path
 * @returns {any}
 */
export const valueAt = (keys, path) =>
  path.reduce((value, key) => (Object.prototype.hasOwnProperty.call(value ?? {}, key) ? value[key] : undefined), keys);

/**
 * A copy with the change made.
 * @param {any} keys
 * @param {Change} change
 * @returns {any}
 */
export function changed(keys, { path: [key, ...rest], value }) {
  const inner = rest.length ? changed(valueAt(keys, [key]), { path: rest, value }) : value;
  if (typeof key === "number") {
    const items = keys ?? [];
    return [...items.slice(0, key), ...(inner === null ? [] : [inner]), ...items.slice(key + 1)];
  }
  return Object.fromEntries(Object.entries({ ...keys, [key]: inner }).filter(([, each]) => each !== null));
}

/** @param {unknown} value */
const ordered = (value) =>
  value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value).sort() : value;

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) =>
  a === b ||
  JSON.stringify(a ?? null, (_, value) => ordered(value)) === JSON.stringify(b ?? null, (_, value) => ordered(value));

/**
 * A setting that may be one text or a list, as a list.
 * @param {unknown} value
 */
export const asList = (value) => [value ?? []].flat().map(String);

/**
 * Whether two names are one to hallplan, which overlooks letter case and stray spaces.
 * @type {(a: string, b: string) => boolean}
 */
export const isAlike = (a, b) => plain(a) === plain(b);

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/**
 * The keys of `order`, which may be written as a bare column.
 * @type {(keys: Keys) => Record<string, string | undefined>}
 */
export const orderOf = ({ rules: { order = {} } = {} }) => (typeof order === "object" ? order : { by: String(order) });

/**
 * The changes that take some columns out of every setting that names them.
 * @param {Keys} keys
 * @param {string[]} columns
 * @returns {Change[]}
 */
export function withoutColumns(keys, columns) {
  const isGone = (/** @type {string} */ name) => columns.some((column) => isAlike(column, name));
  /** @type {(table: string, names: string) => Path[]} */
  const under = (table, names) => names.split(" ").map((name) => [table, name]);
  const entries = (/** @type {Path} */ path) => Object.keys(valueAt(keys, path) ?? {}).map((name) => [...path, name]);
  const lists = [
    ...under("roster", "id name needs avoid notes room seat sitting course"),
    ...under("time", "duration end extra"),
    ...under("rules", "together same_room same_table same_building far"),
    ...under("print", "show count hide merge"),
    ...entries(["roster", "flags"]),
  ];
  const rooms = /** @type {Keys[]} */ (keys.rooms ?? []).map((_, room) => ["rooms", room, "only"]);
  const byColumn = [
    ...under("rules", "apart prefer_apart rivals mix"),
    ...under("roster", "where unless"),
    ...rooms,
  ].flatMap(entries);
  const shortened = lists.flatMap((path) => {
    const [names, isEmptyAValue] = [asList(valueAt(keys, path)), path[0] === "print"];
    const kept = names.filter((name) => !isGone(name));
    return kept.length < names.length ? [{ path, value: kept.length || isEmptyAValue ? kept : null }] : [];
  });
  const { by, group } = orderOf(keys);
  const ofOrder = by && isGone(by) ? [["rules", "order"]] : group && isGone(group) ? [["rules", "order", "group"]] : [];
  return [
    ...shortened,
    ...[...ofOrder, ...byColumn.filter((path) => isGone(String(path.slice(-1))))].map((path) => ({
      path,
      value: null,
    })),
  ];
}
