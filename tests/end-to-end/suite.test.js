// korokoro-sim's test, sweep and diff, as an engineer uses them: above all, that they can fail.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine, run } from "../../remote/tests/support/programs.js";
import { FIELD } from "./game.js";
import { scenario, workspace } from "./scenarios.js";

test("each kind of expectation fails with expected, actual and the tick", async (t) => {
  const cases = [
    [{ at: 2, "ball.picked": 2 }, /ball\.picked: expected 2, actual 3 at tick 240 /],
    [{ at: "end", "round.outcome": "won" }, /expected won at the end, actual playing at tick 360 /],
    [{ always: true, "ball.z": { min: -0.0001 } }, /expected at least -0\.0001 always, actual -0\.000\d+ at tick 1 /],
    [{ always: [1, 2], "change(ball.z)": { min: -0.001 } }, /at tick 121 /],
    [{ eventually: [0, 1], "ball.x": { near: 5, within: 1 } }, /expected 4 to 6 eventually, nearest was 0 /],
    [{ always: true, "step(ball.picked)": 0 }, /expected 0 always, actual 1 /],
    [{ at: 1, "prop[0].state": "dormant" }, /expected dormant, actual stuck/],
  ];
  for (const [expectation, pattern] of cases) {
    const { status, stdout } = await workspace(t, { "a.json": scenario([expectation]) })("test", "cases");
    assert.equal(status, 1);
    assert.match(stdout, pattern);
    assert.match(stdout, /^0 passed, 1 failed$/m);
  }
  const early = scenario([{ at: 3, "ball.picked": 3 }], { level: { ...FIELD, rules: { goal_kinds: ["cube"] } } });
  assert.match((await workspace(t, { "a.json": early })("test", "cases")).stdout, /the round ended at tick \d+, before/);
});

test("a scenario that could pass in silence is an error", async (t) => {
  const cases = [
    [scenario([]), /expects nothing/],
    [scenario([{ at: 1 }]), /expect\[0\]: expects nothing/],
    [scenario([{ at: 1, "ball.x": {} }]), /expects nothing/],
    [scenario([{ "ball.x": 0 }]), /say when/],
    [scenario([{ at: 9, "ball.x": 0 }]), /after the scenario ends/],
    [scenario([{ at: 1, "ball.pickd": 0 }]), /did you mean "ball\.picked"/],
    [scenario([{ at: 1, "prop[4].x": 0 }]), /no prop 4/],
    [scenario([{ at: 1, "ball.x": { near: 0 } }]), /"within" is missing/],
    [FIELD, /not a scenario/],
  ];
  for (const [file, pattern] of cases) assertOneLine(await workspace(t, { "a.json": file })("test", "cases"), 2, pattern);
  const typo = await workspace(t, { "a.json": scenario([{ at: 1, "ball.x": { min: -1, mxa: -2 } }]) })("test", "cases");
  assert.equal(typo.status, 2);
  assertOneLine(await workspace(t)("test", "cases"), 2, /no scenario was run/);
});

test("a failure leaves a replay, and a command that shows it", async (t) => {
  const sim = workspace(t, { "it's.json": scenario([{ at: 1, "ball.x": 9 }], { diameters: [2], set: { growth: 3 } }) });
  const { stdout } = await sim("test", "cases");
  const [, command] = stdout.match(/watch it: (.*)/);
  const echoed = await run(t, "/bin/sh", ["-c", `printf '%s\\n' ${command}`]);
  const [game, ...args] = echoed.stdout.trim().split("\n");
  assert.ok(existsSync(game));
  const replayed = await run(t, "korokoro-sim", [...args.filter((word) => word !== "--inspect"), "--json"]);
  const report = JSON.parse(replayed.stdout);
  assert.deepEqual([replayed.status, report.ticks, report.replay.diverged_at], [0, 360, null]);
  assert.ok(report.diameter > 2 && report.picked > 0);
});

test("folders, the filter and JUnit XML", async (t) => {
  const good = scenario([{ at: 2, "ball.picked": 3 }]);
  const sim = workspace(t, {
    "good.json": { ...good, level: "field.level.json" },
    "field.level.json": FIELD,
    "a<&>.json": scenario([{ at: 2, "ball.picked": 0 }]),
    "broken.json": "{",
  });
  const all = await sim("test", "cases", "--junit", "out.xml");
  assert.equal(all.status, 2);
  assert.match(all.stdout, /^Bullet \d.*(gcc|clang) .*\n1 passed, 2 failed\n$/m);
  const xml = readFileSync(join(sim.cwd, "out.xml"), "utf8");
  assert.match(xml, /tests="3" failures="1" errors="1"/);
  assert.match(xml, /name="cases\/a&#60;&#38;&#62;"[^>]*><failure message="expect\[0\] ball\.picked: expected 0/);
  assert.equal((await sim("test", "cases", "--filter", "goo")).status, 0);
  assert.equal((await sim("test", "cases", "--filter", "*/g??d", "--set", "stick_ratio=0.001")).status, 1);
});

test("a baseline shows drift inside the tolerances", async (t) => {
  const sim = workspace(t, { "a.json": scenario([{ at: 2, "ball.picked": 3 }]) });
  assert.equal((await sim("test", "cases", "--save-baseline", "before")).status, 0);
  assert.match((await sim("test", "cases/a.json", "--baseline", "before")).stdout, /^0 drifted/m);
  const { status, stdout } = await sim("test", "cases", "--baseline", "before", "--set", "accelerate_s=0.39");
  assert.equal(status, 0);
  assert.match(stdout, /drift: first apart at tick 1 .*\n.*most apart: ball\.z 0\.00\d+.*\n(.*\n)*1 drifted/);
});

test("diff names the first tick, body and field", async (t) => {
  const body = (y) => [{ prop: 7, position: [0, y, 0], rotation: [0, 0, 0, 1], velocity: [0, 0, 0] }];
  const trace = (...ticks) =>
    ticks.map((more, i) => `${JSON.stringify({ tick: i + 1, ball: [0, 0, 0], events: [], bodies: body(1), ...more })}\n`).join("");
  const sim = workspace(t, {
    a: trace({}, {}, {}),
    moved: trace({}, { bodies: body(1.25) }, { ball: [0, 0, 2] }),
    asleep: trace({}, {}, { bodies: [] }),
    event: trace({ events: [{ type: "stick", prop: 1 }] }, {}, {}),
    short: trace({}, {}),
    junk: "hello\n",
  });
  const diff = async (name, ...more) => {
    const { status, stdout } = await sim("diff", "cases/a", `cases/${name}`, ...more);
    return `${status} ${stdout}`;
  };
  assert.equal(await diff("a"), "0 the same for all 3 ticks\n");
  assert.match(await diff("moved"), /^1 first apart at tick 2 .*prop 7 position\.y is 1 against 1\.25, by 0\.25\n.*ball\.z 2 \(tick 3\)/);
  assert.match(await diff("moved", "--tolerance", 0.5), /^1 first apart at tick 3 .*ball\.z/);
  assert.match(await diff("asleep"), /^1 .*tick 3 .*prop 7 is awake against not awake/);
  assert.match(await diff("event"), /^1 .*tick 1 .*events/);
  assert.match(await diff("short"), /^1 .*tick 3 .*going on against over/);
  assertOneLine(await sim("diff", "cases/a", "cases/junk"), 2, /junk: line 1: this is not a line of a trace/);
});

test("a sweep that breaks an invariant leaves the room as a scenario", async (t) => {
  const sim = workspace(t);
  // Huge lumps on a ball that cannot stop throw it higher than its energy allows.
  const breach = ["--set", "lump_reach_r=1.5", "--set", "hop_speed=10", "--set", "park_speed=0", "--set", "steer_s=10", "--set", "brake=0"];
  const { status, stdout } = await sim("sweep", "--rooms", 12, ...breach);
  assert.equal(status, 1);
  const [, failure, path] = stdout.match(/(invariant: .*)\n.*as a scenario: (.*)/);
  assert.ok((await sim("test", path, ...breach)).stdout.includes(failure));
});
