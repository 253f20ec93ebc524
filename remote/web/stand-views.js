// A stand's screens: fetches them, and writes a ticket into them. Names go in only as text.

import { byId, setSummary, setText } from "./dom.js";
import * as english from "./stand-english.js";
import { fillStrings, LANGUAGE, pickedText, sizeText, STRINGS, typeset } from "./strings.js";
import { fill } from "./text.js";

const TUNING = { photoTries: 6, photoRetryMs: 700, mostHaul: 6 };

/** @typedef {import("./wire.js").Ticket} Ticket */

export const WORDS = { ...STRINGS, ...typeset(english.WORDS) };

let shownResult = "";

const ordinalRules = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
/** @param {number} number */
const endingOf = (number) => (LANGUAGE === "en" ? english.ORDINALS[ordinalRules.select(number)] : WORDS.ordinalEnding.replace("\u200b", ""));
/** @param {number} number */
const ordinal = (number) => number + endingOf(number);

/** @param {Ticket["result"]} result */
export const photoUrl = ({ score }) => (score ? `/photo/${score}.png` : null);

export async function loadViews() {
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "stand.css" });
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.head.append(styles);
  const [response] = await Promise.all([fetch("stand.html"), styled]);
  if (!response.ok) throw new Error(`the game answered ${response.status}`);
  document.body.insertAdjacentHTML("beforeend", await response.text());
  byId("settings").append(byId("paused-postcard"), byId("end-turn"));
  byId("paused-heading").after(byId("party-heading"));
  byId("captions").prepend(byId("idle"));
  document.body.prepend(byId("awake")); // it counts only while it is laid out, and now on any screen
  fillStrings({ ...WORDS });
  document.querySelector('[data-action="startTilt"] span')?.replaceChildren(WORDS.tiltReady);
  document.body.dataset.stand = "visitor";
}

/** The one picture serves both the round and the queue. @param {boolean} inQueue */
export function placePicture(inQueue) {
  byId(inQueue ? "peephole" : "stage").prepend(byId("picture"));
}

/** Rounded up, as a wait that is shorter than was said upsets nobody. @param {number} seconds */
function waitText(seconds) {
  const minutes = Math.ceil(seconds / 60);
  if (minutes <= 1) return WORDS.waitShort;
  if (minutes < 90) return fill(WORDS.waitMinutes, { minutes });
  return fill(WORDS.waitHours, { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** It may be written a moment after the result is sent. @param {string} result @param {string} url */
function loadPhoto(result, url, triesLeft = TUNING.photoTries) {
  const photo = new Image();
  photo.onload = () => result === shownResult && showPhoto(photo);
  photo.onerror = () => triesLeft && setTimeout(loadPhoto, TUNING.photoRetryMs, result, url, triesLeft - 1);
  photo.src = url;
}

/** @param {HTMLImageElement} photo */
function showPhoto(photo) {
  byId("outcome-photo").replaceWith(Object.assign(photo, { id: "outcome-photo", alt: "" }));
}

/** @param {Ticket} ticket */
function showResult({ result, name }) {
  const wins = result.winner && fill(WORDS.wins, { name: result.winner });
  const isMine = result.winner === name;
  const { number, unit } = sizeText(result.diameterM);
  setText("outcome-heading", isMine ? wins : WORDS[result.won ? "won" : "rolled"]);
  setSummary("outcome-summary", `${isMine ? "" : wins} ${result.summary}`.trim());
  setText("outcome-size", `${number}\u00a0${unit}`);
  setText("outcome-likeness", result.likeness);
  setText("outcome-picked", pickedText(result.picked));
  setText("outcome-place", fill(WORDS.rank, { rank: ordinal(result.rank), count: result.rankOf }));
  byId("outcome-rank").hidden = !result.rank;

  const which = `${result.score} ${result.diameterM} ${result.haul}`;
  if (which === shownResult) return;
  shownResult = which;
  const things = result.haul.split("\n").filter(Boolean).slice(0, TUNING.mostHaul);
  byId("outcome-haul").replaceChildren(
    ...things.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  showPhoto(Object.assign(new Image(), { src: "ball.svg" }));
  const url = photoUrl(result);
  if (url) loadPhoto(which, url);
}

/** @param {Ticket} ticket @param {number} ageS @param {string} notice The page's own remark. */
export function showTicket(ticket, ageS, notice) {
  const { stage, place, seconds } = ticket;
  const role = ticket.house ? "house" : "visitor";
  const page = document.body.dataset;
  if (page.stand !== role || page.stage !== stage) Object.assign(page, { stand: role, stage });
  setText("name", ticket.name);
  setText("called-name", ticket.name);
  const badges = { waiting: fill(WORDS.placeBadge, { place: ordinal(place) }), called: WORDS.yourTurn };
  setText("place-badge", stage === "waiting" || stage === "called" ? badges[stage] : "");
  const remark = ticket.remark ? WORDS[ticket.remark] : notice;
  for (const id of ["lobby-remark", "queue-remark"]) setText(id, remark);
  if (stage === "waiting") {
    setText("place-number", String(place));
    setText("place-ending", endingOf(place));
    setText("place-words", place === 1 ? WORDS.youAreNext : WORDS.inLine);
    setText("wait", waitText(seconds));
    const { drawing } = ticket;
    const isPending = drawing === "held" || drawing === "queued" || drawing === "dropped";
    const hasNews = isPending || drawing === "rolledUp" || drawing === "removed";
    setText("drawing-news", hasNews ? WORDS[`${drawing}Drawing`] : "");
    byId("draw").hidden = isPending || drawing === "closed";
    byId("cheer").hidden = !ticket.takesCheers;
  }
  const left = seconds ? String(Math.max(1, Math.ceil(seconds - ageS))) : "";
  if (stage === "called") setText("answer-seconds", left);
  setText("idle", stage === "playing" && left ? fill(WORDS.idle, { seconds: left }) : "");
  if (stage === "finished") showResult(ticket);
}
