// Leads a visitor through a demo stand. The stand's ticket says where they are; the page adds only
// their controls and any detour that they are on, and the screen follows from those three.

import { keepAwake } from "./awake.js";
import { all, byId, holdTaps, setText } from "./dom.js";
import { showNotice } from "./hud.js";
import { recall, remember } from "./memory.js";
import { celebrate, ringOnce, setRinging } from "./stand-alarm.js";
import { sketchStroke, openSketch, wipeSketch } from "./stand-sketch.js";
import { keepResult, offerPostcard } from "./stand-keepsake.js";
import { loadViews, placePicture, showTicket, WORDS } from "./stand-views.js";
import { Wishes } from "./stand-wishes.js";

const TUNING = { tickMs: 250, confirmMs: 4000, lookedAwayMs: 20000, houseDetourMs: 30000, noTicketMs: 8000 };

/**
 * @typedef {import("./wire.js").Ticket} Ticket
 * @typedef {"" | "choose" | "warning" | "ready" | "naming" | "keepsake"} Detour
 * @typedef {{link: import("./link.js").Link, tilt: import("./tilt.js").Tilt,
 *   controls: import("./controls.js").Controls, cameForTilt: boolean}} Parts
 */

const SCREENS = {
  visiting: "lobby", waiting: "queue", called: "called", playing: "play", finished: "outcome",
};
const SCREENS_WITH_RENAME = ["choose", "lobby", "queue", "outcome"];
const { dataset: page, classList: classes } = document.body;

/** @param {Ticket | null} ticket */
const hasPlace = (ticket) => ["waiting", "called", "playing"].includes(ticket?.stage ?? "");

export class Stand {
  #parts;
  #wishes;
  /** @type {Ticket | null} */
  #ticket = null;
  /** False from a welcome or a refusal until the next ticket. */
  #isCurrent = false;
  #heardMs = 0;
  #touchedMs = performance.now();
  #ticketlessMs = 0;
  #leaveAskedMs = -Infinity;
  /** @type {"" | "tilt" | "stick"} */
  #mode = "";
  /** @type {Detour} */
  #detour = "";
  /** Unlike a detour, it holds no call up. */
  #isDrawing = false;
  #tiltIsStarting = false;
  #notice = "";
  #nameField = /** @type {HTMLInputElement} */ (byId("name-field"));

  /** What each data-action does. @type {Record<string, () => void>} */
  actions = {
    chooseTilt: () => this.#take(isSecureContext ? "ready" : "warning"),
    changeControls: () => this.#take("choose"),
    goSecure: () => this.#goSecure(),
    startTilt: () => this.#chooseTilt(),
    startStick: () => this.#choose("stick"),
    editName: () => this.#editName(),
    openPostcard: () => {
      offerPostcard();
      // So that the browser's Back closes the postcard, and not the page.
      if (!history.state?.isPostcard) history.pushState({ ...history.state, isPostcard: true }, "");
      this.#take("keepsake");
    },
    openSketch: () => this.#setDrawing(true),
    closeSketch: () => this.#setDrawing(false),
    sendDrawing: () => this.#sendDrawing(),
    cheer: () => this.#cheer(),
    goBack: () => this.#take(""),
    askForTurn: () => this.#askForTurn(),
    answer: () => page.screen === "called" && this.#askForTurn(),
    leave: () => this.#leave(),
    playHere: () => {
      this.#comeBack();
      this.#parts.link.join();
    },
  };

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#wishes = new Wishes(parts.link);
    openSketch(() => setText("sketch-problem", ""));
    setInterval(() => this.#tick(), TUNING.tickMs);
    // A swipe or a resting thumb makes no click. With controls still to choose, the finger must have
    // gone before their buttons come.
    byId("called").addEventListener("pointerdown", () => this.#mode && this.actions.answer());
    byId("called").addEventListener("touchend", (event) => {
      if (event.cancelable) event.preventDefault();
      this.actions.answer();
    });
    byId("name-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#rename();
    });
    for (const type of ["click", "input"]) {
      document.addEventListener(type, () => (this.#touchedMs = performance.now()));
    }
    addEventListener("popstate", () => this.#detour === "keepsake" && this.#take(""));
    // A party does not pause, so its players get the pause card over the round.
    all('[data-press="pause"]')[0].addEventListener("pointerdown", () => classes.add("options"));
    all("#paused .big")[0].addEventListener("click", () => classes.remove("options"));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#comeBack());
  }

  hearWelcome() {
    this.#wishes.renumber();
    this.#isCurrent = false;
    this.#ticketlessMs = 0;
  }

  askForCode() {
    this.#isCurrent = false;
    this.#show("code");
  }

  /** @param {Ticket} ticket */
  hear(ticket) {
    if (!this.#wishes.hear(ticket)) return;
    const [last, isNewSeat] = [this.#ticket, !this.#isCurrent && !this.#parts.link.keptSeat];
    [this.#ticket, this.#isCurrent, this.#heardMs] = [ticket, true, performance.now()];
    keepResult(ticket);
    if (!last) this.#arrive(ticket);
    // A scan takes a place at once, and so does a phone that had one in a game that has forgotten it.
    if (isNewSeat && !ticket.house && (!last || hasPlace(last))) this.#wishes.make("join");
    if (isNewSeat && hasPlace(last)) this.#notice = WORDS.lostPlace;
    if (ticket.drawing === "rolledUp" && last && last.drawing !== "rolledUp") celebrate();
    this.#isDrawing &&= ticket.drawing !== "closed";
    if (last && last.stage !== ticket.stage) this.#changeStage(last, ticket);
    this.#update();
  }

  /** Takes over from the ordinary page, which may have been tapped already. @param {Ticket} ticket */
  #arrive(ticket) {
    const { link, cameForTilt } = this.#parts;
    const mode = link.keptSeat || ticket.house ? recall("mode") : "";
    remember("homeMode", "");
    if (page.screen === "play") {
      this.#choose(page.mode === "tilt" ? "tilt" : "stick");
    } else if (cameForTilt || page.screen === "ready" || page.screen === "warning") {
      this.#detour = isSecureContext ? "ready" : "warning";
    } else if (ticket.settingUp && !(ticket.house && mode)) {
      this.#detour = "choose";
    } else if (mode === "tilt") {
      this.#resumeTilt();
    } else {
      this.#setMode(mode === "stick" ? mode : "");
    }
  }

  /** @param {Ticket} last @param {Ticket} ticket */
  #changeStage(last, { stage, house }) {
    this.#leaveAskedMs = -Infinity;
    // The house phone's name is the next person's by now.
    const isStale = this.#detour === "keepsake" || (house && this.#detour === "naming");
    if (isStale || stage === "finished") this.#detour = "";
    // One who is setting up is looking at the phone, so one ring will do.
    const isBusy = Boolean(this.#detour) || this.#screen() === "choose";
    if (stage === "called" && last.stage === "waiting" && isBusy) ringOnce();
  }

  #screen() {
    const stage = this.#ticket?.stage ?? "visiting";
    if (this.#detour) return this.#detour;
    if (this.#tiltIsStarting) return "joining";
    if (!this.#mode && stage !== "finished") {
      // Someone who scanned and then looked away has begun no set-up, and is called like anyone.
      const isAway = performance.now() - this.#touchedMs > TUNING.lookedAwayMs && !this.#ticket?.settingUp;
      return stage === "called" && isAway ? "called" : "choose";
    }
    if (stage === "called" && this.#ticket?.hasAnswered) return "answered";
    // Neither an alarm nor an old screen while the stand has yet to hear that they are ready.
    if (stage === "called" && this.#wishes.includes("ready")) return "play";
    if (!hasPlace(this.#ticket) && this.#wishes.includes("ready", "join")) return "joining";
    return this.#isDrawing ? "sketch" : SCREENS[stage];
  }

  #update() {
    const ticket = this.#ticket;
    if (!ticket || !this.#isCurrent) return;
    const screen = this.#screen();
    // A postcard in the queue holds no call up.
    const isOnDetour = this.#detour && (this.#detour !== "keepsake" || ticket.stage === "playing");
    const isBusy = isOnDetour || (screen === "choose" && ticket.stage !== "waiting");
    if (hasPlace(ticket) && !this.#wishes.includes("setUp", "ready", "leave")) {
      if (isBusy && !ticket.settingUp) this.#wishes.make("setUp");
      else if (!isBusy && ticket.settingUp && this.#mode) this.#wishes.make("ready");
    }
    showTicket(ticket, (performance.now() - this.#heardMs) / 1000, this.#notice);
    classes.toggle("leaving", performance.now() - this.#leaveAskedMs < TUNING.confirmMs);
    this.#show(screen);
  }

  /** @param {string} screen */
  #show(screen) {
    const { controls, tilt, link } = this.#parts;
    keepAwake(Boolean(this.#ticket?.house || (this.#mode && hasPlace(this.#ticket))));
    setRinging(screen === "called" && link.joined);
    classes.toggle("can-rename", SCREENS_WITH_RENAME.includes(screen));
    if (screen === page.screen) return;
    // After the countdown the game has a grip from before, which is not to be trusted.
    const isMidRound = page.phase === "playing" || page.phase === "paused";
    if (page.screen === "naming") this.#nameField.blur();
    page.screen = screen;
    classes.remove("options");
    placePicture(screen === "queue");
    if (screen !== "play") return controls.stop();
    const tilts = this.#mode === "tilt";
    controls.start(tilts ? tilt : null, tilts && isMidRound);
    if (this.#notice && this.#notice !== WORDS.lostPlace) showNotice(this.#notice);
    this.#notice = "";
  }

  #tick() {
    const { link } = this.#parts;
    if (!link.joined) return setRinging(false);
    // The game has come back as an ordinary one.
    if (!this.#isCurrent && (this.#ticketlessMs += TUNING.tickMs) === TUNING.noTicketMs) location.reload();
    const isAbandoned = performance.now() - this.#touchedMs > TUNING.houseDetourMs;
    if (this.#ticket?.house && this.#mode && isAbandoned) this.#detour = "";
    this.#update();
  }

  /** @param {Detour} detour */
  #take(detour) {
    this.#detour = detour;
    this.#update();
  }

  #sayReady() {
    if (!this.#wishes.includes("ready")) this.#wishes.make("ready");
    this.#update();
  }

  /** @param {"" | "tilt" | "stick"} mode */
  #setMode(mode) {
    this.#mode = mode;
    remember("mode", mode);
    if (mode) page.mode = mode;
    setText("count-advice", mode === "tilt" ? WORDS.holdStill : WORDS.getReady);
  }

  /** @param {"tilt" | "stick"} mode @param {string} notice Why it is not what they chose. */
  #choose(mode, notice = "") {
    if (mode === "stick") this.#parts.tilt.stop();
    this.#parts.link.expectsRival = false;
    this.#setMode(mode);
    [this.#detour, this.#notice] = ["", notice];
    const ticket = this.#ticket;
    // Setting up the house phone begins no round; its Start button does.
    if (!ticket?.house || ticket.stage === "playing") return this.#sayReady();
    if (hasPlace(ticket)) this.#wishes.make("leave");
    this.#update();
  }

  async #chooseTilt() {
    const outcome = await this.#parts.tilt.start();
    if (this.#detour !== "ready") return; // the stick was chosen meanwhile
    if (outcome === "working") this.#choose("tilt");
    else this.#choose("stick", WORDS[outcome]);
  }

  /** With no tap to ask in, an iPhone may refuse; a button then asks again. */
  async #resumeTilt() {
    this.#tiltIsStarting = true;
    if ((await this.#parts.tilt.start()) === "working") this.#setMode("tilt");
    else this.#detour = "ready";
    this.#tiltIsStarting = false;
    this.#update();
  }

  /** The stand must have stopped its clocks before the page goes. */
  async #goSecure() {
    const { link } = this.#parts;
    const isHeld = this.#ticket?.settingUp && !this.#wishes.includes("ready");
    const hasMuchToLose = hasPlace(this.#ticket) || this.#wishes.includes("join");
    if (hasMuchToLose && !isHeld) await this.#wishes.make("setUp");
    if (this.#detour !== "warning") return;
    this.#setMode("");
    link.expectsRival = true;
    location.assign(link.secureAddress);
  }

  /** From the browser's warning, or from the other page. */
  #comeBack() {
    this.#parts.link.expectsRival = false;
    if (this.#detour === "warning") this.#take("choose");
  }

  #askForTurn() {
    if (this.#ticket?.house) keepOnPage();
    if (this.#mode) this.#sayReady();
    else this.#take("choose");
  }

  /** It takes two taps, since a place may have taken an hour to earn. */
  #leave() {
    const isSure = performance.now() - this.#leaveAskedMs < TUNING.confirmMs;
    this.#leaveAskedMs = isSure ? -Infinity : performance.now();
    if (isSure) this.#wishes.make("leave");
    holdTaps(); // a double tap is not the two
    this.#update();
  }

  /** @param {boolean} isDrawing */
  #setDrawing(isDrawing) {
    this.#isDrawing = isDrawing;
    setText("sketch-problem", "");
    this.#update();
  }

  async #sendDrawing() {
    if (this.#wishes.includes("draw")) return;
    const { drawing } = await this.#wishes.make("draw", "", sketchStroke());
    if (drawing !== "tooSoon") wipeSketch();
    if (drawing === "tryAgain" || drawing === "tooSoon") setText("sketch-problem", WORDS[`${drawing}Drawing`]);
    else this.#setDrawing(false);
  }

  #cheer() {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) byId("cheer").animate({ scale: [1, 1.2, 1] }, 250);
    if (!this.#wishes.includes("cheer")) this.#wishes.make("cheer");
  }

  #editName() {
    if (!SCREENS_WITH_RENAME.includes(page.screen ?? "")) return;
    this.#nameField.value = this.#ticket?.name ?? "";
    setText("name-problem", "");
    this.#take("naming");
    this.#nameField.focus();
    this.#nameField.select();
  }

  async #rename() {
    if (this.#wishes.includes("rename")) return;
    if (this.#nameField.value === this.#ticket?.name) return this.#take("");
    setText("name-problem", "");
    const { nameVerdict } = await this.#wishes.make("rename", this.#nameField.value);
    if (this.#detour !== "naming") return;
    if (!nameVerdict) return this.#take("");
    setText("name-problem", WORDS[nameVerdict]);
    this.#nameField.focus();
  }
}

/** Hides the address bar where a browser can, and gives a stray swipe back somewhere harmless to land. */
function keepOnPage() {
  document.documentElement.requestFullscreen?.({ navigationUI: "hide" })?.catch(() => {});
  if (!history.state?.isSpare) history.pushState({ ...history.state, isSpare: true }, "");
}

/** @param {Parts} parts */
export async function openStand(parts) {
  await loadViews();
  return new Stand(parts);
}
