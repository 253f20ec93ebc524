// Waits for the player to take a new hold of the phone, after turning it or coming back to it.

const TUNING = { steadyMs: 400, wobbleMS2: 0.7, longestMs: 2500 };

/** @typedef {import("./wire.js").Triple} Triple */

export class NewGrip {
  /** @type {{accel: Triple, sinceMs: number} | null} */
  #held = null;
  #firstMs = Infinity;

  /** Give it each reading. A hand that never keeps still is not kept waiting. @param {Triple} accel */
  hasSettled(accel) {
    const nowMs = performance.now();
    this.#firstMs = Math.min(this.#firstMs, nowMs);
    let held = this.#held;
    if (!held || Math.hypot(...held.accel.map((value, axis) => value - accel[axis])) > TUNING.wobbleMS2) {
      held = this.#held = { accel, sinceMs: nowMs };
    }
    return nowMs - held.sinceMs > TUNING.steadyMs || nowMs - this.#firstMs > TUNING.longestMs;
  }
}
