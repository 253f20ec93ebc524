// The real game and the real korokoro-remote, together on loopback.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine, run, start, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readJson, speedOf, startGame, writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";

const FLAT = [0, 0, 9.81];

function remoteArgs(game, input) {
  return [game.address, "--code", game.code, "--headless", "--input", writeJson(game.folder, "input.json", input)];
}

test("tilt rolls the ball, a finger turns the camera, and pictures come back", async (t) => {
  const replay = join(temporaryFolder(t), "round.replay");
  const game = await startGame(t, { args: ["--record", replay] });
  const [frames, reportPath] = [join(game.folder, "frames"), join(game.folder, "remote.json")];
  const input = [
    { at: 0, accel: FLAT },
    { at: 4.5, accel: [0, -4, 8.96] },
    { at: 7, accel: [-4, 0, 8.96] },
    { at: 8, accel: FLAT },
    { at: 10, touch: [0.25, 0.5] },
    { at: 10.3, touch: [0.75, 0.5] },
    { at: 10.6, touch: null },
  ];
  const result = await run(t, "korokoro-remote", [
    ...remoteArgs(game, input), "--seconds", 11.5, "--frames", frames, "--report", reportPath,
  ]);
  assert.deepEqual([result.status, result.stderr], [0, ""]);
  assert.deepEqual(await game.stop().then(({ status, stderr }) => [status, stderr]), [0, ""]);

  const ticks = game.ticks();
  assert.equal(speedOf(ticks[30]), 0, "flat is neutral");
  const ahead = ticks.find(({ ball }) => ball[2] < -1);
  assert.ok(Math.abs(ahead.ball[0]) < 0.02, "lowering the top edge rolls straight ahead");
  assert.ok(ticks.at(-1).ball[0] > 0.3, "lowering the right edge rolls right");
  const stuck = ticks.flatMap(({ events }) => events.filter(({ type }) => type === "stick").map(({ prop }) => prop));
  assert.deepEqual(stuck, [0, 1, 2]);

  const rested = ticks[ticks.findLastIndex((tick) => Math.hypot(tick.velocity[0], tick.velocity[2]) > 0.001) + 1];
  const turned = ticks.at(-1).heading - rested.heading;
  assert.ok(Math.abs(turned + 90) < 1, `half a screen's drag turns 90° right, not ${turned}`);
  assert.ok(ticks.at(-1).camera[0] < ticks.at(-1).ball[0] - 0.5, "the camera has gone round to the left");

  const names = readdirSync(frames).sort();
  const pictures = names.map((name) => decodePng(readFileSync(join(frames, name))));
  assert.deepEqual([pictures[0].width, pictures[0].height], [640, 360]);
  assert.ok(pictures.every(({ width, height }) => Math.abs(width / height - 16 / 9) < 0.01), "a busy machine may shrink them");
  assert.ok(new Set(pictures.map(({ rows }) => rows.toString("latin1"))).size > 20, "the pictures change");
  assert.ok(shareOf(pictures.at(-1), (r, g, b) => g > 130 && r < 110 && b < 110) > 0.005, "the green ball is in the picture");
  const report = readJson(reportPath);
  assert.deepEqual([report.frames, report.notices], [names.length, names.length]);

  const again = await run(t, "korokoro-sim", [game.levelPath, "--replay", replay, "--json"]);
  assert.deepEqual([again.status, JSON.parse(again.stdout).hash], [0, game.report().hash], "it replays bit for bit");
});

test("a phone that vanishes leaves the ball coasting to rest, and the game running", async (t) => {
  const game = await startGame(t);
  const remote = start(t, "korokoro-remote", remoteArgs(game, [{ at: 0, stick: [0, 1] }]));
  const rolling = await game.waitForTick("the ball to get going", (tick) => speedOf(tick) > 0.7);
  await remote.stop("SIGKILL");
  const rest = await game.waitForRest();
  assert.ok(rest.ball[2] < rolling.ball[2] - 0.1, "it coasts");
  const later = await game.waitForTick("the game to go on", ({ tick }) => tick > rest.tick + 240);
  assert.ok(Math.abs(later.ball[2] - rest.ball[2]) < 0.001);

  start(t, "korokoro-remote", remoteArgs(game, [{ at: 0, stick: [1, 0] }]));
  await game.waitForTick("another phone to take the ball", ({ ball }) => ball[0] > 0.3);
});

test("a wrong code is turned away, and starts nothing", async (t) => {
  const game = await startGame(t);
  assertOneLine(await run(t, "korokoro-remote", [game.address, "--code", "WRONG", "--headless"]), 1, /code/);
  assert.deepEqual(game.ticks(), []);
});

for (const quality of ["plain", "smooth"]) {
  test(`of a 3840x2160 window, only the phone's pixels are read back (${quality})`, async (t) => {
    const folder = temporaryFolder(t);
    const [frames, reportPath] = [join(folder, "frames"), join(folder, "report.json")];
    const game = await startHost(t, "korokoro", [
      writeJson(folder, "level.json", FIELD), "--headless", "--window", "3840x2160", "--quality", quality, "--report", reportPath,
    ]);
    const remote = start(t, "korokoro-remote", [game.address, "--code", game.code, "--headless", "--frames", frames]);
    await until("three frames", () => existsSync(frames) && readdirSync(frames).length > 3, 60000);
    await remote.stop();
    await game.stop();

    const picture = decodePng(readFileSync(join(frames, readdirSync(frames).sort()[0])));
    assert.deepEqual([picture.width, picture.height], [640, 360]);
    const isGreen = (r, g, b) => g > 130 && r < 110 && b < 110;
    assert.ok(shareOf(picture, isGreen, [0.3, 0.3, 0.7, 0.9]) > 0.02, "the ball is in the middle");
    assert.ok(shareOf(picture, (r, g, b) => b > r + 20, [0, 0, 1, 0.05]) > 0.9, "the sky is at the top");
    const { bytes_read_back: bytes, frames: drawn } = readJson(reportPath);
    assert.ok(bytes > 0 && bytes % (640 * 360 * 4) === 0 && bytes <= drawn * 640 * 360 * 4, `${bytes} bytes in ${drawn} frames`);
  });
}
