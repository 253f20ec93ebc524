// What the stand's pages say. ?lang=ja, or another tag, overrides the browser's language.

import { translator } from "/text.js";

import catalogues from "./catalogue.js";

const ENGLISH = {
  name: "Korokoro",
  scores: "Scores",
  level: "Level",
  follow: "Follow the game: {level}",
  today: "Today",
  allTime: "All time",
  ranking: "★ Winners by time, then the rest by size.",
  noScores: "No scores yet. Be the first!",
  more: "Show more",
  gallery: "Latest balls",
  newer: "Newer",
  older: "Older",
  lost: "Reconnecting… Stay on the same Wi-Fi as the game.",
  picked: "Things rolled up: {count}",
  postcardOf: "A postcard of the ball",
  savePostcard: "Save the postcard",
  saveReplay: "Download the replay",
  close: "Close",

  tagline: "Roll it all up! Your phone is the controller.",
  joinWifi: "Join the Wi-Fi",
  stayConnected: "If it says “no internet”, stay\u00a0connected.",
  network: "Network",
  password: "Password",
  scan: "Scan to play",
  noApp: "No app to install.",
  orOpen: "Or open",
  code: "Code",
  howSteer: "Tilt your phone, or use the touch stick",
  howGather: "Roll over small things: they stick",
  howGrow: "Grow, and roll up bigger things",
};

const asked = new URLSearchParams(location.search).get("lang") ?? "";
export const { language: LANGUAGE, say, sayCount } = translator(catalogues, [asked, ...navigator.languages]);

// The button changes between English and the browser's own language, or else Japanese.
const own = translator(catalogues, navigator.languages).language;
const OTHER = own === "en" ? "ja" : own;
const NEXT = LANGUAGE === "en" ? OTHER : "en";

export const WORDS = {
  .../** @type {typeof ENGLISH} */ (Object.fromEntries(Object.entries(ENGLISH).map(([key, text]) => [key, say(text)]))),
  otherLanguage: catalogues[NEXT].name,
};

/** @param {string} part */
function sayPart(part) {
  const level = part.replace(/ \(party\)$/, "");
  return level === part ? say(part) : say("{level} (party)", { level: say(level) });
}

/** A level's name, or a board's, whose parts are set apart by dots. @param {string} name */
export const levelName = (name) => name.split(" · ").map(sayPart).join(" · ");

/** Translates a page that is written out in English. */
export function translatePage() {
  document.documentElement.lang = LANGUAGE;
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    node.nodeValue = `${node.nodeValue}`.replace(/\S(.*\S)?/s, (text) => say(text.replace(/\s+/g, " ")));
  }
  for (const element of document.querySelectorAll("[aria-label]")) {
    element.setAttribute("aria-label", say(element.getAttribute("aria-label") ?? ""));
  }
}

/** This page's address with one value changed. @param {string} key @param {string} value */
export function addressWith(key, value) {
  const url = new URL(location.href);
  url.searchParams.set(key, value);
  return url.href;
}

/** Fills each element that has data-text, and makes #language switch. */
export function fillWords() {
  document.documentElement.lang = LANGUAGE;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = WORDS[/** @type {keyof typeof WORDS} */ (element.getAttribute("data-text"))];
  }
  document.getElementById("language")?.addEventListener("click", () => {
    location.replace(addressWith("lang", NEXT));
  });
}
