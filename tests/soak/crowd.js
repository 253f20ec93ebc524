// Keeps a few visitors at the stand, and remembers every score that one was shown.

import { EventEmitter } from "node:events";

import { STAGE } from "../../remote/tests/protocol.js";
import { Visitor } from "./visitors.js";

const PRESENT = 6;
const STEP_MS = 100;
const PHASE_PLAYING = 2;

/** Numbers from 0 to 1, by a linear congruence. */
export function seededRandom(seed) {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
}

/** Emits "result" for each new score, and "rolling", with the seconds left, while a round is played. */
export class Crowd extends EventEmitter {
  visitors = [];
  shown = new Map();
  faults = [];
  /** Rises with each kill, so that what a kill cuts short is no fault. */
  life = 0;
  /** Nobody arrives or does anything. */
  held = false;
  /** Nobody vanishes from the queue, so that its order can be compared. */
  steady = false;
  #timer;

  constructor(host, random) {
    super();
    this.host = host;
    this.#timer = setInterval(() => {
      if (this.held) return;
      this.visitors = this.visitors.filter((visitor) => !visitor.gone);
      if (this.visitors.length < PRESENT) this.visitors.push(new Visitor(this, random));
      for (const visitor of this.visitors) visitor.step();
    }, STEP_MS);
  }

  fault(text) {
    this.faults.push(text);
    console.log(`FAULT: ${text}`);
  }

  hear(message, visitor) {
    if (message.name === "STATUS" && message.steering && message.phase === PHASE_PLAYING)
      this.emit("rolling", message.seconds);
    if (message.name !== "TICKET" || message.stage !== STAGE.finished) return;
    const { score, diameter_m, picked } = message;
    const known = this.shown.get(score);
    if (known && known.visitor !== visitor) this.fault(`score ${score} was given out twice`);
    if (known) return;
    this.shown.set(score, { diameter_m, picked, visitor });
    this.emit("result");
  }

  /** Everyone says goodbye, and nobody comes until `held` is cleared. */
  async disperse() {
    this.held = true;
    this.life++;
    await Promise.all(this.visitors.splice(0).map((visitor) => visitor.sayGoodbye()));
  }

  close() {
    clearInterval(this.#timer);
    return this.disperse();
  }
}
