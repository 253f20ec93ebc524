// A round does not depend on how the C library rounds its sines and powers.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { BIN, findOnPath, run } from "../../remote/tests/support/programs.js";

const SKEWED = { env: { LD_PRELOAD: join(BIN, "../test-bin/libskewed_maths.so") } };
const EVERYTHING = fileURLToPath(new URL("../unit/samples/everything.level.json", import.meta.url));

test("the stand-in for another C library changes a program that uses its sine", async (t) => {
  const sine = (options) => run(t, findOnPath("perl"), ["-e", "print sin(1)"], options);
  assert.notEqual((await sine(SKEWED)).stdout, (await sine({})).stdout);
});

for (const [level, skill] of [[EVERYTHING, "expert"], ["desk", "novice"], ["room", "expert"], ["garden", "casual"], ["shrine", "expert"], ["town", "novice"]]) {
  test(`the ${skill} plays ${level.split("/").pop()} alike with it`, async (t) => {
    const hash = async (options) => {
      const { stdout } = await run(t, "korokoro-sim", [level, "--skill", skill, "--seconds", "25", "--json"], options);
      return JSON.parse(stdout).hash;
    };
    assert.equal(await hash(SKEWED), await hash({}));
  });
}
