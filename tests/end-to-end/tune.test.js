// korokoro-level tune.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { assertOneLine, start, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { assertNear, BEADS, runOnLevel, withRules } from "./checking.js";
import { writeJson } from "./game.js";

const QUICK = ["--skill", "expert", "--seeds", 3];
const tune = (t, level, seconds, ...args) => runOnLevel(t, "tune", level, ["--seconds", seconds, ...QUICK, ...args]);

test("finds a growth that check confirms, past the clock, on any number of cores", async (t) => {
  const level = withRules(BEADS, { growth: 300, seconds: 5 });
  const { status, stderr, report } = await tune(t, level, 25, "--json", "--jobs", 3);
  assert.deepEqual([status, report.found, report.won, report.won_in_time], [0, true, 3, 0]);
  assertNear(report.seconds.median, 25, 0.15);
  assert.match(stderr, /^growth 300: the expert bot finished 3 of 3 runs/);

  const tuned = withRules(BEADS, JSON.parse(`{${report.line}}`));
  const checked = await runOnLevel(t, "check", tuned, ["--json", "--runs", 3]);
  assert.deepEqual([checked.report.proof.winnable, checked.report.bot.seconds], [true, report.seconds]);

  const alone = await tune(t, level, 25, "--jobs", 1);
  assert.equal(alone.stderr, stderr);
  assert.match(alone.stdout, /0 within the clock's 5 s/);
  assert.ok(alone.stdout.endsWith(`"rules":\n  ${report.line}\n`), alone.stdout);
});

test("starts from a growth that is too low to win, and cuts slow runs short", async (t) => {
  const { stderr, report } = await tune(t, withRules(BEADS, { growth: 2 }), 12, "--json");
  assert.match(stderr, /^growth 2: the proof rejects it[^]*3 stopped as too slow/);
  assertNear(report.seconds.median, 12, 0.15);
});

test("never goes below what the proof accepts", async (t) => {
  const few = { ...withRules(BEADS, { growth: 200 }), scatter: [{ ...BEADS.scatter[0], count: 10 }] };
  const { status, report } = await tune(t, few, 3000, "--json");
  assert.deepEqual([status, report.found, report.growth], [1, false, null]);
  assert.match(report.reason, /No growth makes the expert bot take about 50 min 00 s: it is quicker/);
  assert.ok(report.nearest_growth >= ((Math.PI / 6) * (0.4 ** 3 - 0.25 ** 3)) / (10 * 0.03 ** 3));
});

test("says so where no growth is quick enough, or none wins", async (t) => {
  const distant = { ...BEADS, rules: {}, scatter: [], props: [{ kind: "bead", at: [3.5, 0, 3.5] }] };
  const slow = await tune(t, distant, 1);
  assert.equal(slow.status, 1);
  assert.match(slow.stdout, /^No growth .*it is slower/);
  assert.doesNotMatch(slow.stdout, /"growth"/);
  const never = await tune(t, { ...distant, props: [] }, 60);
  assert.equal(never.status, 1);
  assert.match(never.stdout, /the proof rejects every one/);
  assertOneLine(await runOnLevel(t, "tune", BEADS), 2, /--seconds 180/);
});

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`leaves no child behind on ${signal}`, async (t) => {
    // Hours of play, so that a child that was left would still be there.
    const level = writeJson(temporaryFolder(t), "level.json", {
      ...BEADS,
      rules: { growth: 0.01, seconds: 80000 },
      scenery: [{ box: [90, 1, 90], at: [0, -0.5, 0] }],
      scatter: [{ kind: "bead", count: 20000, area: [[-40, -40], [40, 40]] }],
    });
    // check shares tune's processes, and starts only those that play.
    const program = start(t, "korokoro-level", ["check", level, "--runs", 3, "--jobs", 3]);
    const { pid } = program.child;
    const children = await until("the bots to start", () =>
      readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/(\d+) (\d+)/)?.slice(1));
    program.child.kill(signal);
    await until("the children to end", () => !children.some(isRunning));
    assert.equal((await program.exited).signal, signal);
  });
}
