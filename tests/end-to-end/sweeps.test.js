// korokoro-sim as an instrument: sweeps, traces, plots, and the suite's results for scripts.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine } from "../../remote/tests/support/programs.js";
import { FIELD } from "./game.js";
import { FORWARD, scenario, workspace } from "./scenarios.js";

const ROLLS = scenario([{ at: 0.5, "ball.pace": { min: 0.5 } }], { seconds: 1 });
const ROUND = ["cases/field.json", "--input", "cases/input.json", "--seconds", 1];
const field = (t, level = FIELD) => workspace(t, { "field.json": level, "input.json": FORWARD });
const read = (sim, name) => readFileSync(join(sim.cwd, name), "utf8");
const linesOf = (svg) => [...svg.matchAll(/class="line"[^>]* d="(M[^"]*L[^"]*)"/g)].map(([, path]) => path);

test("--vary gives a report for each combination, the same as --set does on any number of threads", async (t) => {
  const sim = field(t);
  const varied = ["--vary", "speed_scale=0.5, 1,2", "--vary", "seed=3,4", "--json"];
  const reports = JSON.parse((await sim(...ROUND, ...varied, "--jobs", 3)).stdout);
  assert.deepEqual(reports.map(({ vary }) => [vary.speed_scale, vary.seed]).join(" "), "0.5,3 0.5,4 1,3 1,4 2,3 2,4");
  const alone = JSON.parse((await sim(...ROUND, "--set", "speed_scale=2", "--seed", 3, "--json")).stdout);
  assert.equal(reports[4].hash, alone.hash);
  assert.ok(reports[0].ball[2] > reports[2].ball[2] && reports[2].ball[2] > reports[4].ball[2]);
  const inTurn = JSON.parse((await sim(...ROUND, ...varied, "--jobs", 1)).stdout);
  assert.deepEqual(inTurn.map(({ hash }) => hash), reports.map(({ hash }) => hash));
});

test("a bad --vary is refused before anything runs", async (t) => {
  const thousand = (name) => `${name}=${Array.from({ length: 1000 }, (_, i) => i)}`;
  for (const [specs, pattern] of [
    [["grwth=1,2"], /did you mean "growth"/],
    [["growth"], /write NAME=A,B,C/],
    [["growth=1,,2"], /not a number/],
    [["growth=1;2"], /put commas/],
    [["growth=1,1"], /twice/],
    [["growth=1", "growth=2"], /varied twice/],
    [["brake=1,99"], /brake cannot be 99/],
    [["seed=1.5"], /whole number/],
    [[thousand("seed"), thousand("growth")], /limited to/],
  ]) assertOneLine(await field(t)(...ROUND, ...specs.flatMap((spec) => ["--vary", spec])), 2, pattern);
});

test("a scenario is swept, and tells its values where it passes", async (t) => {
  const sim = workspace(t, { "a.json": ROLLS });
  const args = ["test", "cases", "--vary", "accelerate_s=0.2,2", "--trace", "roll.csv"];
  const { status, stdout } = await sim(...args);
  assert.equal(status, 1);
  assert.match(stdout, /^ok {4}cases\/a,accelerate_s=0\.2\n {6}expect\[0\] ball\.pace: 0\.9\d+ at tick 60\nFAIL/);
  assert.ok(existsSync(join(sim.cwd, "roll-cases-a,accelerate_s=2.csv")));
  const { passed, scenarios } = JSON.parse((await sim(...args, "--json")).stdout);
  assert.deepEqual([passed, scenarios[1].vary, scenarios[1].verdict], [1, { accelerate_s: 2 }, "failed"]);
  assert.ok(Math.abs(scenarios[1].expect[0].value - (1 - Math.exp(-0.25))) < 0.01);
  const plot = read(sim, scenarios[1].plot);
  assert.deepEqual([linesOf(plot).length, /class="bounds"/.test(plot), /<circle/.test(plot)], [1, true, true]);
});

test("--list, --jobs, --seed, --fail-fast and --watch", async (t) => {
  const scattered = { ...FIELD, scatter: [{ kind: "cube", count: 1, area: [[1, 1], [3, 3]] }] };
  const where = scenario([{ at: 0, "prop[4].x": { min: 0 } }], { level: scattered, seconds: 0.1 });
  const sim = workspace(t, { "a.json": { ...ROLLS, diameters: [1, 2] }, "b.json": where });
  assert.equal((await sim("test", "cases", "--list")).stdout, "cases/a@1m\ncases/a@2m\ncases/b\n");
  assert.deepEqual(JSON.parse((await sim("test", "cases", "--list", "--json", "--filter", "/b")).stdout), ["cases/b"]);
  assert.equal((await sim("test", "cases", "--jobs", 3)).stdout, (await sim("test", "cases", "--jobs", 1)).stdout);
  const xWith = async (...args) =>
    JSON.parse((await sim("test", "cases/b.json", "--json", ...args)).stdout).scenarios[0].expect[0].value;
  assert.equal(await xWith("--seed", 1), await xWith());
  assert.notEqual(await xWith("--seed", 2), await xWith());
  assert.deepEqual(readdirSync(sim.cwd), ["cases"]);

  const stopped = await sim("test", "cases", "--set", "accelerate_s=9", "--fail-fast", "--jobs", 1);
  assert.match(stopped.stdout, /^0 passed, 1 failed$/m);
  const [, replay] = (await sim("test", "cases/b.json", "--watch")).stdout.match(/^ok .*\n.*\n.*--replay (.*)/);
  assert.equal((await sim("--replay", replay)).status, 0);
});

test("drift has a tolerance, and is in JUnit and JSON", async (t) => {
  const sim = workspace(t, { "a.json": ROLLS });
  await sim("test", "cases", "--save-baseline", "before");
  const args = ["test", "cases", "--baseline", "before", "--set", "accelerate_s=0.399", "--junit", "out.xml"];
  const [{ drift }] = JSON.parse((await sim(...args, "--json")).stdout).scenarios;
  assert.equal(drift.first.tick, 1);
  assert.match(read(sim, "out.xml"), /name="drifted" value="1"[^]*name="drift" value="first apart at tick 1 /);
  assert.match((await sim(...args, "--tolerance", 0.01)).stdout, /^0 drifted/m);
  assert.doesNotMatch(read(sim, "out.xml"), /first apart/);
});

test("JSON and CSV traces hold the same, with the ball's turning and what follows a path", async (t) => {
  const paths = { line: { through: [[2, 0, 0], [2, 0, -3]], loop: false } };
  const sim = field(t, { ...FIELD, paths, props: [{ kind: "cube", at: [2, 0, 0], follow: "line", speed: 1 }] });
  for (const name of ["a.trace", "a.csv"]) await sim(...ROUND, "--trace", name, "--trace-bodies");
  const ticks = read(sim, "a.trace").trim().split("\n").map((line) => JSON.parse(line));
  const [headings, ...rows] = read(sim, "a.csv").trim().split("\n").map((line) => line.split(","));
  assert.ok(rows.length === 240 && rows.every((row) => row.length === headings.length));
  const cell = (row, name) => Number(rows.at(row)[headings.indexOf(name)]);
  const { rotation, spin, bodies } = ticks.at(-1);
  assert.deepEqual([cell(-2, "rotation.x"), cell(-1, "prop.position.z")], [rotation[0], bodies[0].position[2]]);
  assert.ok(spin[0] < -1 && Math.abs(bodies[0].velocity[2] + 1) < 0.05);

  const measures = ["--measure", "speed,prop[0].z", "-m", "rotation.w"];
  await sim("plot", "a.trace", "a.csv", "-o", "both.svg", ...measures, "--title", "<b> & co");
  const lines = linesOf(read(sim, "both.svg"));
  assert.deepEqual([lines.length, lines[0], lines[2], lines[4]], [6, lines[1], lines[3], lines[5]]);
  assert.notEqual(lines[0], lines[2]);
  assert.doesNotMatch(read(sim, "both.svg"), /<b>/);

  writeFileSync(join(sim.cwd, "sheet.csv"), `\ufeff${read(sim, "a.csv")}`.replaceAll(",", ";").replace(/(\d)\./g, "$1,"));
  await sim("plot", "sheet.csv", "-o", "sheet.svg", ...measures, "--title", "The same");
  assert.deepEqual(linesOf(read(sim, "sheet.svg")), [lines[0], lines[2], lines[4]]);
  assertOneLine(await sim("plot", "a.csv", "-o", "x.svg", "-m", "sped"), 2, /a\.csv: .*did you mean "speed"/);
  assertOneLine(await sim("plot", "a.csv", "-o", "x.svg", "-m", "prop[7].x"), 2, /--trace-bodies/);
  assertOneLine(await sim("plot", "cases/input.json", "-o", "x.svg"), 2, /line 1: this is not a line of a trace/);
  assertOneLine(await sim("diff", "a.csv", "a.trace"), 2, /CSV/);
});

test("props have names, and commands set them moving", async (t) => {
  const row = { kind: "cube", name: "pins", at: [2, 1, 0], row: { count: 2, step: [0, 0, -1] } };
  const commands = [{ at: 0, do: "set_velocity", prop: "pins+1", value: [0, 3, 0] }];
  const thrown = (more) => scenario([{ at: 0.1, "prop[pins+1].velocity_y": { near: 2.02, within: 0.05 } }], {
    level: { ...FIELD, props: [FIELD.props[0], row] }, commands, ...more,
  });
  const sim = workspace(t, { "a.json": thrown() });
  const [, replay] = (await sim("test", "cases", "--watch")).stdout.match(/^ok .*\n.*\n.*--replay (.*)/);
  assert.equal((await sim("--replay", replay)).status, 0);
  for (const [more, pattern] of [
    [{ commands: [{ ...commands[0], prop: "pin" }] }, /commands\[0\]\.prop: .*did you mean "pins"/],
    [{ commands: [{ ...commands[0], prop: "pins+2" }] }, /that entry makes 2/],
    [{ commands: [{ at: 0, do: "impulse" }] }, /"value" is missing/],
    [{ level: { ...FIELD, props: [row, row] } }, /both named "pins"/],
    [{ level: { ...FIELD, props: [{ ...row, fixed: true }] } }, /is fixed/],
  ]) assertOneLine(await workspace(t, { "a.json": thrown(more) })("test", "cases"), 2, pattern);
});

test("a scenario given as a level, or the reverse, is called what it is", async (t) => {
  const sim = workspace(t, { "a.json": ROLLS, "b.json": { base: "room" } });
  assertOneLine(await sim("cases/a.json"), 2, /a\.json: this is a scenario, not a level: run it with korokoro-sim test/);
  for (const level of ["cases/b.json", "room"]) assertOneLine(await sim("test", level), 2, /a level, not a scenario/);
});
