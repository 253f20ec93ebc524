// Translations and sizes, for the phone's page and a stand's pages alike.

/** @typedef {Record<string, number | string>} Values */

/** Puts values in place of their {names}. @param {string} text @param {Values} values */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (mark, name) => String(values[name] ?? mark));

/** The low 32 bits of FNV-1a. @param {string} english */
const idOf = (english) =>
  (new TextEncoder().encode(english).reduce((id, byte) => Math.imul(id ^ byte, 0x1b3), 0x84222325) >>> 0).toString(16);

/**
 * Speaks the first of `tags` that there is a catalogue for, or else English.
 * @param {typeof import("./catalogue.js").default} catalogues @param {readonly string[]} tags
 */
export function translator(catalogues, tags) {
  const known = Object.keys(catalogues);
  const language = tags.map((tag) => tag.toLowerCase().split("-")[0]).find((tag) => known.includes(tag)) ?? "en";
  const { plural, texts } = catalogues[language];
  return {
    language,
    /** @param {string} english @param {Values} values */
    say: (english, values = {}) => fill(texts[idOf(english)]?.[0] ?? english, values),
    /** @param {string} one @param {string} many @param {number} count Also the value of {count}. */
    sayCount: (one, many, count) => fill(texts[idOf(one)]?.[plural(count)] ?? (count === 1 ? one : many), { count }),
  };
}

/** Rounded down, by the rule of common/i18n/figures.c. @param {number} metres */
export function sizeText(metres) {
  const shownM = Math.fround(metres) * (1 + 1e-7);
  if (shownM >= 100) return { number: String(Math.floor(shownM)), unit: "m" };
  return shownM < 1
    ? { number: (Math.floor(shownM * 1000) / 10).toFixed(1), unit: "cm" }
    : { number: (Math.floor(shownM * 100) / 100).toFixed(2), unit: "m" };
}

/** @param {number} metres */
export const lengthText = (metres) => Object.values(sizeText(metres)).join(" ");
