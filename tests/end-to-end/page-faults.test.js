// The page against the real game, through everything that goes wrong with a phone and its Wi-Fi.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startBystander } from "../../remote/tests/support/bystander.js";
import { openPhone } from "../../remote/tests/support/phone.js";
import { LOOPBACK, startHost } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { startWifi } from "../../remote/tests/support/wifi.js";
import { FIELD, speedOf, startGame } from "./game.js";

const TICK_S = 1 / 120;
const NEUTRAL_WITHIN_S = 0.5;
const SILENCE_S = 5;
// With nothing to pick up, the ball slows only when it is no longer pushed.
const LEVEL = { ...FIELD, props: [] };
const SMALL = ["--window", "320x180"];

/** Waits until the ball rolls ahead at a steady speed, and returns that speed. */
function waitForCruise(game) {
  return until("a steady speed", () => {
    const speeds = game.ticks().slice(-20).map(({ velocity }) => -velocity[2]);
    return speeds[0] > 0.5 && Math.max(...speeds) - Math.min(...speeds) < 0.001 && speeds[0];
  });
}

/** Call it as the fault begins. It counts the game's own ticks from its next frame, however late that is. */
async function assertGoesNeutral(t, game, cruise) {
  const before = game.ticks().length;
  const from = await until("the game's next frame", () => game.ticks().length > before && game.ticks().length);
  const slowed = await game.waitForTick("the ball to slow", (tick) => speedOf(tick) < cruise - 0.005, before);
  const tookS = Math.max(0, slowed.tick - from) * TICK_S;
  t.diagnostic(`neutral after ${Math.round(tookS * 1000)} ms`);
  assert.ok(tookS <= NEUTRAL_WITHIN_S, `the ball was pushed for ${tookS} s more`);
}

async function passTicks(game, seconds) {
  const end = game.ticks().length + seconds / TICK_S;
  await until(`${seconds} s of the game`, () => game.ticks().length >= end);
}

/** The page is back with pictures and the ball, and that has lain still since the tick `rested`. */
async function assertBackAtRest(game, phone, rested, slackMS = 0.01) {
  await phone.waitFor({ link: "joined", screen: "play", phase: "playing" });
  await phone.waitForFrames(3);
  await phone.page.locator("#new-grip").waitFor({ state: "hidden" });
  await passTicks(game, 0.3);
  const fastest = Math.max(...game.ticks().slice(rested.tick).map(speedOf));
  assert.ok(fastest < slackMS, `the ball moved at ${fastest} m/s`);
  assert.deepEqual(phone.errors, []);
}

async function assertSays(phone, words) {
  await phone.page.locator("#trouble", { hasText: words }).waitFor();
}

/** Returns what lists the link's states from now on. Some are too brief to be seen by polling. */
async function recordLinks(phone) {
  await phone.page.evaluate(() => {
    const links = (window.links = new Set());
    const note = () => links.add(document.body.dataset.link);
    new MutationObserver(note).observe(document.body, { attributes: true });
  });
  return () => phone.page.evaluate(() => [...window.links]);
}

const isSocket = (request) => request.includes("/link/socket");

/** Each takes the phone away, and returns what brings it back. */
const ABSENCES = {
  async locked(phone) {
    const wake = await phone.freeze();
    const lockedLongEnough = sleep(2200);
    return () => lockedLongEnough.then(wake);
  },
  async "sent to the background"(phone) {
    await phone.setHidden(true);
    return () => phone.setHidden(false);
  },
  async reloaded(phone) {
    const gate = {};
    const opened = new Promise((resolve) => (gate.open = resolve));
    await phone.page.route("**/main.js", (route) => opened.then(() => route.continue()), { times: 1 });
    await phone.page.reload({ waitUntil: "commit" });
    return gate.open;
  },
};

// They mostly wait, so two run at a time.
describe("faults", { concurrency: 2 }, () => {
  test("the touch stick, through a bad Wi-Fi, with another player waiting for the ball", async (t) => {
    const game = await startGame(t, { level: LEVEL, args: SMALL });
    const wifi = await startWifi(t, game);
    const phone = await openPhone(t, wifi.joinUrl);
    await phone.playWithStick();
    await phone.waitFor({ phase: "playing" });
    await startBystander(t, game, [1, 0]);
    const cruise = async () => {
      await phone.holdStick([0, 1]);
      return waitForCruise(game);
    };
    const stop = async () => {
      await phone.holdStick(null);
      await game.waitForRest();
    };

    await t.test("cut in the middle of a frame", async () => {
      await phone.waitFor({ transport: "socket" });
      await cruise();
      await wifi.cutMidFrame();
      await wifi.cutMidFrame(); // the socket first, and now the poll that took over
      await phone.waitForFrames(5);
      await phone.waitFor({ link: "joined", phase: "playing" });
      await waitForCruise(game); // the thumb never lifted
      await stop();
    });

    for (const [name, leave] of Object.entries(ABSENCES)) {
      await t.test(name, async (step) => {
        const speed = await cruise();
        const comeBack = await leave(phone);
        const rested = await assertGoesNeutral(step, game, speed).then(game.waitForRest).finally(comeBack);
        // No event has said that the finger lifted, as on a real phone.
        await assertBackAtRest(game, phone, rested);
        await phone.holdStick(null);
      });
    }

    await t.test("5 s of silence", async (step) => {
      await phone.waitFor({ transport: "socket" });
      const speed = await cruise();
      wifi.silent = true;
      const silence = sleep(SILENCE_S * 1000);
      await assertGoesNeutral(step, game, speed);
      await assertSays(phone, "Reconnecting");
      await phone.holdStick(null); // the game has yet to hear all that was sent before this
      const rested = await game.waitForRest();
      await silence;
      wifi.silent = false;
      // What the network held up arrives in one burst, and one frame of the game may fall inside it.
      await assertBackAtRest(game, phone, rested, speed / 2);
    });

    await t.test("one request hangs while the others work", async () => {
      wifi.hangs = isSocket;
      await phone.page.reload(); // so that no socket is in use, or nearly so
      await phone.waitFor({ link: "joined", screen: "play" });
      for (const path of ["/link/poll", "/link/send"]) {
        const links = await recordLinks(phone);
        let hung = false;
        wifi.hangs = (request) => isSocket(request) || (!hung && (hung = request.includes(path)));
        await until("the page to give that request up", async () => hung && (await links()).includes("lost"));
        await phone.waitFor({ link: "joined", transport: "requests" });
        await phone.waitForFrames(3);
      }
      await cruise();
      await stop();
    });

    await t.test("locked while an input waits for a request to end", async (step) => {
      const speed = await cruise();
      const held = [];
      await phone.page.route("**/link/send/*", (route) => held.push(route), { times: 2 });
      await until("both requests to be under way", () => held.length === 2);
      await phone.holdStick([0, 0.9]);
      const comeBack = await ABSENCES.locked(phone);
      // They still push the ball, so its time to let go counts from when the game has answered them.
      await Promise.all(held.map(async (route) => {
        const url = Object.assign(new URL(route.request().url()), { hostname: LOOPBACK }).href;
        const response = await route.fetch({ url });
        assert.ok(response.ok());
        await route.fulfill({ response });
      }));
      const rested = await assertGoesNeutral(step, game, speed).then(game.waitForRest).finally(comeBack);
      await assertBackAtRest(game, phone, rested);
    });

    assert.ok(game.ticks().every(({ ball }) => Math.abs(ball[0]) < 0.05), "the other player never had the ball");
  });

  test("a WebSocket that never opens, a slow link, and a WebSocket that falls silent", async (t) => {
    const game = await startGame(t, { level: LEVEL, args: SMALL });
    const wifi = await startWifi(t, game);
    wifi.hangs = isSocket;
    const phone = await openPhone(t, wifi.joinUrl);
    await phone.playWithStick();
    const links = await recordLinks(phone);
    await until("the socket to hang", () => wifi.hungCount);
    await phone.holdStick([0, 1]);
    await waitForCruise(game);
    await phone.holdStick(null);

    wifi.bytesPerS = 10000;
    await game.waitForRest();
    await phone.waitForFrames(4);
    assert.deepEqual(await links(), ["joined"], "nor is a slow link a lost one");
    wifi.bytesPerS = Infinity;

    wifi.hangs = () => false;
    await phone.page.reload();
    await phone.waitFor({ transport: "socket" });
    wifi.bytesPerS = 10000;
    await phone.holdStick([0, 1]);
    await waitForCruise(game); // input does not wait behind the pictures
    await phone.holdStick(null);
    await game.waitForRest();
    wifi.bytesPerS = Infinity;
    await phone.waitFor({ transport: "socket" });
    wifi.hangs = isSocket;
    await phone.waitFor({ transport: "requests", link: "joined" });
    await phone.waitForFrames(3);
    await phone.holdStick([0, 1]);
    await waitForCruise(game);
  });

  test("tilt takes a new grip after the phone is turned or put away", async (t) => {
    const game = await startGame(t, { level: LEVEL, args: SMALL });
    const phone = await openPhone(t, game.joinUrl);
    const pitched = (radians) => [0, 9.81 * Math.sin(radians), 9.81 * Math.cos(radians)];
    let grip = 1.4;
    await phone.playWithTilt(pitched(grip));
    await phone.waitFor({ phase: "playing" });

    for (const [name, leave] of Object.entries(ABSENCES)) {
      await t.test(name, async (step) => {
        grip -= 0.45; // a full lean forward, which is also how the phone is held on coming back
        await phone.setAccel(pitched(grip));
        const speed = await waitForCruise(game);
        const comeBack = await leave(phone);
        const rested = await assertGoesNeutral(step, game, speed).then(game.waitForRest).finally(comeBack);
        await assertBackAtRest(game, phone, rested);
      });
    }

    await t.test("turned sideways, either way, and back", async () => {
      const rested = await game.waitForRest();
      for (const [angle, accel] of [[90, [6.3, 0, 7.5]], [270, [-4, 0, 8.96]], [0, pitched(0.7)]]) {
        await phone.rotate(angle);
        await phone.page.locator("#new-grip").waitFor();
        await phone.setAccel(accel);
        await assertBackAtRest(game, phone, rested);
      }
      await phone.setAccel(pitched(0.25));
      await waitForCruise(game);
    });
  });

  test("the game is restarted: cleanly, killed, and with a new code", async (t) => {
    let game = await startGame(t, { level: LEVEL, args: SMALL });
    const { levelPath, port } = game;
    const restart = (code) => startHost(t, "korokoro", [levelPath, "--headless", ...SMALL], { port, code });
    const phone = await openPhone(t, game.joinUrl);
    await phone.playWithStick();
    for (const [signal, words] of [["SIGTERM", "has closed"], ["SIGKILL", "Reconnecting"]]) {
      await phone.waitForFrames(20);
      await game.stop(signal);
      await assertSays(phone, words);
      game = await restart();
      await phone.waitFor({ link: "joined", screen: "play" });
    }
    await phone.waitForFrames(3);
    await game.stop();
    await restart("NEW7");
    await phone.waitFor({ screen: "code" });
    assert.match(await phone.page.innerText("#code-problem"), /new code/);
    await phone.page.fill("#code", "NEW7");
    await phone.tap("#code-form button");
    await phone.playWithStick();
    await phone.waitForFrames(3);
    assert.deepEqual(phone.errors, []);
  });
});
