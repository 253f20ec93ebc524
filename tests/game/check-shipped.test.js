// Every shipped level passes check.

import assert from "node:assert/strict";
import test from "node:test";

import { runOnLevel, SHIPPED } from "./checking.js";

test("the shipped levels are found", () => assert.ok(SHIPPED.includes("room") && SHIPPED.includes("room-3min")));

for (const level of SHIPPED) {
  test(`${level} is proved, has no faults, and the expert wins it`, async (t) => {
    const { status, stderr, report } = await runOnLevel(t, "check", level, ["--json"]);
    assert.deepEqual([status, stderr, report.proof.winnable], [0, "", true]);
    assert.deepEqual([report.warnings, report.misplaced.groups], [[], []]);
    assert.deepEqual([report.bot.skill, report.bot.won_in_time], ["expert", 1]);
  });
}
