// What makes the page feel like an app: its layout, its languages, and what it keeps the browser from doing.

import assert from "node:assert/strict";
import test from "node:test";

import { isNear, startMock } from "./mock.js";
import { FIRST_LOAD, sizeOf, STAND_FILES } from "./page-files.js";
import { IPHONE, openPhone } from "./support/phone.js";
import { until } from "./support/waiting.js";

// What Safari's bars leave of the smallest iPhone and of a common one, both ways up.
const SIZES = [[320, 454], [568, 260], [390, 664], [750, 340]];
const VIEWS = [
  ...["code", "choose", "warning", "ready"].map((screen) => ({ screen })),
  ...["stick", "tilt"].map((mode) => ({ screen: "play", phase: "playing", mode })),
  ...["title", "paused", "timeUp"].map((phase) => ({ screen: "play", phase })),
];
const THUMB_PX = { dash: 72, turn: 54, other: 48 };

const withoutBreaks = (text) => text.replaceAll("\u200b", "");

/** Runs in the page: shows a view, and measures the buttons that a thumb is meant to reach in it. */
function measureButtons(view) {
  Object.assign(document.body.dataset, { link: "joined" }, view);
  for (const animation of document.getAnimations()) animation.cancel();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth);
  const onCard = shown(".card button");
  return (onCard.length ? onCard : shown("button")).map((button) => {
    const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
    return {
      name: button.dataset.press ?? button.textContent,
      side: Math.min(width, height),
      fits: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight,
      isOnTop: button.contains(document.elementFromPoint(left + width / 2, top + height / 2)),
    };
  });
}

test("the page is under 100 kB, and what a stand adds is under 64 kB", async (t) => {
  const { joinUrl } = await startMock(t);
  const words = await fetch(new URL("/catalogue.js", joinUrl), { headers: { "accept-language": "ja" } });
  const [size, added] = [sizeOf(FIRST_LOAD) + (await words.arrayBuffer()).byteLength, sizeOf(STAND_FILES)];
  assert.ok(size > 10000 && size < 100000, `it is ${size} bytes`);
  assert.ok(added < 64000, `a stand adds ${added} bytes`);
});

const LOCALES = [["fr-FR", "en", "Dash"], ["ja-JP", "ja", "ダッシュ"], ["es-MX", "es", "Turbo"]];

for (const [locale, language, dash] of LOCALES) {
  test(`a browser in ${locale} gets "${language}", and thumb-sized buttons on every screen`, async (t) => {
    const mock = await startMock(t);
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url().split("/").at(-1)));
    const phone = await openPhone(t, mock.joinUrl, { locale, prepare });
    const { page } = phone;
    await phone.waitFor({ screen: "choose", phase: "title" });
    assert.equal(await page.getAttribute("html", "lang"), language);
    assert.equal(await page.textContent('[data-press="dash"]'), dash);
    assert.deepEqual(await page.locator("[data-text]:empty").all(), []);
    await phone.setHidden(true); // so that the game leaves the screens to this test
    await page.evaluate(() => {
      for (const id of ["result-heading", "result-size", "result-picked"]) {
        document.getElementById(id).append("12");
      }
    });
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      for (const view of VIEWS) {
        const buttons = await page.evaluate(measureButtons, view);
        assert.ok(buttons.length);
        for (const button of buttons) {
          const leastSide = THUMB_PX[button.name] ?? THUMB_PX.other;
          const good = button.fits && button.isOnTop && button.side >= leastSide;
          assert.ok(good, JSON.stringify({ width, height, view, button }));
        }
      }
    }
    assert.ok(asked.includes("main.js"));
    assert.deepEqual(asked.filter((name) => STAND_FILES.includes(name)), []);
    assert.deepEqual(phone.errors, []);
  });
}

test("the drawing of the warning has the words of Chromium's real one, in both languages", async (t) => {
  const mock = await startMock(t);
  for (const locale of ["en-US", "ja-JP"]) {
    const phone = await openPhone(t, mock.joinUrl, { locale });
    await phone.tap('[data-action="chooseTilt"]');
    const drawn = await phone.page.locator(".drawings [data-text]").allTextContents();
    await phone.tap('[data-action="goSecure"]');
    await phone.page.locator("#details-button").waitFor();
    const real = await phone.page.locator("h1, #details-button, #proceed-link").allTextContents();
    const squeeze = (text) => withoutBreaks(text).replaceAll(/\s/g, "");
    assert.deepEqual(drawn.map(squeeze), real.map(squeeze));
  }
});

test("fingers cannot zoom, scroll or select, and the screen stays awake over HTTP", async (t) => {
  const mock = await startMock(t);
  const phone = await openPhone(t, mock.joinUrl);
  const assertUnmoved = async () => {
    const seen = await phone.page.evaluate(async () => {
      // A zoom is reported late.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      document.execCommand("selectAll");
      const { scale, pageTop, pageLeft } = visualViewport;
      return [scale, pageTop, pageLeft, String(getSelection()).trim()];
    });
    assert.deepEqual(seen, [1, 0, 0, ""]);
  };
  await phone.waitFor({ screen: "choose" });
  // Safari ignores the viewport's limit, so the style sheets must do without it. An emulated pinch
  // does not always zoom where it may, so they are read as well.
  await phone.page.$eval("[name=viewport]", (meta) => {
    meta.content = "width=device-width, initial-scale=1, maximum-scale=5";
  });
  const zoomable = await phone.page.$$eval("html, body, body *", (elements) =>
    elements
      .filter((each) => !["pan-y", "none"].includes(getComputedStyle(each).touchAction))
      .map(({ tagName }) => tagName),
  );
  assert.deepEqual(zoomable, []);
  await phone.fidget(assertUnmoved);
  await phone.playWithStick();
  await phone.fidget(assertUnmoved);

  // What Chromium asks of a video before it keeps the screen on.
  const isAwake = () =>
    phone.page.$eval("#awake", (video) =>
      Boolean(video.srcObject && !video.paused && video.videoWidth && video.offsetWidth),
    );
  await until("the video to play", isAwake);
  await phone.waitFor({ transport: "socket" });
  await phone.holdStick([0, 1]);
  await mock.waitForInput(({ stick }) => isNear(stick, [0, 1]));
  await phone.setHidden(true);
  await mock.waitForInput(({ stick }) => isNear(stick, [0, 0])); // its last words
  assert.equal(await isAwake(), false);
  await phone.setHidden(false);
  await until("the video to play again", isAwake);
});

/** Runs in the page: WebKit's rule, by which a first wake lock is granted only while a tap is fresh. */
function imitateWebKit() {
  addEventListener("devicemotion", (event) => window.sensorStopped && event.stopImmediatePropagation());
  window.locks = [];
  let isTapFresh = false;
  addEventListener("touchend", () => (isTapFresh = true), { capture: true });
  addEventListener("pointerup", () => (isTapFresh = true), { capture: true });
  if (!navigator.wakeLock) return;
  // Someone who reads the motion dialog takes longer than a tap lasts.
  DeviceMotionEvent.requestPermission = DeviceOrientationEvent.requestPermission = async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    isTapFresh = false;
    return "granted";
  };
  navigator.wakeLock.request = async () => {
    const isAllowed = !window.isSavingPower && (isTapFresh || window.locks.length);
    if (!isAllowed) throw new DOMException("Permission was denied", "NotAllowedError");
    const lock = { released: false, release: async () => (lock.released = true) };
    window.locks.push(lock);
    return lock;
  };
}

test("an iPhone on the stick plays a video that WebKit heeds: one with sound, not muted and not looping", async (t) => {
  const mock = await startMock(t);
  const phone = await openPhone(t, mock.joinUrl, { userAgent: IPHONE });
  await phone.playWithStick();
  const isHeeded = (video) =>
    !video.paused && !video.muted && !video.loop && video.srcObject.getAudioTracks().length === 1;
  await until("such a video", () => phone.page.$eval("#awake", isHeeded));
});

test("an app's own browser is led to a real one, or to the stick", async (t) => {
  const mock = await startMock(t);
  const line = await openPhone(t, mock.joinUrl, { userAgent: `${IPHONE} Safari Line/14.1.0` });
  await line.act("chooseTilt");
  const [request] = await Promise.all([line.page.waitForRequest(/^https:/), line.act("goSecure")]);
  assert.equal(new URL(request.url()).searchParams.get("openExternalBrowser"), "1");

  const other = await openPhone(t, mock.joinUrl, { userAgent: `${IPHONE} Instagram 300.0`, beside: line });
  await other.act("chooseTilt");
  await other.page.locator("#app-advice").waitFor();
  assert.equal(await other.page.locator('[data-action="goSecure"]:visible').count(), 0);
  await other.playWithStick();
});

test("an iPhone's accelerometer is turned round, and HTTPS takes the wake lock", async (t) => {
  const mock = await startMock(t);
  const prepare = (page) => page.addInitScript(imitateWebKit);
  const phone = await openPhone(t, mock.joinUrl, { userAgent: IPHONE, prepare });
  await phone.playWithTilt([1, 4, -9]);
  await mock.waitForInput(({ accel }) => isNear(accel, [-1, -4, 9]));
  await phone.rotate(90);
  await mock.waitForInput(({ accel }) => isNear(accel, [4, -1, 9]));

  const locks = () => phone.page.evaluate(() => window.locks.filter(({ released }) => !released).length);
  assert.equal(await locks(), 1);
  await phone.setHidden(true);
  assert.equal(await locks(), 0);
  await phone.setHidden(false);
  assert.equal(await locks(), 1);

  // A sensor that stops must not leave its last lean standing.
  await mock.waitForInput(({ stick }) => !stick);
  await phone.page.evaluate(() => (window.sensorStopped = true));
  await mock.waitForInput(({ stick }) => isNear(stick, [0, 0]));
});

test("a wake lock that is refused is asked for again at the next touch", async (t) => {
  const mock = await startMock(t);
  const prepare = async (page) => {
    await page.addInitScript(imitateWebKit);
    await page.addInitScript(() => (window.isSavingPower = true));
  };
  const phone = await openPhone(t, mock.joinUrl, { userAgent: IPHONE, prepare });
  await phone.playWithTilt();
  assert.deepEqual(await phone.page.evaluate(() => window.locks), []);
  await phone.page.evaluate(() => (window.isSavingPower = false));
  await phone.drag([0.3, 0.3], [0.6, 0.3]);
  await until("a lock", () => phone.page.evaluate(() => window.locks.some(({ released }) => !released)));
});

test("a button works beside two other fingers, and turning the screen lets go of them", async (t) => {
  const mock = await startMock(t);
  const phone = await openPhone(t, mock.joinUrl);
  await phone.playWithStick();
  await phone.holdStick([0, 1]);
  await phone.touch(1, [0.3, 0.3]);
  const { x, y, width } = await phone.page.locator('[data-press="dash"]').boundingBox();
  const size = phone.page.viewportSize();
  await phone.touch(2, [(x + width / 2) / size.width, (y + width / 2) / size.height]);
  await mock.waitForInput(
    ({ stick, touching, presses }) => isNear(stick, [0, 1]) && touching && presses[0] === 1,
  );
  await phone.lift(2);

  await phone.rotate(90);
  await phone.touch(0, [0.5, 0.9]);
  await phone.touch(1, [0.8, 0.3]);
  const last = await mock.waitForInput(({ stick, touching }) => isNear(stick, [0, 0]) && !touching);
  assert.ok(isNear(last.touch, [0.3, 0.3], 0.01));
});
