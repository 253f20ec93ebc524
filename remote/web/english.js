// Every word that the page shows, in English. common/i18n has the translations. A last word in
// [brackets] is not shown: it tells two meanings apart.

/** What each browser's certificate warning says: its heading, and the two things to tap. */
export const WARNINGS = {
  safari: ["This Connection Is Not Private", "Show Details", "visit this website"],
  chrome: ["Your connection is not private", "Advanced", "Proceed to {host} (unsafe)"],
  firefox: ["Be careful. Something doesn’t look right.", "Advanced [Firefox]", "Proceed to {host} (Risky)"],
};

export const WORDS = {
  name: "Korokoro",
  tagline: "Roll it all up!",

  joining: "Joining the game…",
  lost: "Reconnecting…",
  lostAdvice: "Stay on the same Wi-Fi as the game.",
  longLost: "The game does not answer",
  longLostAdvice: "Still trying. Check the Wi-Fi, or scan the game’s QR code again.",
  full: "The game is full",
  fullAdvice: "This page joins as soon as there is room.",
  closed: "The game has closed",
  closedAdvice: "This page joins again when it is back.",

  codeHeading: "Type the code",
  codeAdvice: "It is on the game’s screen.",
  codeLabel: "Join code",
  join: "Join",
  wrongCode: "That code is not right. Check the game’s screen.",
  newCode: "The game has a new code. Type it, or scan the QR code again.",
  tooManyGuesses: "Too many tries. Wait a few seconds.",
  version: "The game has been updated. Reload this page.",

  tilt: "Tilt",
  tiltAdvice: "Lean your phone to roll",
  tiltBadge: "The way to play",
  stick: "Touch stick",
  stickAdvice: "Works right away",

  warningTitle: "One warning first",
  warningAdvice:
    "Tilt needs a secure page. This game makes its own certificate, so your browser will warn you once.",
  lineAdvice: "LINE will open your phone’s own browser for this.",
  appAdvice: "This app’s browser cannot pass it. For tilt, scan the code with your camera app.",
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
  turnHintsOff: "Turn hints off",
  turnHintsOn: "Turn hints on",
  menu: "Levels and settings",
  player: "Player {number}",
  startOver: "Start over",
  sticksAt: "sticks at {size}",
  tiltLesson: "Tilt to roll",
  stickLesson: "Push to roll",
  lookLesson: "Drag to look",
  won: "You did it!",
  timeUp: "Time’s up!",
  playAgain: "Play again",
  watching: "Someone else is playing",
  elsewhere: "Open in another tab",
  playHere: "Play here",
};
