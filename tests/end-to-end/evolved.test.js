// korokoro-sim train, and the evolved player in rounds, parties and a mission.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine } from "../../remote/tests/support/programs.js";
import { BEADS, runOnLevel, withRules } from "./checking.js";
import { workspace } from "./scenarios.js";

const SHORT = ["--population", 12, "--rooms", 2, "--seconds", 5, "--seed", 3];
const TINY = ["--population", 2, "--rooms", 1, "--seconds", 1];
const read = (sim, name) => readFileSync(join(sim.cwd, name), "utf8");
const report = async (sim, ...args) => JSON.parse((await sim(...args, "--json")).stdout);

test("fitness rises, to the same weights on one thread as on two with a stop half-way", async (t) => {
  const sim = workspace(t);
  assert.equal((await sim("train", ...SHORT, "--generations", 8, "--jobs", 1, "-o", "one.json")).status, 0);
  await sim("train", ...SHORT, "--generations", 3, "--jobs", 2, "-o", "two.json");
  const resumed = await sim("train", ...SHORT, "--generations", 8, "--jobs", 2, "-o", "two.json");
  assert.match(resumed.stdout, /^Going on from generation 3 /);
  assert.equal(read(sim, "two.json"), read(sim, "one.json"));

  const trials = JSON.parse(read(sim, "one.checkpoint.json")).history.map(([, , trial]) => trial - 1);
  assert.ok(trials.at(-1) > 2 * trials[0], `${trials}`);
  assert.match(read(sim, "one.svg"), /Fitness/);
  const own = await report(sim, "desk", "--weights", "one.json", "--seconds", 5);
  assert.notEqual(own.hash, (await report(sim, "desk", "--skill", "evolved", "--seconds", 5)).hash);
  assert.ok(own.picked > 0);
});

test("it trains on a level of one's own, with any layers, and overwrites no other training", async (t) => {
  const sim = workspace(t, { "beads.json": BEADS });
  const train = (...args) => sim("train", "cases/beads.json", ...TINY, "--generations", 1, ...args);
  for (const [layers, sizes] of [["0", [13, 3]], ["7,5,9", [13, 7, 5, 9, 3]]]) {
    await train("--layers", layers, "-o", `${layers}.json`);
    assert.deepEqual(JSON.parse(read(sim, `${layers}.json`)).layers, sizes);
  }
  const before = read(sim, "0.json");
  assertOneLine(await train("--layers", 4, "-o", "0.json"), 2, /0\.checkpoint\.json: it is of another training/);
  assertOneLine(await train("-o", "cases/beads.json"), 2, /is there already/);
  assertOneLine(await train("--layers", "900,900"), 2, /over the limit/);
  assertOneLine(await train("--layers", "4,,4"), 2, /such as 16,8/);
  writeFileSync(join(sim.cwd, "cases/beads.json"), JSON.stringify(withRules(BEADS, { growth: 1 })));
  assertOneLine(await train("--layers", 0, "-o", "0.json"), 2, /edited since/);
  assert.equal(read(sim, "0.json"), before);

  writeFileSync(join(sim.cwd, "short.json"), JSON.stringify({ ...JSON.parse(before), weights: [1] }));
  assertOneLine(await sim("desk", "--weights", "short.json"), 2, /short\.json: weights: there are 1 weights/);
  assertOneLine(await sim("desk", "--weights", "cases/beads.json"), 2, /not a player's weights/);
});

test("an invariant that breaks in training leaves a scenario that breaks it on the same tick", async (t) => {
  // A ball that dashes at sixty times its top speed drives props into the walls.
  const settings = "speed_scale=0.1 gravity_scale=0.1 steer_s=10 knock_bounce=1 dash_speed=60 dash_s=10 leash_d=50 " +
    "prop_density=100 prop_rolling_drag=1 awake_budget=1";
  const sim = workspace(t);
  const sets = settings.split(" ").flatMap((setting) => ["--set", setting]);
  const { status, stdout } = await sim("train", ...TINY, "--from", "evolved", "--seconds", 6, "--generations", 1, ...sets);
  assert.equal(status, 1);
  const [, tick, path] = stdout.match(/at tick (\d+)\n {6}as a scenario: (.*)/);
  assert.ok(tick > 60);
  assert.match((await sim("test", path)).stdout, new RegExp(`invariant: .* at tick ${tick} `));
});

test("the shipped player outgrows the casual bot, and replays without its weights", async (t) => {
  const sim = workspace(t);
  const round = (...args) => report(sim, "room", "--seconds", 30, ...args);
  const evolved = await round("--skill", "evolved", "--record", "a.replay");
  assert.ok(evolved.diameter > (await round("--skill", "casual")).diameter);
  assert.equal((await report(sim, "--replay", "a.replay")).hash, evolved.hash);
  const { report: checked } = await runOnLevel(t, "check", BEADS, ["--skill", "evolved", "--json"]);
  assert.equal(checked.bot.runs[0].outcome, "won");
});

test("in a party it keeps close to the player, unless its pace is fixed", async (t) => {
  const sim = workspace(t);
  const party = ["desk-3min", "--party", "versus", "--players", 2, "--seconds", 40];
  const sizes = async (...args) => (await report(sim, ...party, ...args)).balls.map(({ diameter }) => diameter);
  const idle = await sizes();
  assert.deepEqual(idle, await sizes("--rival", "evolved"));
  const [player, rival] = await sizes("--skill", "expert", "--rival", "evolved");
  assert.ok(idle[1] < rival && rival < player && rival > player / 2, `${idle[1]} ${rival} ${player}`);
  assert.ok((await sizes("--rival-pace", 1))[1] > 1.5 * idle[1]);
});

test("a mission's rival wins against nobody, and loses to the expert", async (t) => {
  const sim = workspace(t);
  const idle = await report(sim, "harvest", "--rival-pace", 0.5, "--record", "a.replay");
  assert.deepEqual([idle.outcome, idle.stars, idle.goal_at], ["lost", 0, null]);
  assert.equal((await report(sim, "--replay", "a.replay")).hash, idle.hash);
  assert.equal((await report(sim, "harvest", "--bot")).stars, 3);
  assertOneLine(await sim("harvest", "--save", "a.json"), 2, /has a rival/);
});
