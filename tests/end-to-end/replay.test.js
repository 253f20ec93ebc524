// Recording and replaying as a user does, and the files that a run can write.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import {
  assertOneLine,
  freePort,
  LOOPBACK,
  run,
  temporaryFolder,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readJson, readTrace, startGame, writeJson } from "./game.js";

const INPUT = [
  { at: 0, move: [0, 1] },
  { at: 1.5, look: [0.5, 0] },
  { at: 2, look: [0, 0], press: "dash" },
];
const TICKS = 300;
const END_RECORD_SIZE = 22;

async function simulate(t, args, options) {
  const result = await run(t, "korokoro-sim", [...args, "--json"], options);
  return { ...result, report: result.stdout && JSON.parse(result.stdout) };
}

async function replayInGame(t, args) {
  const folder = temporaryFolder(t);
  const report = join(folder, "report.json");
  const link = ["--bind", LOOPBACK, "--port", await freePort(), "--data-dir", folder];
  const result = await run(t, "korokoro", [
    "--fast",
    "--headless",
    "--window",
    "320x180",
    "--report",
    report,
    ...link,
    ...args,
  ]);
  return { ...result, report: existsSync(report) && readJson(report) };
}

async function record(t, args = []) {
  const folder = temporaryFolder(t);
  const level = writeJson(folder, "level.json", { ...FIELD, name: "Field" });
  const [input, replay] = [writeJson(folder, "input.json", INPUT), join(folder, "round.replay")];
  const result = await simulate(t, [
    level,
    "--input",
    input,
    "--seconds",
    TICKS / 120,
    "--record",
    replay,
    ...args,
  ]);
  assert.deepEqual([result.status, result.stderr, result.report.picked], [0, "", 3]);
  return { folder, level, replay, bytes: readFileSync(replay), report: result.report };
}

test("a replay gives the same round in both programs, and the game records it again byte for byte", async (t) => {
  const { folder, replay, bytes, report } = await record(t, [
    "--seed",
    8,
    "--set",
    "growth=9",
    "--set",
    "dash_speed=3",
  ]);
  const again = join(folder, "again.replay");
  const results = [
    await simulate(t, ["--replay", replay]),
    await replayInGame(t, ["--replay", replay, "--record", again]),
  ];
  for (const result of results) {
    assert.equal(result.status, 0, result.stderr);
    assert.deepEqual(
      [result.report.hash, result.report.ball, result.report.seed],
      [report.hash, report.ball, 8],
    );
    assert.deepEqual(result.report.replay, {
      diverged_at: null,
      ticks: TICKS,
      complete: true,
      outcome: "stopped",
      diameter: report.diameter,
      picked: 3,
    });
  }
  assert.deepEqual(readFileSync(again), bytes);
});

test("a replay that diverges names the tick and gets status 1", async (t) => {
  const { folder, bytes } = await record(t);
  bytes[bytes.length - END_RECORD_SIZE - 2] ^= 1; // the check of the last tick but one
  const args = ["--replay", writeJson(folder, "changed.replay", bytes)];
  for (const result of [await simulate(t, args), await replayInGame(t, args)]) {
    assert.equal(result.status, 1, result.stderr);
    assert.match(result.stderr, /changed\.replay: the replay diverges at tick 299 .*3 picked up/);
    assert.deepEqual([result.report.replay.diverged_at, result.report.ticks], [299, TICKS]);
  }
});

test("a replay that is cut short plays as far as it goes", async (t) => {
  const { folder, bytes } = await record(t);
  const args = ["--replay", writeJson(folder, "cut.replay", bytes.subarray(0, -END_RECORD_SIZE - 10))];
  for (const result of [await simulate(t, args), await replayInGame(t, args)]) {
    assert.equal(result.status, 0, result.stderr);
    assert.match(result.stderr, /cut short; playing its first 290 ticks/);
    assert.deepEqual(result.report.replay, { diverged_at: null, ticks: 290, complete: false });
  }
});

test("a replay that cannot be played gets status 2", async (t) => {
  const { folder, level, replay, bytes } = await record(t);
  bytes[8] = 4;
  const cases = [
    [["room", "--replay", replay], /another level, "Field"/],
    [["--replay", level], /level\.json: this is not a replay/],
    [["--replay", join(folder, "none")], /none: cannot open it/],
    [["--replay", writeJson(folder, "new.replay", bytes)], /format 4 is newer/],
    [["--replay", replay, "--record", replay], /would be lost/],
    [["--replay", replay, "--record", join(folder, "out"), "--trace", `${folder}/./out`], /two outputs/],
  ];
  for (const [args, pattern] of cases) {
    assertOneLine(await simulate(t, args), 2, pattern);
    assertOneLine(await replayInGame(t, args), 2, pattern);
  }
});

test("a replay and its level can move together", async (t) => {
  const { folder, report } = await record(t);
  const moved = join(folder, "moved");
  mkdirSync(moved);
  for (const name of ["level.json", "round.replay"]) renameSync(join(folder, name), join(moved, name));
  assert.equal((await simulate(t, ["--replay", "round.replay"], { cwd: moved })).report.hash, report.hash);
});

test("--frames numbers its pictures from 0, by the round's clock", async (t) => {
  const { folder, replay } = await record(t);
  const frames = join(folder, "new", "frames");
  const result = await replayInGame(t, ["--replay", replay, "--frames", frames, "--frame-every", 0.6]);
  assert.equal(result.status, 0, result.stderr);
  const names = readdirSync(frames).sort();
  assert.deepEqual(names, ["0000000.png", "0000001.png", "0000002.png", "0000003.png", "0000004.png"]);
  const pictures = names.map((name) => readFileSync(join(frames, name)));
  for (const png of pictures) {
    assert.deepEqual(
      [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
      ["PNG", 320, 180],
    );
  }
  assert.equal(new Set(pictures.map((png) => png.toString("base64"))).size, names.length);
});

test("a replay's frames are the same with and without --fast, and keep exact time", async (t) => {
  const { folder, level, replay } = await record(t);
  const [fast, inTime] = [join(folder, "fast"), join(folder, "in-time")];
  const film = (frames, every) => [
    "--replay",
    replay,
    "--window",
    "128x72",
    "--frames",
    frames,
    "--frame-every",
    every,
  ];
  const picturesIn = (frames) =>
    readdirSync(frames)
      .sort()
      .map((name) => readFileSync(join(frames, name), "base64"));
  await replayInGame(t, film(fast, "1/30"));
  const pictures = picturesIn(fast);
  assert.equal(pictures.length, TICKS / 4 + 1);

  const game = await startGame(t, { level, args: film(inTime, "1/30") });
  await until("the film to begin", () => readdirSync(inTime).length > 5);
  writeJson(folder, "level.json", { ...FIELD, name: "Field", sky: "red" }); // a replay takes no notice
  game.child.kill("SIGSTOP"); // as on a slow machine
  await sleep(400);
  game.child.kill("SIGCONT");
  await until("the film's end", () => readdirSync(inTime).length > pictures.length);
  assert.deepEqual(await game.stop().then(({ status, stderr }) => [status, stderr]), [0, ""]);
  const slow = picturesIn(inTime);
  assert.equal(
    pictures.findIndex((picture, index) => picture !== slow[index]),
    -1,
  );
  assertOneLine(await replayInGame(t, film(fast, "1/0")), 2, /--frame-every.*1\/30/);
});

test("--trace has a line for each tick, the same from both programs", async (t) => {
  const { folder, replay, report } = await record(t);
  const [ofSim, ofGame] = [join(folder, "sim.jsonl"), join(folder, "game.jsonl")];
  await simulate(t, ["--replay", replay, "--trace", ofSim, "--trace-bodies"]);
  await replayInGame(t, ["--replay", replay, "--trace", ofGame, "--trace-bodies"]);
  const ticks = readTrace(ofSim);
  assert.deepEqual(readTrace(ofGame), ticks);
  assert.equal(ticks.length, TICKS);
  for (const [index, tick] of ticks.entries()) {
    assert.equal(tick.tick, index + 1);
    assert.ok(Math.abs(tick.t - tick.tick / 120) < 1e-6);
    for (const field of ["ball", "velocity", "camera"])
      assert.equal(tick[field].filter(Number.isFinite).length, 3);
    assert.ok(tick.diameter >= 0.25 && Array.isArray(tick.bodies));
  }
  const sticks = ticks.flatMap((tick) => tick.events).filter((event) => event.type === "stick");
  assert.deepEqual(
    sticks.map((event) => event.prop),
    [0, 1, 2],
  );
  assert.deepEqual([ticks.at(-1).ball, ticks.at(-1).diameter], [report.ball, report.diameter]);
});

test("--profile is Trace Event JSON whose slices do not overlap", async (t) => {
  const { folder, replay } = await record(t);
  const profile = join(folder, "profile.json");
  for (const play of [simulate, replayInGame]) {
    assert.equal((await play(t, ["--replay", replay, "--profile", profile])).status, 0);
    const slices = readJson(profile).traceEvents;
    let freeFrom = 0;
    for (const { name, ph, ts, dur, pid, tid } of slices) {
      assert.deepEqual([typeof name, ph, typeof pid, typeof tid], ["string", "X", "number", "number"]);
      assert.ok(ts >= freeFrom && dur >= 0, `${name} at ${ts} begins before ${freeFrom}`);
      freeFrom = ts + dur;
    }
    assert.equal(slices.filter((slice) => slice.name === "physics").length, TICKS);
  }
});
