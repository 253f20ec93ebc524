// What a player sees of the coach, in the window's pixels, and the bot in the game.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { findOnPath, run, startDisplay, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { isGauge, isPaper, isSign, readTrace, startGame, writeJson, yard } from "./game.js";
import { decodePng, shareOf } from "./png.js";

const OVER_BALL = [0.44, 0.34, 0.56, 0.54];
const HINT_CARD = [0.42, 0.88, 0.48, 0.96];
const LESSONS = [[0.11, 0.5, 0.26, 0.74], [0.74, 0.5, 0.89, 0.74]];

const hintsIn = (ticks) => ticks.filter(({ events }) => events.some(({ type }) => type === "hint"));
const picturesIn = (folder) => readdirSync(folder).sort().map((name) => decodePng(readFileSync(join(folder, name))));
const lessonsIn = (picture) => LESSONS.map((area) => shareOf(picture, isPaper, area) > 0.3);

/** Plays `input` in korokoro-sim, and returns the window at each second of its replay. */
async function watch(t, level, input, seconds, args = []) {
  const [folder, frames] = [temporaryFolder(t), temporaryFolder(t)];
  const [path, replay] = [writeJson(folder, "level.json", level), join(folder, "round.replay")];
  await run(t, "korokoro-sim", [path, "--input", writeJson(folder, "input.json", input), "--seconds", seconds, "--record", replay]);
  const game = await startGame(t, { level: path, args: ["--replay", replay, "--fast", "--frames", frames, ...args] });
  assert.equal((await game.exited).status, 0);
  return { pictures: picturesIn(frames), ticks: game.ticks() };
}

/** The newest whole picture of a game that is still running. */
function waitForPicture(what, frames, passes) {
  return until(what, () => {
    const name = readdirSync(frames).sort().at(-2);
    return name && passes(decodePng(readFileSync(join(frames, name))));
  });
}

for (const scale of [1, 40]) {
  test(`an idle ball of ${0.25 * scale} m is shown the way round a wall after 10 s, and not before`, async (t) => {
    const { pictures, ticks } = await watch(t, yard(scale), [], 12);
    assert.ok(hintsIn(ticks)[0].t >= 10 && hintsIn(ticks)[0].t < 11);
    for (const picture of pictures.slice(0, 10)) {
      assert.deepEqual([shareOf(picture, isSign), shareOf(picture, isPaper, HINT_CARD)], [0, 0]);
      assert.deepEqual(lessonsIn(picture), [false, false], "a replay has no lesson");
    }
    const hinted = pictures[11];
    assert.ok(shareOf(hinted, isSign, OVER_BALL) > 0.1, "the arrow");
    assert.ok(shareOf(hinted, isPaper, HINT_CARD) > 0.5, "the line");
    assert.ok(shareOf(hinted, isSign, [0.25, 0.35, 0.43, 0.65]) > 0.005, "the trail goes round the near end");
    assert.equal(shareOf(hinted, isSign, [0.57, 0.35, 1, 0.85]), 0, "and not round the far one");
    assert.ok(shareOf(hinted, isSign, [0.5, 0.1, 0.65, 0.33]) > 0.01, "the pin shows through the wall");
  });
}

test("the arrow is as plain with the way behind the camera", async (t) => {
  const { pictures } = await watch(t, yard(), [{ at: 1, press: "turn" }], 12);
  assert.ok(shareOf(pictures[11], isSign, OVER_BALL) > 0.1);
  assert.equal(shareOf(pictures[11], isSign, [0, 0, 1, 0.33]), 0);
});

test("--no-hints leaves out the hint, its arrow and its line", async (t) => {
  const { pictures, ticks } = await watch(t, yard(), [], 12, ["--no-hints"]);
  assert.deepEqual([hintsIn(ticks), shareOf(pictures[11], isSign), shareOf(pictures[11], isPaper, HINT_CARD)], [[], 0, 0]);
});

test("a bump fills the gauge by how near the ball is, for a moment", async (t) => {
  const filled = [];
  for (const volume of [0.0001, 0.003]) {
    const level = yard();
    level.kinds.crate.volume = volume;
    const { pictures } = await watch(t, level, [{ at: 0, move: [1, 0] }, { at: 1.5, move: [0, 0] }], 6);
    const gauges = pictures.map((picture) => shareOf(picture, isGauge, [0.68, 0.15, 0.77, 0.31]));
    assert.deepEqual([gauges[0], gauges[5]], [0, 0]);
    filled.push(gauges[2]);
  }
  assert.ok(filled[1] > 0.01 && filled[0] > 2 * filled[1], `${filled}`);
});

test("keys put each lesson away, and H turns the coach off and on", async (t) => {
  const [env, frames] = [await startDisplay(t, "640x360"), temporaryFolder(t)];
  const xdotool = (...args) => run(t, findOnPath("xdotool"), args, { env });
  const game = await startGame(t, { level: yard(), env, args: ["--window", "640x360", "--frames", frames, "--frame-every", 0.1] });
  const waitForLessons = (wanted) =>
    waitForPicture(`lessons ${wanted}`, frames, (picture) => String(lessonsIn(picture)) === String(wanted));
  await until("the round to start", async () => (await xdotool("key", "Return"), game.ticks().length));
  await waitForLessons([true, true]);
  await xdotool("key", "F5", "h"); // frozen, so that a slow machine does not run out of lesson
  await waitForLessons([false, false]);
  await xdotool("key", "h");
  await waitForLessons([true, true]);
  await xdotool("keydown", "q", "key", "F5");
  await waitForLessons([true, false]);
  await xdotool("keyup", "q");
  await waitForPicture("the arrow", frames, (picture) => shareOf(picture, isSign, OVER_BALL) > 0.1);
  await xdotool("key", "h");
  await waitForPicture("no arrow", frames, (picture) => shareOf(picture, isSign) === 0);
});

for (const [what, level, args, outcome] of [
  ["wins", yard(), ["--bot"], "won"],
  ["wins as a novice", yard(), ["--skill", "novice", "--seed", 3], "won"],
  ["gives up", { ...yard(), rules: { goal_kinds: ["crate"] } }, ["--bot"], "stopped"],
]) {
  test(`the game's bot ${what} exactly as korokoro-sim's does`, async (t) => {
    const [folder, frames] = [temporaryFolder(t), temporaryFolder(t)];
    const [replay, trace] = [join(folder, "bot.replay"), join(folder, "sim.jsonl")];
    const game = await startGame(t, { level, args: [...args, "--fast", "--record", replay, "--frames", frames, "--frame-every", 2] });
    assert.equal((await game.exited).status, 0);
    const simulate = async (...more) => JSON.parse((await run(t, "korokoro-sim", [game.levelPath, "--json", ...more])).stdout);
    const { hash } = await simulate(...args, "--trace", trace);
    assert.deepEqual([game.report().outcome, game.report().hash], [outcome, hash]);
    assert.deepEqual(game.ticks().at(-1), readTrace(trace).at(-1));
    assert.equal((await simulate("--replay", replay)).hash, hash);
    const picture = decodePng(readFileSync(join(frames, "0000001.png")));
    assert.deepEqual(lessonsIn(picture), [false, false]);
    assert.ok(shareOf(picture, isPaper, [0.53, 0.91, 0.565, 0.96]) > 0.4, "its tag");
  });
}
