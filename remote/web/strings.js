// Every word that the page shows. An element with data-text or data-label takes its string from here.

import { all, isApple } from "./dom.js";

const SAFARI_WARNING = {
  warningHeading: "This Connection Is Not Private",
  warningFirstTap: "Show Details",
  warningSecondTap: "visit this website",
};
const CHROME_WARNING = {
  warningHeading: "Your connection is not private",
  warningFirstTap: "Advanced",
  warningSecondTap: `Proceed to ${location.hostname} (unsafe)`,
};

export const STRINGS = {
  name: "Korokoro",
  tagline: "Roll it all up!",

  joining: "Joining the game…",
  lost: "Reconnecting…",
  lostAdvice: "Stay on the same Wi-Fi as the game.",
  closed: "The game has closed",
  closedAdvice: "This page joins again when it is back.",

  codeHeading: "Type the code",
  codeAdvice: "It is on the game’s screen.",
  codeLabel: "Join code",
  join: "Join",
  wrongCode: "That code is not right. Check the game’s screen.",
  tooManyGuesses: "Too many tries. Wait a few seconds.",
  full: "The game is full. Try again in a moment.",
  version: "The game has been updated. Reload this page.",

  tilt: "Tilt",
  tiltAdvice: "Lean your phone to roll",
  tiltBadge: "The way to play",
  stick: "Touch stick",
  stickAdvice: "Works right away",

  warningTitle: "One warning first",
  warningAdvice:
    "Tilt needs a secure page. This game makes its own certificate, so your browser will warn you once.",
  ...(isApple ? SAFARI_WARNING : CHROME_WARNING),
  warningGo: "Got it, go on",
  useStick: "Use the touch stick",

  readyHeading: "Hold your phone comfortably",
  readyAdvice: "Lean it to roll. Drag the picture to look around.",
  start: "Start",
  tiltRefused: "Motion access was refused, so here is the touch stick.",
  tiltMissing: "No motion sensor answered, so here is the touch stick.",

  picture: "The game",
  dash: "Dash",
  turn: "Turn",
  recentre: "Recentre",
  view: "View",
  pause: "Pause",
  holdStill: "Hold still",
  getReady: "Get ready",
  paused: "Paused",
  resume: "Keep rolling",
  changeControls: "Change controls",
  won: "You did it!",
  timeUp: "Time’s up!",
  playAgain: "Play again",
  watching: "Someone else is playing",
};

/** @param {number} diameterM */
export function sizeText(diameterM) {
  return diameterM < 0.9995
    ? { number: (diameterM * 100).toFixed(1), unit: "cm" }
    : { number: diameterM.toFixed(diameterM < 10 ? 2 : 1), unit: "m" };
}

/** @param {number} count */
export function pickedText(count) {
  return count === 1 ? "1 thing rolled up" : `${count} things rolled up`;
}

export function fillStrings() {
  const table = /** @type {Record<string, string>} */ (STRINGS);
  for (const element of all("[data-text]")) element.textContent = table[element.dataset.text ?? ""];
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", table[element.dataset.label ?? ""]);
  }
}
