// Saving a level's files while the game runs, in the ways that editors and exporters do.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { run, runTool, start, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, startGame, writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";

const SMALL = ["--window", "160x90"];
const TEXTURES = new URL("../../assets/textures/", import.meta.url);
const PLAIN = { ...FIELD, scenery: FIELD.scenery.slice(0, 1) };
const withBall = (diameter, level = PLAIN) => ({ ...level, ball: { at: [0, 0, 0], diameter } });
const isAlarm = (r, g, b) => r === 176 && g === 28 && b === 36;
const reloadsOf = (game) => game.stderr.match(/^reloaded /gm)?.length ?? 0;

/** The game on its title screen, with `waitForPicture(what, passes)`. */
async function startWatched(t, level) {
  const frames = temporaryFolder(t);
  const game = await startGame(t, { level, args: [...SMALL, "--frames", frames, "--frame-every", 0.1] });
  const waitForPicture = (what, passes) =>
    until(what, () => {
      const whole = readdirSync(frames).sort().at(-2);
      return whole && passes(decodePng(readFileSync(join(frames, whole))));
    });
  /** Does `save`, and waits until the game has taken it. */
  async function reloadAfter(save) {
    const before = reloadsOf(game);
    await save();
    await until("a reload", () => reloadsOf(game) > before);
  }
  return Object.assign(game, { waitForPicture, reloadAfter });
}

function steer(t, game, input) {
  const script = writeJson(game.folder, "input.json", input);
  return start(t, "korokoro-remote", [game.address, "--code", game.code, "--headless", "--input", script]);
}

describe("reloading", { concurrency: 5 }, () => {
  test("every way of saving is seen, and a broken save keeps the last good level", async (t) => {
    const floored = (color) => ({ ...PLAIN, scenery: [{ ...PLAIN.scenery[0], color }] });
    const [RED, GREEN, BLUE] = ["#ff0000", "#00ff00", "#0000ff"].map((color) => JSON.stringify(floored(color)));
    const game = await startWatched(t, JSON.parse(RED));
    const showsFloor = (channel) => (picture) =>
      shareOf(picture, (...rgb) => rgb.every((value, index) => (index === channel ? value > 150 : value < 60))) > 0.1;
    const showsFault = (picture) => shareOf(picture, isAlarm) > 0.01;
    await game.waitForPicture("the red floor", showsFloor(0));

    writeFileSync(game.levelPath, GREEN);
    await game.waitForPicture("a save in place, of the same size", showsFloor(1));
    renameSync(writeJson(game.folder, "level.tmp", BLUE), game.levelPath);
    await game.waitForPicture("a save by renaming", showsFloor(2));

    const slowly = await open(game.levelPath, "w");
    await slowly.write(RED.slice(0, 60));
    await game.waitForPicture("the fault over the old floor", (picture) => showsFault(picture) && showsFloor(2)(picture));
    assert.match(game.stderr, /level\.json: line 1: /);
    await slowly.write(RED.slice(60));
    await slowly.close();
    await game.waitForPicture("the mended level", (picture) => !showsFault(picture) && showsFloor(0)(picture));

    rmSync(game.levelPath);
    await until("the loss to be told", () => /level\.json: cannot open it/.test(game.stderr));
    const crowded = { ...floored("#00ff00"), scatter: [{ kind: "crate", count: 9, area: [[5, 5], [6, 6]] }] };
    writeJson(game.folder, "level.json", crowded);
    await until("a level that cannot begin to be refused", () => /too little room/.test(game.stderr));
    await game.waitForPicture("the old floor still", (picture) => showsFault(picture) && showsFloor(0)(picture));
    writeFileSync(game.levelPath, GREEN);
    await game.waitForPicture("the level put back", (picture) => !showsFault(picture) && showsFloor(1)(picture));
    assert.equal((await game.stop()).status, 0);
  });

  test("a base and a texture are watched, even before they exist", async (t) => {
    const game = await startWatched(t, PLAIN);
    const poster = { box: [1, 1, 0.1], at: [0, 0.5, -2], texture: "poster.png" };
    writeJson(game.folder, "level.json", { base: "./base.json", scenery: [poster] });
    await until("the missing base to be told", () => /no level file .*base\.json/.test(game.stderr));
    await game.reloadAfter(() => writeJson(game.folder, "base.json", PLAIN));
    const picture = join(game.folder, "poster.png");
    for (const name of ["letter-A.png", "letter-B.png"]) {
      await game.reloadAfter(() => copyFileSync(new URL(name, TEXTURES), picture));
    }
    writeFileSync(picture, readFileSync(picture).subarray(0, 100));
    await game.waitForPicture("a cut picture's fault", (shown) => shareOf(shown, isAlarm) > 0.01);
    await game.reloadAfter(() => copyFileSync(new URL("letter-C.png", TEXTURES), picture));
    await game.reloadAfter(() => writeJson(game.folder, "base.json", withBall(0.3)));
    await game.stop();
    assert.equal(game.report().diameter, 0.3);
  });

  test("the ball keeps its place and its phone, unless it is walled in or the start is moved", async (t) => {
    const game = await startGame(t, { level: PLAIN, args: SMALL });
    const phone = steer(t, game, [{ at: 0, stick: [0, 1] }]);
    /** The last tick of the old round, and the first of the new. */
    async function save(level) {
      const from = game.ticks().length;
      writeJson(game.folder, "level.json", level);
      await game.waitForTick("the new ball", ({ diameter }) => diameter === level.ball.diameter, from);
      const ticks = game.ticks();
      const first = ticks.findLastIndex(({ tick }) => tick === 1);
      return [ticks[first - 1], ticks[first]];
    }
    await game.waitForTick("the ball to roll off", ({ ball }) => ball[2] < -1.5);
    const [before, after] = await save(withBall(0.3));
    assert.ok(Math.hypot(before.ball[0] - after.ball[0], before.ball[2] - after.ball[2]) < 0.05);
    await game.waitForTick("the phone to roll it on", ({ ball }) => ball[2] < after.ball[2] - 0.2);

    const wall = { box: [100, 4, 199], at: [0, 2, -100] };
    const [, walledIn] = await save(withBall(0.32, { ...PLAIN, scenery: [...PLAIN.scenery, wall] }));
    assert.ok(Math.abs(walledIn.ball[2]) < 0.01);
    const [, moved] = await save({ ...PLAIN, ball: { at: [7, 0, 7], diameter: 0.34 } });
    assert.ok(Math.abs(moved.ball[0] - 7) < 0.01);
    assert.ok(phone.running && phone.stderr === "");
  });

  test("play goes on during a slow load, and a recording is of the new level alone", async (t) => {
    const replay = join(temporaryFolder(t), "round.replay");
    const level = { ...PLAIN, rules: { goal_diameter: 50 } };
    const game = await startGame(t, { level, args: [...SMALL, "--record", replay] });
    steer(t, game, [{ at: 0, stick: [0, 1] }]);
    await game.waitForTick("the ball to roll off", ({ ball }) => ball[2] < -0.3);

    // A pipe holds the load up for as long as nothing is written to it.
    const pipe = join(game.folder, "pipe");
    await runTool(t, "mkfifo", [pipe]);
    renameSync(pipe, game.levelPath);
    const held = await open(game.levelPath, "w");
    const heldAt = game.ticks().at(-1).tick;
    await game.waitForTick("more ticks", ({ tick }) => tick > heldAt + 30);
    renameSync(writeJson(game.folder, "next.json", withBall(0.3, level)), game.levelPath);
    await held.writeFile(JSON.stringify(withBall(0.9, level)));
    await held.close();

    await game.waitForTick("the new round", ({ tick, diameter }) => tick > 30 && diameter >= 0.3);
    await game.stop();
    assert.ok(game.ticks().every(({ diameter }) => diameter < 0.9), "the load that was overtaken is dropped");
    const again = await run(t, "korokoro-sim", ["--replay", replay, "--json"]);
    assert.deepEqual([again.status, again.stderr, JSON.parse(again.stdout).hash], [0, "", game.report().hash]);
  });

  test("a stand takes a save between turns, and never under a visitor", async (t) => {
    const level = { ...PLAIN, rules: { goal_kinds: ["cube"] } };
    const stand = await startGame(t, { level, args: [...SMALL, "--stand", "--result-seconds", 1] });
    const visitor = await visit(t, stand, "native");
    visitor.input = { has_stick: 1, stick: [0, 0] };
    await visitor.wish("ready");
    await visitor.reach("playing");
    const from = stand.ticks().length;
    writeJson(stand.folder, "level.json", withBall(0.5, level));
    await until("a second of the turn", () => stand.ticks().length > from + 120);
    visitor.input = { has_stick: 1, stick: [0.02, 0.7] };
    await visitor.reach("finished");
    await visitor.wish("ready");
    await stand.waitForTick("the new level", ({ diameter }) => diameter >= 0.5, from);
    assert.match(stand.stderr, /^score 1: .*, 0\.25\d m, won\n(.*\n)*reloaded /m);
  });
});
