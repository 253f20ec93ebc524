// The page's words, in the browser's language. An element with data-text or data-label takes its
// string from here.

import { all, isApple } from "./dom.js";
import * as en from "./english.js";
import * as ja from "./japanese.js";

const LANGUAGES = { en, ja };

/** The first of the player's languages that the page speaks. */
export const LANGUAGE = /** @type {keyof typeof LANGUAGES} */ (
  [...navigator.languages, navigator.language]
    .map((tag) => tag.toLowerCase().split("-")[0])
    .find((name) => Object.keys(LANGUAGES).includes(name)) ?? "en"
);

/** Chrome and Edge draw their own warning even on an iPhone. */
function browserName() {
  if (/Firefox\//.test(navigator.userAgent)) return "firefox";
  return isApple && !/CriOS|EdgiOS/.test(navigator.userAgent) ? "safari" : "chrome";
}

const { WORDS, WARNINGS } = LANGUAGES[LANGUAGE];
const [warningHeading, warningFirstTap, warningSecondTap] = WARNINGS[browserName()];

/** @template {Record<string, string>} Words @param {Words} words */
export function typeset(words) {
  const entries = Object.entries(words).map(([key, text]) => [
    key,
    // A place where the line may break, and one where it may not.
    text.replaceAll("|", "\u200b").replace("Wi-Fi", "Wi-\u2060Fi").replace("{host}", location.hostname),
  ]);
  return /** @type {Words} */ (Object.fromEntries(entries));
}

export const STRINGS = typeset({ ...WORDS, warningHeading, warningFirstTap, warningSecondTap });

/** @param {number} diameterM */
export function sizeText(diameterM) {
  return diameterM < 0.9995
    ? { number: (diameterM * 100).toFixed(1), unit: "cm" }
    : { number: diameterM.toFixed(diameterM < 10 ? 2 : 1), unit: "m" };
}

/** @param {number} count */
export function pickedText(count) {
  return count === 1 ? STRINGS.pickedOne : STRINGS.pickedMany.replace("{count}", String(count));
}

/** @param {Record<string, string>} table */
export function fillStrings(table = STRINGS) {
  document.documentElement.lang = LANGUAGE;
  document.title = STRINGS.name;
  for (const element of all("[data-text]")) element.textContent = table[element.dataset.text ?? ""];
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", table[element.dataset.label ?? ""]);
  }
}
