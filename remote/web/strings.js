// The page's words, in the browser's language. An element with data-text or data-label takes its
// string from here.

import catalogues from "./catalogue.js";
import { all, isApple } from "./dom.js";
import { WARNINGS, WORDS } from "./english.js";
import { translator } from "./text.js";

export { sizeText } from "./text.js";

const { language, say, sayCount } = translator(catalogues, [...navigator.languages, navigator.language]);
export const LANGUAGE = language;

/** Chrome and Edge draw their own warning even on an iPhone. */
function browserName() {
  if (/Firefox\//.test(navigator.userAgent)) return "firefox";
  return isApple && !/CriOS|EdgiOS/.test(navigator.userAgent) ? "safari" : "chrome";
}

const [warningHeading, warningFirstTap, warningSecondTap] = WARNINGS[browserName()];

/** @template {Record<string, string>} Words @param {Words} words */
export function typeset(words) {
  const entries = Object.entries(words).map(([key, text]) => [
    key,
    // A place where the line may break, and one where it may not.
    say(text, { host: location.hostname }).replace(/ \[\w+\]$/, "").replaceAll("|", "\u200b").replace("Wi-Fi", "Wi-\u2060Fi"),
  ]);
  return /** @type {Words} */ (Object.fromEntries(entries));
}

export const STRINGS = typeset({ ...WORDS, warningHeading, warningFirstTap, warningSecondTap });

/** @param {number} count */
export function pickedText(count) {
  return sayCount("{count} thing rolled up", "{count} things rolled up", count);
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
