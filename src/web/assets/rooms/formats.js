// A room's scale and its round tables, as people type them.

/** @import {Format} from "../parts/controls.js" */

/**
 * The scale, as the distance from seat to seat and in a grid from row to row: a tape measure gives those.
 * @param {import("../types.js").Layout} layout
 * @returns {Format}
 */
export function measured({ gaps, metres, picture }) {
  const wanted = picture ? 1 : 2;
  return {
    show: () =>
      (metres ?? [])
        .slice(0, wanted)
        .map((length) => `${Number(length.toFixed(3))} m`)
        .join(", "),
    read(text) {
      const LENGTH = /(\d+(?:[.,]\d+)?)\s*(cm|mm|m|ft|in)\b/gi;
      const lengths = [...text.matchAll(LENGTH)];
      if (lengths.length !== wanted || /[^\s,;x×]/.test(text.replace(LENGTH, ""))) {
        throw new Error(
          picture
            ? "Type the distance from seat to seat with its unit, such as 0.55 m."
            : "Type the distance from seat to seat and then from row to row, each with its unit, such as 0.55 m, 0.9 m.",
        );
      }
      const unitOf = (/** @type {RegExpMatchArray} */ [, number, unit], /** @type {number} */ axis) =>
        `${Number((Number(number.replace(",", ".")) / gaps[axis]).toPrecision(7))} ${unit.toLowerCase()}`;
      return picture ? unitOf(lengths[0], 0) : lengths.map(unitOf).reverse();
    },
  };
}

/** @type {Format} */
export const TABLES = {
  show: (tables) =>
    [tables]
      .flat()
      .map(({ count, seats }) => `${count} of ${seats}`)
      .join(", "),
  read: (text) =>
    text.split(/[,;]/).map((kind) => {
      const [, count, seats] = /^\s*(\d{1,6})\D*?(?:of|x|×)\s*(\d{1,6})\D*$/i.exec(kind) ?? [];
      if (!count) throw new Error("Type how many tables have how many seats, such as 12 of 8, 2 of 10.");
      return { count: Number(count), seats: Number(seats) };
    }),
};

/** @type {import("../parts/controls.js").Format} */
export const BENCHES = {
  show: ({ rows, across, seats }) => `${rows}, ${across}, ${seats}`,
  read(text) {
    const [rows, across, seats, ...more] = (text.match(/\d+/g) ?? []).map(Number);
    if (!seats || more.length) throw new Error("Type three numbers, such as 4, 6, 3.");
    return { rows, across, seats };
  },
};
