// Draws the game's status over the picture, where it stays sharp, and lets events be felt.

import { byId, setSummary, setText } from "./dom.js";
import { pickedText, sizeText, STRINGS } from "./strings.js";

const HURRY_S = 30;
const NOTICE_MS = 6000;
/** Buzz and pause, in ms at full strength. */
const BUZZES = { pickup: [35], bump: [90], milestone: [60, 60, 60], won: [90, 70, 90, 70, 250] };

let noticeTimer = 0;
let buzzEndsMs = 0;

/** @param {import("./wire.js").Status} status */
function clockText({ seconds, countsDown }) {
  const whole = countsDown ? Math.ceil(seconds) : Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {import("./wire.js").Status} status */
export function showStatus(status) {
  const { phase } = status;
  // The style sheet shows the card that belongs to the phase.
  const shownPhase = status.steering || phase === "title" ? phase : "watching";
  if (document.body.dataset.phase !== shownPhase) document.body.dataset.phase = shownPhase;

  const size = sizeText(status.diameterM);
  setText("size-number", status.diameterM ? size.number : "?");
  setText("size-unit", status.diameterM ? size.unit : "");
  byId("progress").setAttribute("stroke-dasharray", `${status.progress.toFixed(3)} 2`);
  setText("clock-text", clockText(status));
  byId("clock").classList.toggle("hurry", status.countsDown && status.seconds <= HURRY_S);
  document.body.dataset.clock = status.hidesClock ? "off" : "on";
  setText("player", status.player ? STRINGS.player.replace("{number}", String(status.player)) : "");
  document.body.classList.toggle("in-party", status.player > 0);
  document.body.classList.toggle("still", status.reducesMotion);
  const goal = status.goal.replace(/(\d) /, "$1\u00a0").replace(/ +·/, "\u00a0·");
  for (const id of ["goal", "count-goal", "paused-goal"]) setText(id, goal);
  setText("gathering", phase === "title" ? status.message : "");
  setText("message", phase === "title" ? "" : status.message);

  if (phase === "countdown") setText("count", String(Math.max(1, Math.ceil(status.seconds))));
  if (phase === "won" || phase === "timeUp") {
    setText("result-heading", status.headline || STRINGS[phase]);
    setSummary("result-summary", status.summary);
    setText("result-size", `${size.number} ${size.unit}`);
    setText("result-picked", pickedText(status.picked));
  }
}

/** A few words that go away by themselves. @param {string} text */
export function showNotice(text) {
  setText("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText("notice", ""), NOTICE_MS);
}

/** An iPhone's browser cannot vibrate. @param {import("./wire.js").GameEvent} event */
export function feelEvent({ kind, strength }) {
  if (!kind || document.body.dataset.screen !== "play") return;
  const pattern = BUZZES[kind].map((ms) => Math.round(ms * (0.4 + 0.6 * strength)));
  const endsMs = pattern.reduce((sum, ms) => sum + ms, performance.now());
  // A new pattern replaces the old, so a pickup would cut a milestone short.
  if (endsMs < buzzEndsMs) return;
  buzzEndsMs = endsMs;
  navigator.vibrate?.(pattern);
}
