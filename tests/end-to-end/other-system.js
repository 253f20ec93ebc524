// What a build for another system must do exactly as this one does.

import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { run, temporaryFolder } from "../../remote/tests/support/programs.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const EVERYTHING = join(ROOT, "tests/unit/samples/everything.level.json");
const ROUNDS = [
  [EVERYTHING, "expert", 1], [EVERYTHING, "novice", 2], [EVERYTHING, "casual", 3],
  ["desk", "evolved", 4], ["garden", "evolved", 5], ["pinball", "casual", 6],
];

/** `sim` runs the other system's korokoro-sim with a list of arguments. */
export async function checkSimulation(t, sim) {
  await t.test("rounds end on the same hashes, and replays from here play true", async () => {
    const replay = join(temporaryFolder(t), "here.replay");
    for (const [level, skill, seed] of ROUNDS) {
      const round = [level, "--skill", skill, "--seed", seed, "--seconds", 30, "--json"];
      const { hash } = JSON.parse((await run(t, "korokoro-sim", [...round, "--record", replay])).stdout);
      assert.equal(JSON.parse((await sim(round)).stdout).hash, hash, `${level} ${skill}`);
      const replayed = await sim(["--replay", replay]);
      assert.deepEqual([replayed.status, replayed.stderr], [0, ""]);
    }
  });

  await t.test("the scenarios pass", async () => {
    const { status, stdout } = await sim(["test", join(ROOT, "tests/scenarios"), "--out", temporaryFolder(t)]);
    assert.equal(status, 0, stdout.replace(/^ok .*\n/gm, ""));
  });
}
