// The real game, played through its own page in Chromium.

import assert from "node:assert/strict";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, startGame } from "./game.js";

const pictureOf = (phone) => phone.page.evaluate(() => document.getElementById("picture").toDataURL());

/** `steer` takes [right, forward], or null to let go. */
async function playAndLook(game, phone, steer) {
  await phone.waitFor({ phase: "playing" });
  await phone.waitForFrames(2);
  const first = await pictureOf(phone);
  // Several places, as any one may be on a spot or the band.
  const places = [0.485, 0.5, 0.515].flatMap((x) => [0.57, 0.6, 0.63].map((y) => [x, y]));
  const seen = await Promise.all(places.map((place) => phone.readPicture(place)));
  const green = seen.filter(({ color: [r, g, b] }) => g > r + 40 && g > b + 40);
  assert.ok(green.length >= 3, `the ball is green, not ${seen.map(({ color }) => color).join(" ")}`);

  await steer([0, 1]);
  await game.waitForEvent("stick");
  const ahead = await game.waitForTick("the ball to roll ahead", ({ ball }) => ball[2] < -1);
  assert.ok(Math.abs(ahead.ball[0]) < 0.1);
  await steer([-1, 0]);
  await game.waitForTick("the ball to roll left", ({ ball }) => ball[0] < -0.3);
  await steer(null);
  const rested = await game.waitForRest();

  await phone.drag([0.25, 0.3], [0.75, 0.3]);
  const turnOf = ({ heading }) => (rested.heading - heading + 720) % 360;
  await game.waitForTick("the camera to turn 90° right", (tick) => Math.abs(turnOf(tick) - 90) < 3);
  await phone.waitForFrames(2);
  assert.notEqual(await pictureOf(phone), first);
  assert.deepEqual(phone.errors, []);
}

test("tilt, over HTTPS, from a grip that is not flat", async (t) => {
  const game = await startGame(t);
  const phone = await openPhone(t, game.joinUrl);
  const grip = ([right, forward]) => {
    const [pitch, roll] = [0.7 - 0.42 * forward, 0.42 * right];
    return [-Math.sin(roll), Math.cos(roll) * Math.sin(pitch), Math.cos(roll) * Math.cos(pitch)].map((g) => 9.81 * g);
  };
  await phone.playWithTilt(grip([0, 0]));
  assert.match(phone.page.url(), /^https:/);
  await playAndLook(game, phone, (move) => phone.setAccel(grip(move ?? [0, 0])));
});

test("the touch stick, over HTTP", async (t) => {
  const game = await startGame(t);
  const phone = await openPhone(t, game.joinUrl);
  await phone.playWithStick();
  assert.match(phone.page.url(), /^http:/);
  await playAndLook(game, phone, (move) => phone.holdStick(move));
});

test("a phone pauses, wins and plays again", async (t) => {
  const game = await startGame(t, { level: { ...FIELD, rules: { goal_kinds: ["cube"] } } });
  const phone = await openPhone(t, game.joinUrl);
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  await phone.press("pause");
  await phone.waitFor({ phase: "paused" });
  await phone.press("confirm");
  await phone.waitFor({ phase: "playing" });
  await phone.holdStick([0, 1]);
  await phone.waitFor({ phase: "won" });
  await phone.holdStick(null);
  await phone.press("confirm");
  await game.waitForTick("a new round", ({ tick }) => tick === 1);
});

test("the bubble, size and clock follow the game, and pickups and bumps are felt, in Japanese", async (t) => {
  const cube = { ...FIELD.kinds.cube, name_ja: "<b>角砂糖" };
  const wall = { box: [20, 2, 1], at: [0, 1, -4] };
  const level = { ...FIELD, rules: { growth: 40 }, kinds: { ...FIELD.kinds, cube }, scenery: [...FIELD.scenery, wall] };
  const game = await startGame(t, { level });
  const prepare = (page) =>
    page.addInitScript(() => {
      window.buzzes = [];
      navigator.vibrate = (pattern) => window.buzzes.push(pattern);
    });
  const phone = await openPhone(t, game.joinUrl, { locale: "ja-JP", prepare });
  const { page } = phone;
  const waitForBubble = (wanted) =>
    until(`the bubble at ${wanted}`, async () => {
      const [pad, bubble] = await Promise.all(["#pad", "#knob"].map((id) => page.locator(id).boundingBox()));
      const off = (start, size) => (bubble[start] + bubble[size] / 2 - pad[start] - pad[size] / 2) / pad[size];
      return [off("x", "width"), -off("y", "height")].every((share, axis) => Math.abs(share - wanted[axis] / 3) < 0.05);
    });
  const waitForBuzz = (what, passes) =>
    until(what, async () => (await page.evaluate(() => window.buzzes)).some((ms) => ms.length === 1 && passes(ms[0])));
  await phone.playWithTilt();
  await phone.waitFor({ phase: "playing" });
  assert.equal(await page.innerText("#size-number"), "25.0");

  await phone.setAccel([0, -4, 9]);
  await page.locator("#message", { hasText: "<b>角砂糖" }).waitFor();
  await waitForBubble([0, 1]);
  await waitForBuzz("a pickup's short buzz", (ms) => ms <= 35);
  await game.waitForEvent("bump");
  await waitForBuzz("a bump's longer one", (ms) => ms > 35);
  await phone.setAccel([-4, 0, 9]);
  await waitForBubble([1, 0]);
  await phone.press("recentre");
  await waitForBubble([0, 0]);

  await phone.press("pause");
  await phone.waitFor({ phase: "paused" });
  const last = game.ticks().at(-1);
  assert.ok(last.diameter > 0.26);
  assert.equal(await page.innerText("#size-number"), (last.diameter * 100).toFixed(1));
  const [minutes, seconds] = (await page.innerText("#clock-text")).split(":").map(Number);
  assert.equal(minutes * 60 + seconds, Math.floor(last.t));
});
