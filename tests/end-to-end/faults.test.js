// What a bad network does to the real game's ball, read from its trace, and what the real
// korokoro-remote says meanwhile.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { start, startHost } from "../../remote/tests/support/programs.js";
import { startRelay } from "../../remote/tests/support/relay.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readTrace, speedOf, startGame, writeJson } from "./game.js";

const BARE_FIELD = { ...FIELD, scenery: FIELD.scenery.slice(0, 1), props: [] };
const SMALL_WINDOW = ["--window", "320x180"];
const LOST = "lost the game: reconnecting";
const BACK = "back in the game";

/**
 * Rolls forward with a trembling camera finger. Each input that arrives turns the camera a little,
 * so the trace itself shows when the last one came, however slow the machine is.
 */
const TREMBLING = Array.from({ length: 6000 }, (_, step) => ({
  at: step / 40,
  stick: [0, 1],
  touch: [0.5 + (step % 7) / 2000, 0.5],
}));

function startRemote(t, game, address, name, steps) {
  const input = writeJson(game.folder, name, steps);
  const remote = start(t, "korokoro-remote", [address, "--code", game.code, "--headless", "--input", input]);
  remote.waitToSay = (words) => until(`the remote to say "${words}"`, () => remote.stderr.trimEnd().endsWith(words));
  return remote;
}

/** The ball is rolling at full speed when this returns. */
async function startRolling(t) {
  const game = await startGame(t, { level: BARE_FIELD, args: SMALL_WINDOW });
  const relay = await startRelay(t, game.port);
  const remote = startRemote(t, game, relay.address, "player.json", TREMBLING);
  const rolling = await game.waitForTick("the ball to get going", (tick) => speedOf(tick) > 0.5);
  const cruising = await game.waitForTick("full speed", (tick) => tick.t > rolling.t + 1.5);
  return { game, relay, remote, fullSpeed: speedOf(cruising) };
}

/** Seconds from the last input that the game had until the ball, which has since stopped, began to slow. */
function secondsToNeutral(ticks, fullSpeed) {
  const lastSteered = ticks.findLastIndex((tick) => speedOf(tick) > 0.99 * fullSpeed);
  const lastInput = ticks.findLastIndex((tick, i) => i <= lastSteered && tick.heading !== ticks[i - 1].heading);
  return ticks[lastSteered].t - ticks[lastInput].t;
}

test("a player who drops out coasts within 500 ms, and keeps the ball from one who waits", async (t) => {
  const { game, relay, remote, fullSpeed } = await startRolling(t);
  const rival = startRemote(t, game, game.address, "rival.json", [{ at: 0, stick: [0, -1] }]);

  for (const [fault, seconds] of [["no-udp", 2], ["silence", 5]]) {
    const { lost } = await relay.tell(fault);
    const began = performance.now();
    await remote.waitToSay(LOST);
    await game.waitForTick("the ball to slow", (tick) => speedOf(tick) < fullSpeed / 2);
    const neutralS = secondsToNeutral(game.ticks(), fullSpeed);
    t.diagnostic(`${fault}: neutral after ${Math.round(1000 * neutralS)} ms`);
    assert.ok(neutralS > 0.2 && neutralS <= 0.5, `${fault}: neutral after ${neutralS} s`);
    await until("the fault to have lasted", () => performance.now() - began > 1000 * seconds);

    assert.ok((await relay.tell("perfect")).lost > lost);
    const mended = performance.now();
    await remote.waitToSay(BACK);
    t.diagnostic(`${fault}: back ${Math.round(performance.now() - mended)} ms after the network`);
    const rolling = await game.waitForTick("the ball to roll on", (tick) => speedOf(tick) > 0.995 * fullSpeed);
    await game.waitForTick("it to cruise", (tick) => tick.t > rolling.t + 0.5);
  }
  assert.ok(game.ticks().every(({ velocity }) => velocity[2] < 0.01), "the rival never rolled it back");

  await remote.stop();
  await game.waitForTick("the rival, who was there all along, to get the ball", ({ velocity }) => velocity[2] > 0.3);
  assert.equal(rival.stderr, "");
});

test("the ball rolls on through loss, reordering, doubling and a cut in TCP", async (t) => {
  const { game, relay, remote, fullSpeed } = await startRolling(t);
  const from = game.ticks().length;

  await relay.tell("cut");
  await remote.waitToSay(BACK);
  await relay.tell("no-tcp");
  await remote.waitToSay("the controls still work: reconnecting");
  const blind = game.ticks().at(-1);
  await game.waitForTick("a second with no picture", (tick) => tick.t > blind.t + 1);
  await relay.tell("lossy");
  await remote.waitToSay(BACK);
  await until("enough bad luck", async () => {
    const { cut, lost, doubled, reordered } = await relay.tell("count");
    return cut === 1 && Math.min(lost, doubled, reordered) >= 30;
  });
  const slowest = Math.min(...game.ticks().slice(from).map(speedOf));
  assert.ok(slowest > 0.95 * fullSpeed, `it slowed from ${fullSpeed} to ${slowest} m/s`);
});

test("the remote rolls the ball of a game that was killed or closed, and started again", async (t) => {
  const first = await startGame(t, { level: BARE_FIELD, args: SMALL_WINDOW });
  const relay = await startRelay(t, first.port);
  const remote = startRemote(t, first, relay.address, "player.json", [{ at: 0, stick: [0, 1] }]);
  const waitForRoll = (ticks) => until("the ball to roll", () => ticks().some(({ ball }) => ball[2] < -0.1));
  await waitForRoll(first.ticks);

  let game = first;
  for (const [signal, news] of [["SIGKILL", LOST], ["SIGTERM", "waiting for it to start again"]]) {
    await game.stop(signal);
    await remote.waitToSay(news);
    const trace = join(first.folder, `${signal}.jsonl`);
    const args = [first.levelPath, "--headless", ...SMALL_WINDOW, "--trace", trace];
    game = await startHost(t, "korokoro", args, { port: first.port });
    await remote.waitToSay(BACK);
    await waitForRoll(() => readTrace(trace));
  }
  assert.equal((await remote.stop()).status, 0);
});
