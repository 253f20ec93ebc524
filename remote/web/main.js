// Leads the player from the QR code to the playing screen, and wires the parts together.

import { keepAwake } from "./awake.js";
import { showCoaching } from "./coach.js";
import { Controls, placeKnob } from "./controls.js";
import { APP_BROWSER, byId, setText } from "./dom.js";
import { feelEvent, showNotice, showStatus } from "./hud.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { pictureSize, restartFrames, showFrame } from "./picture.js";
import { fillStrings, STRINGS } from "./strings.js";
import { Tilt } from "./tilt.js";

const TICKET_WAIT_MS = 3000;

// The style sheet shows what these name.
const page = document.body.dataset;
const codeField = /** @type {HTMLInputElement} */ (byId("code"));
const cameForTilt = location.protocol === "https:" && location.hash.includes("token=");
let modeBeforeReload = cameForTilt ? "" : recall("homeMode");
/** It takes over the screens once a ticket has come. @type {import("./stand.js").Stand | undefined} */
let stand;
/** @type {import("./wire.js").Ticket | null} */
let earlyTicket = null;
/** @type {Promise<void> | undefined} */
let standLoading;

let isNoted = false; // that this seat is a stand's

const tilt = new Tilt();
/** @type {Link} */
const link = new Link({
  receive,
  refuse,
  pictureSize,
  changeState,
  isQuiet: () => Boolean(stand) && page.screen !== "play",
  lastWords: () => controls.handsOff(),
  useTransport: (transport) => (page.transport = transport),
});
const controls = new Controls(link);

/** @param {"joining" | "code" | "choose" | "warning" | "ready" | "play"} name */
function showScreen(name) {
  page.screen = name;
  keepAwake(name === "play");
  if (name === "play") return;
  if (name !== "joining") remember("homeMode", "");
  controls.stop();
  tilt.stop();
}

/** @param {import("./wire.js").Message} message @returns {Promise<void>} */
async function receive(message) {
  switch (message.type) {
    case "welcome":
      if (!link.keptSeat) delete page.phase; // it was another game's
      earlyTicket = null;
      isNoted = false;
      stand?.hearWelcome();
      return restartFrames();
    case "ticket":
      if (!isNoted) link.noteStand();
      isNoted = true;
      if (stand) return stand.hear(message.ticket);
      earlyTicket = message.ticket;
      standLoading ??= loadStand();
      return;
    case "input":
      return controls.carryOnFrom(message.input);
    case "frame":
      return showFrame(message);
    case "event":
      return feelEvent(message);
    case "status":
      if (page.mode === "tilt") placeKnob(message.status.move);
      showCoaching(message.status);
      followMenu(message.status);
      return showStatus(message.status);
  }
}

/** @param {import("./wire.js").Status} status */
async function followMenu({ menu, cards, steering, speech }) {
  if (!menu.offered && !page.home) return;
  const home = await import("./home.js").catch(() => null);
  home?.showMenu(steering ? menu : { ...menu, rows: [] }, cards, speech, controls);
}

/** Ordinary play never fetches this. Without it a phone still plays at a stand, but sees no queue. */
async function loadStand() {
  try {
    const { openStand } = await import("./stand.js");
    stand = await openStand({ link, tilt, controls, cameForTilt });
  } catch {
    // A browser does not ask twice for a module that failed, but a reload does.
    if (performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload") return;
    while (!link.joined) await new Promise((resolve) => setTimeout(resolve, TICKET_WAIT_MS));
    location.reload();
  }
  if (earlyTicket) stand?.hear(earlyTicket);
}

function greet() {
  if (stand || (page.screen !== "joining" && page.screen !== "code")) return;
  const mode = link.keptSeat ? modeBeforeReload : "";
  modeBeforeReload = "";
  if (mode === "stick") play("stick");
  else if (mode === "tilt") resumeTilt();
  else showScreen(cameForTilt ? "ready" : "choose");
}

/** @param {import("./link.js").LinkState} state */
function changeState(state) {
  page.link = state;
  if (state === "joined") {
    codeField.blur();
    if (link.isBackAtStand) setTimeout(greet, TICKET_WAIT_MS);
    else greet();
  } else if (state !== "joining" && state !== "elsewhere") {
    setText("trouble-heading", STRINGS[state]);
    setText("trouble-advice", STRINGS[`${state}Advice`]);
  }
}

/** @param {import("./wire.js").Refusal} refusal @param {boolean} codeHasChanged */
function refuse({ reason, text }, codeHasChanged) {
  const problem = reason && reason !== "noSeat" ? STRINGS[reason] : text;
  setText("code-problem", codeHasChanged ? STRINGS.newCode : problem);
  codeField.value = codeHasChanged ? "" : link.code;
  if (stand) stand.askForCode();
  else showScreen("code");
}

/** @param {"tilt" | "stick"} mode */
function play(mode, resuming = false) {
  page.mode = mode;
  setText("count-advice", mode === "tilt" ? STRINGS.holdStill : STRINGS.getReady);
  if (mode === "stick") tilt.stop();
  showScreen("play");
  controls.start(mode === "tilt" ? tilt : null, resuming);
  remember("homeMode", mode);
}

async function playByTilt() {
  const outcome = await tilt.start();
  if (stand || page.screen === "play") return; // the stick was chosen meanwhile
  play(outcome === "working" ? "tilt" : "stick");
  if (outcome !== "working") showNotice(STRINGS[outcome]);
}

/** With no tap to ask in, an iPhone may refuse; Start then asks again. */
async function resumeTilt() {
  const outcome = await tilt.start();
  if (stand) return;
  if (outcome === "working") play("tilt", true);
  else showScreen("ready");
}

/** What each data-action does. @type {Record<string, () => void>} */
const ACTIONS = {
  chooseTilt: () => showScreen(isSecureContext ? "ready" : "warning"),
  goSecure: () => location.assign(link.secureAddress),
  startTilt: playByTilt,
  startStick: () => play("stick"),
  changeControls: () => showScreen("choose"),
  playHere: () => link.join(),
};

fillStrings();
if (APP_BROWSER) page.app = APP_BROWSER;
document.addEventListener("click", ({ target }) => {
  const action = /** @type {Element} */ (target).closest("[data-action]")?.getAttribute("data-action");
  if (action) (stand?.actions ?? ACTIONS)[action]();
});
byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setText("code-problem", "");
  link.join(codeField.value);
});
// A held thumb must not open a menu, and Safari pinches whatever the viewport says.
document.addEventListener("contextmenu", (event) => {
  if (!(/** @type {Element} */ (event.target).matches("input, .savable"))) event.preventDefault();
});
document.addEventListener("gesturestart", (event) => event.preventDefault());

showScreen(link.code ? "joining" : "code");
if (link.code) link.join();
