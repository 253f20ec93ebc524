// Leads the player from the QR code to the playing screen, and wires the parts together.

import { Controls, placeKnob } from "./controls.js";
import { all, byId, setText } from "./dom.js";
import { feelEvent, showNotice, showStatus } from "./hud.js";
import { Link } from "./link.js";
import { pictureSize, restartFrames, showFrame } from "./picture.js";
import { fillStrings, STRINGS } from "./strings.js";
import { Tilt } from "./tilt.js";

// The style sheet shows what these name.
const page = document.body.dataset;
const codeField = /** @type {HTMLInputElement} */ (byId("code"));
const cameForTilt = location.protocol === "https:" && location.hash.includes("token=");

const tilt = new Tilt();
const link = new Link({
  receive,
  refuse,
  pictureSize,
  changeState,
  useTransport: (transport) => (page.transport = transport),
});
const controls = new Controls(link);

/** @param {"joining" | "code" | "choose" | "warning" | "ready" | "play"} name */
function showScreen(name) {
  page.screen = name;
  if (name === "play") return;
  controls.stop();
  tilt.stop();
}

/** @param {import("./wire.js").Message} message @returns {Promise<void>} */
async function receive(message) {
  switch (message.type) {
    case "welcome":
      return restartFrames();
    case "input":
      return controls.carryOnFrom(message.input);
    case "frame":
      return showFrame(message);
    case "event":
      return feelEvent(message);
    case "status":
      if (page.mode === "tilt") placeKnob(message.status.move);
      return showStatus(message.status);
  }
}

/** @param {import("./link.js").LinkState} state */
function changeState(state) {
  page.link = state;
  if (state === "lost" || state === "closed") {
    setText("trouble-heading", STRINGS[state]);
    setText("trouble-advice", STRINGS[`${state}Advice`]);
  } else if (state === "joined" && (page.screen === "joining" || page.screen === "code")) {
    codeField.blur();
    showScreen(cameForTilt ? "ready" : "choose");
  }
}

/** @param {import("./wire.js").Refusal} refusal */
function refuse({ reason, text }) {
  setText("code-problem", reason && reason !== "noSeat" ? STRINGS[reason] : text);
  codeField.value = link.code;
  showScreen("code");
}

/** Needs HTTPS, and lapses whenever the page is hidden. */
function keepAwake() {
  if (page.screen !== "play" || document.hidden) return;
  navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery
}

/** @param {"tilt" | "stick"} mode */
function play(mode) {
  page.mode = mode;
  setText("count-advice", mode === "tilt" ? STRINGS.holdStill : STRINGS.getReady);
  if (mode === "stick") tilt.stop();
  showScreen("play");
  controls.start(mode === "tilt" ? tilt : null);
  keepAwake();
}

async function playByTilt() {
  const outcome = await tilt.start();
  if (page.screen === "play") return; // the stick was chosen meanwhile
  play(outcome === "working" ? "tilt" : "stick");
  if (outcome !== "working") showNotice(STRINGS[outcome]);
}

/** What each data-action does. @type {Record<string, () => void>} */
const ACTIONS = {
  chooseTilt: () => showScreen(isSecureContext ? "ready" : "warning"),
  goSecure: () => location.assign(link.secureAddress),
  startTilt: playByTilt,
  startStick: () => play("stick"),
  changeControls: () => showScreen("choose"),
};

fillStrings();
for (const button of all("[data-action]")) {
  button.addEventListener("click", ACTIONS[button.dataset.action ?? ""]);
}
byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setText("code-problem", "");
  link.join(codeField.value);
});
document.addEventListener("visibilitychange", keepAwake);
// A held thumb must not open a menu, and Safari pinches whatever the viewport says.
byId("play").addEventListener("contextmenu", (event) => event.preventDefault());
byId("play").addEventListener("gesturestart", (event) => event.preventDefault());

showScreen(link.code ? "joining" : "code");
if (link.code) link.join();
