// Missions through korokoro-level: the shipped ones, and those of a level's own.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { BEADS, listMissions, runOnLevel, withRules } from "./checking.js";
import { writeJson } from "./game.js";

test("every mission passes check, and the expert earns three stars in it", async (t) => {
  const missions = await listMissions(t);
  assert.ok(missions.length >= 24);
  for (const { name, mission } of missions) {
    const { status, stderr, report } = await runOnLevel(t, "check", name, ["--json"]);
    const found = [status, stderr, report.mission, report.proof.winnable, report.warnings, report.misplaced.groups];
    assert.deepEqual([name, ...found, report.bot.runs[0].stars], [name, 0, "", mission, true, [], [], 3]);
  }
});

test("a hunt in a three-minute level ends with its last find", async (t) => {
  const hunt = {
    base: "room-3min",
    rules: { goal_kinds: ["gem"] },
    kinds: { gem: { parts: [{ box: [0.02, 0.02, 0.02] }] } },
    scatter: [{ kind: "gem", count: 2, area: [[-2.2, 1.2], [-1, 2.2]] }],
  };
  const path = writeJson(temporaryFolder(t), "hunt.json", hunt);
  const { outcome, seconds } = JSON.parse((await run(t, "korokoro-sim", [path, "--bot", "--json"])).stdout);
  assert.deepEqual([outcome, seconds < 120], ["won", true]);
});

test("list has the levels in the data folder too, even a broken one, and nothing else from there", async (t) => {
  const data = temporaryFolder(t);
  const folder = join(data, "levels");
  mkdirSync(folder);
  const path = writeJson(folder, "mine.json", withRules(BEADS, { mission: { type: "few" } }));
  const broken = writeJson(folder, "half.json", '{"ball": ');
  writeFileSync(join(folder, "notes.txt"), "to do");
  const { stdout, stderr } = await run(t, "korokoro-level", ["list", "--json", "--data-dir", data]);
  const levels = JSON.parse(stdout);
  assert.deepEqual(levels.slice(-2), [{ name: "half", path: broken, mission: null }, { name: "mine", path, mission: "few" }]);
  assert.equal(levels.find(({ name }) => name === "desk").mission, null);
  assert.match(stderr, /half\.json/);
});

test("check refuses a size that too few pickups cannot make, and says what to change", async (t) => {
  const level = withRules(BEADS, { mission: { type: "few", pickups: 5 } });
  const { status, stdout } = await runOnLevel(t, "check", level, ["--no-bot"]);
  assert.equal(status, 1);
  assert.match(stdout, /largest 5 things[^]*allow more pickups/);
});

test("tune finds a growth for a mission", async (t) => {
  const level = withRules(BEADS, { seconds: 200, mission: { type: "size" } });
  const { report } = await runOnLevel(t, "tune", level, ["--seconds", 20, "--skill", "expert", "--seeds", 2, "--json"]);
  assert.ok(report.found && Math.abs(report.seconds.median - 20) < 3);
});

test("a level's mistakes in a mission are named, with the remedy", async (t) => {
  const cases = [
    [{ mission: { type: "moast" } }, /rules\.mission\.type.*most/],
    [{ mission: { type: "most", family: "sweats" } }, /rules\.mission\.family.*sweets/],
    [{ mission: { type: "avoid", family: "animals" } }, /no prop of this family/],
    [{ mission: { type: "race" }, stars: [10, 20] }, /rules\.stars.*swap/],
  ];
  for (const [rules, message] of cases) {
    const { status, stderr } = await runOnLevel(t, "check", withRules(BEADS, rules));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
