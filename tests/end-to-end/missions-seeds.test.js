// The missions and the three-minute levels against the bots, on seeds that set no threshold.

import assert from "node:assert/strict";
import test from "node:test";

import { listMissions, runOnLevel, SHIPPED } from "./checking.js";

async function play(t, level, skill, count) {
  const args = ["--json", "--skill", skill, "--runs", count, "--seed", 2001];
  return (await runOnLevel(t, "check", level, args)).report.bot.runs;
}

test("the expert earns three stars in each mission, and the novice one in nine of ten through the first half", async (t) => {
  const missions = await listMissions(t);
  for (const [index, { name }] of missions.entries()) {
    assert.deepEqual([name, (await play(t, name, "expert", 6)).filter(({ stars }) => stars < 3)], [name, []]);
    if (index > missions.length / 2) continue;
    const starred = (await play(t, name, "novice", 30)).filter(({ stars }) => stars > 0).length;
    assert.ok(starred >= 27, `${name}: ${starred} of 30`);
  }
});

for (const level of SHIPPED.filter((name) => name.endsWith("-3min"))) {
  test(`nine novices in ten reach the goal of ${level}, and their sizes spread`, async (t) => {
    const won = (await play(t, level, "novice", 30)).filter(({ outcome }) => outcome === "won");
    const sizes = won.map(({ diameter }) => diameter);
    assert.ok(won.length >= 27 && Math.max(...sizes) >= 1.5 * Math.min(...sizes), `${sizes}`);
  });
}
