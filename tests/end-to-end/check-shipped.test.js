// Every shipped level passes check.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { temporaryFolder } from "../../remote/tests/support/programs.js";
import { runOnLevel, SHIPPED } from "./checking.js";
import { writeJson } from "./game.js";

test("the shipped levels are found", () => assert.ok(SHIPPED.includes("room") && SHIPPED.includes("room-3min")));

for (const level of SHIPPED) {
  test(`${level} is proved, has no faults, and the expert wins it`, async (t) => {
    const { status, stderr, report } = await runOnLevel(t, "check", level, ["--json"]);
    assert.deepEqual([status, stderr, report.proof.winnable], [0, "", true]);
    assert.deepEqual([report.warnings, report.misplaced.groups], [[], []]);
    assert.deepEqual([report.bot.skill, report.bot.won_in_time], ["expert", 1]);
  });
}

test("the world is proved, and has no faults", async (t) => {
  const { status, stderr, report } = await runOnLevel(t, "check", "world", ["--json", "--no-bot"]);
  assert.deepEqual([status, stderr, report.proof.winnable], [0, "", true]);
  assert.deepEqual([report.warnings, report.misplaced.groups], [[], []]);
});

for (const element of ["fire", "ice", "earth", "air"]) {
  test(`the shrine fails without its ${element} altar`, async (t) => {
    const lines = readFileSync(new URL("../../assets/levels/shrine.json", import.meta.url), "utf8").split("\n");
    const kept = lines.filter((line) => !line.includes(`"${element}-altar"`));
    assert.equal(kept.length, lines.length - 1);
    const path = writeJson(temporaryFolder(t), "shrine.json", kept.join("\n"));
    const { status, stdout } = await runOnLevel(t, "check", path, ["--no-bot"]);
    assert.equal(status, 1);
    assert.match(stdout, new RegExp(`\\b${element}\\b`));
  });
}
