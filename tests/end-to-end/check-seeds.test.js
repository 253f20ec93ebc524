// Every shipped level on ten seeds, for the best player and the worst. It takes minutes.

import assert from "node:assert/strict";
import test from "node:test";

import { runOnLevel, SHIPPED } from "./checking.js";

const LONGEST_WAIT_S = 20;

for (const level of SHIPPED) {
  for (const [skill, least] of [["expert", 10], ["novice", 9]]) {
    test(`the ${skill} wins ${level} on ${least} seeds of 10`, async (t) => {
      const { report } = await runOnLevel(t, "check", level, ["--json", "--skill", skill, "--runs", 10]);
      t.diagnostic(JSON.stringify(report.bot.seconds));
      assert.ok(report.bot.won_in_time >= least, JSON.stringify(report.bot.runs));
      assert.deepEqual(report.bot.runs.filter((run) => skill === "novice" && run.longest_wait >= LONGEST_WAIT_S), []);
    });
  }
}
