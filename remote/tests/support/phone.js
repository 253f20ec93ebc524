// A phone-sized Chromium that meets the page as a real phone does: by a host name that is not
// localhost (which would count as secure), through the real certificate warning, with touch only.

import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { atEnd, findOnPath, LOOPBACK } from "./programs.js";
import { until } from "./waiting.js";

export const IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148";

const HOST_NAME = "game.test";
const SIZE = { width: 390, height: 750 };
const DRAG_STEPS = 6;
const REST_MS = 200; // longer than Chromium looks back for a finger's speed
const FLAT = [0, 0, 9.81];

class Phone {
  #devtools;
  #fingers = new Map();
  #size;
  /** Uncaught errors of the page's scripts. */
  errors = [];

  constructor(page, devtools) {
    /** Playwright's page, for anything that this class lacks. */
    this.page = page;
    this.#devtools = devtools;
    this.#size = page.viewportSize();
    page.on("pageerror", (error) => this.errors.push(error));
  }

  /** {screen, link, phase, mode, transport} as the page's body has them, and the frames shown. */
  state() {
    return this.page.evaluate(() => ({
      ...document.body?.dataset,
      frames: Number(document.getElementById("picture")?.dataset.frames ?? 0),
    }));
  }

  /** Waits until the state has all these values. */
  waitFor(wanted) {
    let state;
    return until(`the page to show ${JSON.stringify(wanted)}`, async () => {
      state = await this.state().catch(() => ({})); // it may be between two pages
      return Object.entries(wanted).every(([key, value]) => state[key] === value);
    }).catch((error) => {
      error.message += `; ${this.page.url().split("?")[0]} shows ${JSON.stringify(state)}`;
      throw error;
    });
  }

  async waitForFrames(count) {
    const { frames } = await this.state();
    await until(`${count} more frames`, async () => (await this.state()).frames >= frames + count);
  }

  /** Taps the visible element that matches. */
  tap(selector) {
    return this.page.locator(`${selector}:visible`).tap();
  }

  /** Taps the visible button with this data-action. */
  act(action) {
    return this.tap(`[data-action="${action}"]`);
  }

  /** An element's text, without the marks that say where a line may break. */
  async read(selector) {
    return (await this.page.textContent(selector)).replaceAll(/[\u200b\u2060]/g, "");
  }

  waitForText(selector, pattern) {
    return until(`${selector} to say ${pattern}`, async () => pattern.test(await this.read(selector)));
  }

  /** At a stand: types a name, and sends it. */
  async rename(name) {
    if ((await this.state()).screen !== "naming") await this.act("editName");
    await this.page.fill("#name-field", name);
    await this.tap("#name-form .big");
  }

  /** Scans the code again, which opens a new tab of the same browser. Returns that tab. */
  scanAgain(joinUrl, options = {}) {
    return openTab(this.page.context(), joinUrl, options);
  }

  /** "dash", "turn", "recentre", "view", "pause" or "confirm". */
  press(button) {
    return this.tap(`[data-press="${button}"]`);
  }

  async playWithStick() {
    await this.tap('[data-action="startStick"]');
    await this.waitFor({ screen: "play", mode: "stick" });
  }

  async goToWarning() {
    await this.act("chooseTilt");
    await this.act("goSecure");
    await this.page.locator("#details-button").waitFor();
  }

  /** From the first screen to the one with Start, by way of the browser's warning. */
  async goSecure() {
    await this.goToWarning();
    await this.passWarning();
  }

  async passWarning() {
    await this.page.locator("#details-button").click();
    await this.page.locator("#proceed-link").click();
    await this.waitFor({ screen: "ready" });
  }

  /** `grip` is how the phone is held through the countdown, as in setAccel. */
  async playWithTilt(grip = FLAT) {
    await this.goSecure();
    await this.tap('[data-action="startTilt"]');
    await this.setAccel(grip);
    await this.waitFor({ screen: "play", mode: "tilt" });
  }

  /** In m/s² and the device's own axes, which are the screen's while it is upright. */
  setAccel([x, y, z]) {
    return this.#devtools.send("Emulation.setSensorOverrideReadings", {
      type: "accelerometer",
      reading: { xyz: { x, y, z } },
    });
  }

  /** A double tap, a long press, a swipe up and a pinch outward, with `check()` after each. */
  async fidget(check) {
    const { width, height } = this.page.viewportSize();
    const place = { x: width / 2, y: height * 0.3, gestureSourceType: "touch" };
    const gestures = [
      ["Tap", { tapCount: 2 }],
      ["Tap", { duration: 700 }],
      ["Scroll", { yDistance: -100 }],
    ];
    for (const [name, details] of gestures) {
      await this.#devtools.send(`Input.synthesize${name}Gesture`, { ...place, ...details });
      await check();
    }
    for (let step = 1; step <= DRAG_STEPS; step++) {
      await this.touch(0, [0.5 - 0.06 * step, 0.3]);
      await this.touch(1, [0.5 + 0.06 * step, 0.3]);
    }
    // A finger that lifts while it moves can start a fling, and the next tap only stops that.
    await sleep(REST_MS);
    for (const finger of [0, 1]) await this.lift(finger);
    await check();
  }

  /** Orientation angles in degrees, which the page prefers to the accelerometer once it has any. */
  setOrientation({ beta, gamma }) {
    return this.#devtools.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta, gamma });
  }

  /** 0 is upright; 90 has the top edge to the left, and 270 to the right. */
  async rotate(angle) {
    const size = angle ? { width: this.#size.height, height: this.#size.width } : this.#size;
    const type = { 0: "portraitPrimary", 90: "landscapePrimary", 270: "landscapeSecondary" }[angle];
    await this.page.setViewportSize(size);
    await this.#devtools.send("Emulation.setDeviceMetricsOverride", {
      ...size, deviceScaleFactor: 1, mobile: true, screenOrientation: { type, angle },
    });
  }

  /** Stops the page's scripts with no warning, as a locked phone does. Returns what wakes them. */
  async freeze() {
    await this.#devtools.send("Debugger.enable");
    const paused = new Promise((resolve) => this.#devtools.once("Debugger.paused", resolve));
    // A browser freezes a page between tasks, where Debugger.pause would stop it inside one.
    const resumed = this.#devtools.send("Runtime.evaluate", { expression: "debugger" });
    await paused;
    return () => Promise.all([this.#devtools.send("Debugger.disable"), resumed]);
  }

  /** Tells the page that it has gone to the background, or is back. Playwright never really hides one. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** Puts a finger down, or moves it, at [x, y] in 0..1 from the top left. */
  async touch(id, [x, y]) {
    const { width, height } = this.page.viewportSize();
    const type = this.#fingers.has(id) ? "touchMove" : "touchStart";
    this.#fingers.set(id, { id, x: x * width, y: y * height });
    await this.#devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#fingers.values()] });
  }

  async lift(id) {
    const touchPoints = [this.#fingers.get(id)];
    this.#fingers.delete(id);
    await this.#devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
  }

  /** Holds the stick at [right, forward] in -1..1 until it is called with null. */
  async holdStick(stick) {
    if (!stick) return this.lift(0);
    const pad = await this.page.locator("#pad").boundingBox();
    const { width, height } = this.page.viewportSize();
    return this.touch(0, [
      (pad.x + pad.width * (0.5 + 0.32 * stick[0])) / width,
      (pad.y + pad.height * (0.5 - 0.32 * stick[1])) / height,
    ]);
  }

  /** One stroke of the camera finger. y = 0.3 is clear of the controls either way up. */
  async drag(from, to) {
    for (let step = 0; step <= DRAG_STEPS; step++) {
      await this.touch(1, from.map((value, axis) => value + ((to[axis] - value) * step) / DRAG_STEPS));
    }
    await this.lift(1);
  }

  /** The picture's [width, height], and its [r, g, b] at a place given in 0..1. */
  readPicture(place = [0.5, 0.5]) {
    return this.page.evaluate(([x, y]) => {
      const canvas = document.getElementById("picture");
      const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
      return { size: [canvas.width, canvas.height], color: [...data.slice(0, 3)] };
    }, place);
  }
}

async function launch(t, locale) {
  const browser = await chromium.launch({
    executablePath: process.env.KOROKORO_CHROMIUM ?? findOnPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      `--host-resolver-rules=MAP ${HOST_NAME} ${LOOPBACK}, MAP * ~NOTFOUND`,
      "--no-proxy-server",
      "--disable-gpu",
      "--disable-quic",
    ],
    env: { ...process.env, LANGUAGE: locale.replace("-", "_") }, // for the browser's own warning
  });
  atEnd(t, () => browser.close());
  return browser;
}

async function openTab(context, joinUrl, { sensor = true, prepare }) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const phone = new Phone(page, devtools);
  // Off as well as on, so that a laptop's own sensors stay out of it.
  for (const type of ["accelerometer", "linear-acceleration", "gyroscope"]) {
    const metadata = { available: sensor && type === "accelerometer" };
    await devtools.send("Emulation.setSensorOverrideEnabled", { enabled: true, type, metadata });
  }
  if (sensor) await phone.setAccel(FLAT);
  await prepare?.(page);
  const url = new URL(joinUrl);
  url.hostname = HOST_NAME;
  await page.goto(url.href);
  return phone;
}

/**
 * Opens the game's Join: address in a new browser, which closes when the test `t` ends.
 * Options: `sensor: false` for a phone with none, `userAgent`, `locale`, `size`, `prepare(page)`
 * before loading, and `beside`: a phone whose Chromium this one shares, and nothing else.
 */
export async function openPhone(t, joinUrl, options = {}) {
  const { userAgent, locale = "en-GB", size: viewport = SIZE, beside } = options;
  const browser = beside?.page.context().browser() ?? (await launch(t, locale));
  const context = await browser.newContext({ viewport, isMobile: true, hasTouch: true, userAgent, locale });
  return openTab(context, joinUrl, options);
}
