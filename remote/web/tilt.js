// The phone's lean, as gravity in the screen's axes: x right, y up the screen, z out of it.

import { isApple } from "./dom.js";

const GRAVITY = 9.81;
const SENSOR_WAIT_MS = 1500;
const SENSOR_QUIET_MS = 1000;
const RADIANS = Math.PI / 180;

/** @typedef {import("./wire.js").Triple} Triple */

/** How far the screen is turned from the device's own way up, in degrees. */
export function screenAngle() {
  // The older property comes first: it is all that Safari had until 16.4.
  return window.orientation ?? screen.orientation?.angle ?? 0;
}

/** From the device's own axes. @param {Triple} accel @returns {Triple} */
function toScreenAxes([x, y, z]) {
  const angle = screenAngle() * RADIANS;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos, z];
}

/** iOS asks the player, and only from inside a tap. */
async function isPermitted() {
  const gate = /** @type {{requestPermission?: () => Promise<string>} | undefined} */ (
    /** @type {unknown} */ (window.DeviceOrientationEvent)
  );
  try {
    return !gate?.requestPermission || (await gate.requestPermission()) === "granted";
  } catch {
    return false;
  }
}

export class Tilt {
  /** @type {Triple | null} */
  #deviceAccel = null;
  #hasOrientation = false;
  #motionMs = Infinity;
  #onFirstReading = () => {};
  #listening = new AbortController();

  get accel() {
    return this.#deviceAccel && toScreenAxes(this.#deviceAccel);
  }

  /** Motion events come many times a second, even at rest, until the system takes the sensor away. */
  get isQuiet() {
    return performance.now() - this.#motionMs > SENSOR_QUIET_MS;
  }

  /** Call it from a tap. @returns {Promise<"working" | "tiltRefused" | "tiltMissing">} */
  async start() {
    this.stop();
    if (!(await isPermitted())) return "tiltRefused";
    const { signal } = this.#listening;
    addEventListener("deviceorientation", (event) => this.#hearOrientation(event), { signal });
    addEventListener("devicemotion", (event) => this.#hearMotion(event), { signal });
    return new Promise((resolve) => {
      this.#onFirstReading = () => resolve("working");
      setTimeout(() => resolve("tiltMissing"), SENSOR_WAIT_MS);
    });
  }

  stop() {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.#motionMs = Infinity;
    this.forget();
  }

  /** There is no reading until the next one comes. */
  forget() {
    this.#deviceAccel = null;
    this.#hasOrientation = false;
  }

  /** Preferred, as it has the same signs everywhere. @param {DeviceOrientationEvent} event */
  #hearOrientation({ beta, gamma }) {
    if (beta === null || gamma === null) return;
    this.#hasOrientation = true;
    const level = GRAVITY * Math.cos(beta * RADIANS);
    this.#record([
      -level * Math.sin(gamma * RADIANS),
      GRAVITY * Math.sin(beta * RADIANS),
      level * Math.cos(gamma * RADIANS),
    ]);
  }

  /** @param {DeviceMotionEvent} event */
  #hearMotion({ accelerationIncludingGravity: accel }) {
    if (!accel || accel.x === null || accel.y === null || accel.z === null) return;
    this.#motionMs = performance.now();
    if (this.#hasOrientation) return;
    const sign = isApple ? -1 : 1;
    this.#record([sign * accel.x, sign * accel.y, sign * accel.z]);
  }

  /** @param {Triple} accel */
  #record(accel) {
    this.#deviceAccel = accel;
    this.#onFirstReading();
  }
}
