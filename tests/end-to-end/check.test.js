// korokoro-level check, as a level's designer meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { assertNear, BEADS, FLOOR, runOnLevel, withRules } from "./checking.js";
import { writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";

const sphereVolume = (diameter) => (Math.PI / 6) * diameter ** 3;
const sphereDiameter = (volume) => Math.cbrt((volume * 6) / Math.PI);
const prove = (t, level, ...args) => runOnLevel(t, "check", level, ["--no-bot", ...args]);

const STUCK = {
  ...BEADS,
  rules: { stick_ratio: 0.005, growth: 8 },
  kinds: { ...BEADS.kinds, tin: { name: "Tea tin", parts: [{ box: [0.05, 0.05, 0.05] }] } },
  props: [{ kind: "tin", at: [3, 0, 1] }],
  scatter: [{ ...BEADS.scatter[0], count: 12 }],
};

const SHELF = {
  ...BEADS,
  rules: {},
  scenery: [FLOOR, { box: [1, 0.05, 1], at: [2, 1.475, 2] }],
  props: [
    { kind: "bead", at: [0, 0, -1] },
    { kind: "bead", at: [2, 1.5, 2] },
  ],
  scatter: [],
};

test("a dead end gives the size, the next kind and the missing volume, with no display", async (t) => {
  const env = { DISPLAY: undefined, SDL_VIDEODRIVER: "none", MESA_GL_VERSION_OVERRIDE: "2.1" };
  const { status, report } = await runOnLevel(t, "check", STUCK, ["--json"], { env });
  const reached = sphereVolume(0.25) + 8 * 12 * 0.03 ** 3;
  assert.deepEqual(
    [status, report.winnable, report.props, report.kinds, report.start_diameter],
    [1, false, 13, 2, 0.25],
  );
  assert.equal(report.dead_end.next_kind, "tin");
  assertNear(report.dead_end.diameter, sphereDiameter(reached), 1e-5);
  assertNear(report.max_diameter, sphereDiameter(reached), 1e-5);
  assertNear(report.dead_end.missing_volume, (0.05 ** 3 / 0.005 - reached) / 8, 1e-3);
  assertNear(report.tightest.offered_volume, 12 * 0.03 ** 3, 1e-5);
  assert.deepEqual(report.never_had.groups, [
    { cause: "too_big", kind: "tin", count: 1, examples: [{ prop: 0, at: [3, 0, 1] }] },
  ]);
  assert.equal(report.bot.runs[0].outcome, "gave_up");

  const { stdout } = await prove(t, STUCK);
  assert.match(stdout, /stops at 0\.274 m, and tea tins need 0\.3628 m/);
  assert.match(stdout, /Remedy: add 66 beads, or raise stick_ratio to 0\.012, or raise growth to 52\n/);
  assert.match(stdout, /The level cannot be won\n/);
});

test("each remedy, applied, makes the level winnable", async (t) => {
  for (const [level, count] of [
    [STUCK, 3],
    [withRules(STUCK, { goal_diameter: 0.33 }), 3],
  ]) {
    const { remedies } = (await prove(t, level, "--json")).report.dead_end;
    assert.ok(Object.keys(remedies).length >= count, JSON.stringify(remedies));
    for (const [name, value] of Object.entries(remedies)) {
      const added = { ...level, scatter: [...level.scatter, { ...level.scatter[0], ...value }] };
      const { status, report } = await runOnLevel(
        t,
        "check",
        name === "add" ? added : withRules(level, { [name]: value }),
        ["--json"],
      );
      assert.deepEqual(
        [status, report.proof.winnable, report.dead_end, report.bot.won],
        [0, true, null, 1],
        name,
      );
    }
  }
});

test("a winnable level gives its tightest rung, and obeys --set and --seed", async (t) => {
  const { status, report } = await prove(t, BEADS, "--json", "--set", "growth=10", "--seed", 7);
  assert.deepEqual(
    [status, report.winnable, report.dead_end, report.bot, report.seed],
    [0, true, null, null, 7],
  );
  assertNear(report.tightest.needed_volume, (sphereVolume(0.4) - sphereVolume(0.25)) / 10, 1e-3);
  assert.ok(report.tightest.margin >= 1 && report.tightest.margin <= 1.6);
  const { stdout } = await prove(t, BEADS, "--set", "growth=10");
  assert.equal(
    stdout.match(/Tightest rung: the goal at 0\.4 m, with a margin of (at least )?1\.\d\d/)[1] === undefined,
    report.proof.exact_margins,
  );
});

test("there is advice for a prop out of reach, for no goal and for no growth", async (t) => {
  const { status, report } = await prove(t, SHELF, "--json");
  assert.deepEqual([status, report.dead_end.cause, report.dead_end.prop], [1, "out_of_reach", 1]);
  assert.match((await prove(t, SHELF)).stdout, /needs prop 1 \(bead at \[2, 1\.5, 2\]\).*\nRemedy: move it/);
  const both = { ...STUCK, scenery: SHELF.scenery, props: [...SHELF.props, ...STUCK.props] };
  assert.match((await prove(t, both)).stdout, /Remedy: first bring prop 1 /);
  const empty = await runOnLevel(t, "check", { ball: {}, scenery: [FLOOR] });
  assert.equal(empty.status, 1);
  assert.match(empty.stdout, /Remedy: add props.*\nThe level cannot be won: it has no goal/);
  assert.match((await prove(t, withRules(BEADS, { growth: 0 }))).stdout, /growth is 0\nRemedy: raise growth/);
});

test("faults are listed by place, capped, and do not fail the check", async (t) => {
  const props = [
    { kind: "bead", at: [3, 0.1, 0], row: { count: 40, step: [0, 0, 0.05] } },
    { kind: "matchbox", at: [-3, -0.01, 0], heading: 30 },
  ];
  const level = { ...BEADS, name: "a\u001b[2J\nb", ball: { at: [0, -0.1, 0] }, props };
  const { status, report } = await prove(t, level, "--json");
  assert.deepEqual([status, report.misplaced.count, report.ball_fault], [0, 41, "overlaps_scenery"]);
  assert.deepEqual(
    report.misplaced.groups.map((g) => [g.cause, g.count, g.examples.length]),
    [
      ["floats", 40, 10],
      ["overlaps_scenery", 1, 1],
    ],
  );
  const { stdout } = await prove(t, level);
  assert.match(stdout, /^a\?\[2J\?b: /);
  assert.match(stdout, /Floating: 40\n {2}40 beads: #0 at \[3, 0\.1, 0\] by 0\.1 m, .*and 37 more\n/);
  assert.match(stdout, /1 matchbox: #40 at \[-3, -0\.01, 0\]/);
  assert.match(stdout, /WARNING: the ball starts 0\.1 m inside scenery/);
});

test("the bot plays the round that korokoro-sim does, on each seed", async (t) => {
  const path = writeJson(temporaryFolder(t), "beads.json", BEADS);
  const { report } = await runOnLevel(t, "check", path, [
    "--json",
    "--skill",
    "casual",
    "--runs",
    3,
    "--seed",
    4,
  ]);
  assert.deepEqual(
    report.bot.runs.map(({ seed }) => seed),
    [4, 5, 6],
  );
  const times = report.bot.runs.map(({ seconds }) => seconds);
  assert.deepEqual(
    Object.values(report.bot.seconds),
    [...times].sort((a, b) => a - b),
  );
  const alone = await run(t, "korokoro-sim", [path, "--skill", "casual", "--seed", 6, "--json"]);
  assert.equal(JSON.parse(alone.stdout).seconds, times[2]);
});

test("a loss on a proved level is a warning, which names the clock where that is why", async (t) => {
  const { seconds } = (await runOnLevel(t, "check", BEADS, ["--json"])).report.bot.runs[0];
  const late = await runOnLevel(t, "check", withRules(BEADS, { seconds: seconds / 2 }));
  assert.equal(late.status, 0);
  assert.match(
    late.stdout,
    /too late for the clock.*\nThe level can be won\nWARNING: the clock beats the expert/,
  );
  const far = {
    ...SHELF,
    scenery: [{ ...FLOOR, box: [400, 0.2, 400] }],
    props: [{ kind: "bead", at: [0, 0, -150] }],
  };
  const crawl = await runOnLevel(t, "check", far, [
    "--set",
    "speed_scale=0.1",
    "--set",
    "accelerate_s=10",
    "--set",
    "steer_s=10",
    "--set",
    "park_speed=1",
  ]);
  assert.equal(crawl.status, 0);
  assert.match(crawl.stdout, /WARNING: the level can be won on paper, but the expert bot lost 1 of 1/);
});

test("a win by the bot overrules the proof", async (t) => {
  // The proof keeps to the ground, and in play the ball takes this bead as it falls past.
  const level = { ...SHELF, ball: { at: [0, 2, 0] }, props: [{ kind: "bead", at: [0, 1, 0], fixed: true }] };
  const { status, report } = await runOnLevel(t, "check", level, ["--json"]);
  assert.deepEqual([status, report.winnable, report.proof.winnable, report.dead_end], [0, true, false, null]);
});

test("the picture marks a dead end, and shows the props under a ceiling", async (t) => {
  const output = join(temporaryFolder(t), "chart.png");
  const draw = async (level, status) => {
    assert.equal((await prove(t, level, "-o", output)).status, status);
    return decodePng(readFileSync(output));
  };
  const [ladder, map] = [
    [0, 0.2, 0.42, 1],
    [0.45, 0.04, 0.98, 0.86],
  ];
  const red = (r, g, b) => r > 200 && g < 60 && b < 60;
  const blue = (r, g, b) => r < 60 && g < 60 && b > 120;
  const open = await draw(BEADS, 0);
  assert.deepEqual([shareOf(open, red, ladder), shareOf(open, red, map)], [0, 0]);
  assert.ok(shareOf(open, blue, map) > 0.005);
  const roofed = await draw({ ...BEADS, scenery: [FLOOR, { ...FLOOR, at: [0, 2.5, 0] }] }, 0);
  const floor = (r, g, b) => r > 240 && g > 235 && b > 225;
  assertNear(shareOf(roofed, floor, map), shareOf(open, floor, map), 0.1);
  assert.ok(shareOf(await draw(STUCK, 1), red, ladder) > 0);
  assert.ok(shareOf(await draw(SHELF, 1), red, map) > 0);
});

test("bad input gets status 2, and no level is written over", async (t) => {
  const folder = temporaryFolder(t);
  const base = writeJson(folder, "base.json", BEADS);
  const own = writeJson(folder, "own.json", { base: "base.json" });
  assertOneLine(
    await prove(t, writeJson(folder, "cut.json", "{"), "-o", join(folder, "a.png")),
    2,
    /cut\.json: line 1/,
  );
  assertOneLine(await prove(t, own, "-o", base), 2, /would be lost/);
  assertOneLine(await runOnLevel(t, "preview", own, ["-o", base]), 2, /would be lost/);
  assertOneLine(await run(t, "korokoro-sim", [own, "--seconds", 1, "--trace", base]), 2, /would be lost/);
  const full = writeJson(folder, "full.json", {
    base: "base.json",
    scatter: [{ ...BEADS.scatter[0], count: 90000 }],
  });
  assertOneLine(
    await prove(t, writeJson(folder, "top.json", { base: full })),
    2,
    /full\.json: scatter\[0\]: too little/,
  );
  assertOneLine(await prove(t, own, "-o", join(folder, "no", "a.png")), 2, /cannot write/);
  assertOneLine(await prove(t, own, "--set", "grwth=2"), 2, /did you mean "growth"/);
  assertOneLine(await prove(t, own, "--runs", 2), 2, /leave out --no-bot/);
  assertOneLine(await runOnLevel(t, "check", own, ["--skill", "pro"]), 2, /novice, casual, expert or evolved/);
  assertOneLine(await runOnLevel(t, "chek", own), 2, /did you mean "check"/);
  assert.deepEqual(JSON.parse(readFileSync(base)), BEADS);
});

test("a pit is listed with its place, and what the planner simplifies is named", async (t) => {
  const level = {
    ...BEADS,
    scenery: [
      { box: [8, 1, 6], at: [0, -0.5, 0] },
      { box: [2, 1, 2], at: [0, -1.5, -4], conveyor: [1, 0, 0] },
      { box: [2, 3, 0.1], at: [0, 0, -4], ring: { count: 3, radius: 1, arc: 180 }, heading: -90 },
    ],
  };
  const { report } = await prove(t, level, "--json");
  assert.deepEqual(report.traps.map(({ type, at }) => [type, Math.round(at[1]), Math.round(at[2])]), [["pit", -1, -4]]);
  assert.match(report.not_understood, /conveyors as still floor/);
  assert.match((await prove(t, level)).stdout, /a pit at \[.*give it a ramp or steps/);
  const plain = (await prove(t, BEADS, "--json")).report;
  assert.deepEqual([plain.traps, plain.not_understood], [[], null]);
});

test("a ball that starts inside scenery is moved, and both programs say where to", async (t) => {
  const level = writeJson(temporaryFolder(t), "inside.json", { ...BEADS, scenery: [FLOOR, { box: [1, 2, 1] }] });
  const { stderr } = await run(t, "korokoro-sim", [level, "--seconds", "0.1"]);
  const [, place] = /inside\.json: ball\.at: the ball would start inside scenery, so it starts at (\[.*\])/.exec(stderr);
  const [x, y, z] = JSON.parse(place);
  assert.ok(Math.hypot(...[x, z].map((out) => Math.max(Math.abs(out) - 0.5, 0))) > 0.12 && Math.abs(y) < 0.01, place);
  assert.match((await prove(t, level, "--json")).report.warnings[0], /meanwhile the game starts it at/);
});

test("props that are buried in a hill do not use up the proof's work", async (t) => {
  const level = {
    rules: { stick_ratio: 0.1, growth: 1.5, goal_diameter: 9 },
    ball: { at: [0, 0, 14], diameter: 0.3 },
    scenery: [{ box: [40, 1, 40], at: [0, -0.5, 0] }, { sphere: [18, 6, 18], at: [-7, -1.5, -6] }],
    props: [{ kind: "acorn", at: [-7, 0, -6], ring: { count: 20, radius: 2 } }],
    scatter: [{ kind: ["daisy", "tennis-ball", "gnome", "pumpkin"], count: 200, area: [[-18, 3], [18, 18]] }],
  };
  const { report } = await prove(t, level, "--json");
  assert.deepEqual([report.winnable, report.proof.cut_short], [false, false]);
});
