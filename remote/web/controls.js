// The playing screen's stick, camera finger and buttons, kept as one input and sent continually.
// What they mean is up to the game.

import { all, byId } from "./dom.js";
import { NewGrip } from "./grip.js";
import { screenAngle } from "./tilt.js";
import { BUTTONS, write } from "./wire.js";

const TICK_MS = 16;
const REPEAT_MS = 60;
const FROZEN_MS = 2000; // a gap between ticks that means the phone was locked
const STICK_REACH = 0.32; // of the pad's width

/** @typedef {import("./wire.js").Pair} Pair */

/** Or lifting the finger would click on a card that has opened under it. @param {HTMLElement} element */
function suppressClicks(element) {
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/**
 * Follows one finger at a time that lands on the element, wherever it goes.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent, landed: boolean) => void} move
 * @param {() => void} lift
 * @returns {() => void} Lets go of the finger, as if it had lifted.
 */
function followFinger(element, move, lift) {
  /** @type {number | null} */
  let finger = null;
  suppressClicks(element);
  element.addEventListener("pointerdown", (event) => {
    if (finger !== null) return;
    finger = event.pointerId;
    element.setPointerCapture(finger);
    move(event, true);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === finger) move(event, false);
  });
  const letGo = () => {
    if (finger === null) return;
    finger = null;
    lift();
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    element.addEventListener(type, (event) => event.pointerId === finger && letGo());
  }
  return letGo;
}

/** Changes when the screen turns. The angle and the layout need not change at the same moment. */
function screenPose() {
  return `${screenAngle()} ${innerWidth > innerHeight}`;
}

/** Moves the stick's knob, which is the level's bubble under tilt. @param {Pair} move */
export function placeKnob([right, forward]) {
  const scale = 1 / Math.max(1, Math.hypot(right, forward));
  byId("knob").style.setProperty("--right", String(right * scale));
  byId("knob").style.setProperty("--forward", String(forward * scale));
}

export class Controls {
  #link;
  /** @type {import("./tilt.js").Tilt | null} */
  #tilt = null;
  /** @type {NewGrip | null} */
  #newGrip = null;
  #letGoOfFingers;
  #pose = "";
  #awakeMs = 0;
  #timer = 0;
  #sentMs = 0;
  #sentState = "";
  /** @type {Pair} */
  #stick = [0, 0];
  /** @type {import("./wire.js").Input} */
  #input = {
    sequence: 0, accel: null, stick: null, touching: false, stroke: 0,
    touchStart: [0, 0], touch: [0, 0], presses: BUTTONS.map(() => 0),
  };

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    this.#letGoOfFingers = [
      followFinger(byId("pad"), (event) => this.#pushStick(event), () => this.#setStick([0, 0])),
      followFinger(
        byId("camera"),
        (event, landed) => this.#dragCamera(event, landed),
        () => (this.#input.touching = false),
      ),
    ];
    document.addEventListener("visibilitychange", () => this.#startOver());
    // Before a finger's new place is taken for a move.
    document.addEventListener("pointermove", () => this.#noticeUpset(), { capture: true });
    for (const button of all("[data-press]")) this.#wireButton(button);
  }

  /**
   * The game starts its countdown at the first input, so none is sent before this.
   * @param {import("./tilt.js").Tilt | null} tilt Null for the stick.
   * @param {boolean} resuming The game still has a grip from before, which is not to be trusted.
   */
  start(tilt, resuming) {
    this.stop();
    if (resuming) this.#awaitGrip(new NewGrip());
    this.#tilt = tilt;
    this.#pose = screenPose();
    this.#awakeMs = performance.now();
    this.#timer = setInterval(() => this.#sendIfDue(), TICK_MS);
    this.#setStick([0, 0]);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#awaitGrip(null);
  }

  /** Forgets fingers and lean. Under tilt, the ball is left alone until the phone is held still. */
  #startOver() {
    if (!this.#timer) return;
    this.#tilt?.forget();
    this.#awaitGrip(this.#tilt && new NewGrip());
    for (const letGo of this.#letGoOfFingers) letGo();
  }

  /** @param {string} name One of BUTTONS. */
  press(name) {
    this.#input.presses[BUTTONS.indexOf(name)]++;
    this.#sendIfDue();
  }

  /** An input that asks for nothing, or no bytes where the player has not begun. */
  handsOff() {
    if (!this.#timer) return [];
    this.#input.sequence++;
    return write.input({ ...this.#input, stick: [0, 0], touching: false });
  }

  /** Takes up the game's counters, so that it sees no jump. @param {import("./wire.js").Input} last */
  carryOnFrom(last) {
    const presses = BUTTONS.map((_, index) => last.presses[index] ?? 0);
    // A request from before the break may yet arrive, and must not outrank what is sent from now on.
    const sequence = Math.max(last.sequence, this.#input.sequence);
    this.#input = { ...last, sequence, presses, touching: false };
  }

  /** @param {NewGrip | null} grip */
  #awaitGrip(grip) {
    this.#newGrip = grip;
    byId("new-grip").hidden = !grip;
  }

  #noticeUpset() {
    const [pose, nowMs] = [screenPose(), performance.now()];
    const upset = pose !== this.#pose || nowMs - this.#awakeMs > FROZEN_MS;
    [this.#pose, this.#awakeMs] = [pose, nowMs];
    if (upset) this.#startOver();
  }

  /** @param {HTMLElement} button */
  #wireButton(button) {
    const press = () => this.press(button.dataset.press ?? "");
    // A second finger makes no click, and a click comes only once the finger lifts.
    const onLanding = button.classList.contains("round");
    if (onLanding) {
      button.addEventListener("pointerdown", press);
      suppressClicks(button);
    }
    button.addEventListener("click", (event) => {
      const byKeyboard = event.detail === 0;
      if (!onLanding || byKeyboard) press();
    });
  }

  /** @param {PointerEvent} event */
  #pushStick({ clientX, clientY }) {
    const { left, top, width, height } = byId("pad").getBoundingClientRect();
    const [right, forward] = [clientX - left - width / 2, top + height / 2 - clientY];
    const reach = Math.max(STICK_REACH * width, Math.hypot(right, forward));
    this.#setStick([right / reach, forward / reach]);
  }

  /** @param {Pair} stick */
  #setStick(stick) {
    this.#stick = stick;
    placeKnob(stick);
    this.#sendIfDue();
  }

  /** @param {PointerEvent} event @param {boolean} landed */
  #dragCamera({ clientX, clientY }, landed) {
    const input = this.#input;
    input.touch = [clientX / innerWidth, clientY / innerHeight];
    if (landed || !input.touching) {
      input.touching = true;
      input.stroke++;
      input.touchStart = input.touch;
    }
  }

  #sendIfDue() {
    this.#noticeUpset();
    if (!this.#timer || !this.#link.joined) return;
    const input = this.#input;
    input.accel = this.#tilt?.accel ?? null;
    if (input.accel && this.#newGrip?.hasSettled(input.accel)) {
      this.#awaitGrip(null);
      input.presses[BUTTONS.indexOf("recentre")]++;
    }
    // The stick overrides tilt, so a centred one holds the ball while the lean means nothing.
    if (this.#tilt) input.stick = this.#newGrip || this.#tilt.isQuiet ? [0, 0] : null;
    else input.stick = this.#stick;
    const state = JSON.stringify({ ...input, sequence: 0 });
    if (state === this.#sentState && performance.now() - this.#sentMs < REPEAT_MS) return;
    this.#sentState = state;
    this.#sentMs = performance.now();
    input.sequence++;
    this.#link.send(write.input(input));
  }
}
