// The scenarios notice any tuning number that is halved or doubled, and faults put into the code.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { run, runTool, temporaryFolder } from "../../remote/tests/support/programs.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SCENARIOS = join(ROOT, "tests/scenarios");
const FAULTS = {
  "a ball that spins backwards": ["drive.c", "(velocity.angular, roll,", "(velocity.angular, glms_vec3_negate(roll),"],
  "mass that goes as volume": ["tuning.c", "1000, 0.7)", "1000, 1)"],
  "mass that goes as its root": ["tuning.c", "1000, 0.7)", "1000, 0.5)"],
  "full steering in the air": ["drive.c", "fminf(grip, sim->tuning.air_control)", "fmaxf(grip, sim->tuning.air_control)"],
};

/** Quickest first, so that most changes are caught within a second. */
async function filesByTime(t) {
  const seconds = new Map();
  const { status, stdout } = await run(t, "korokoro-sim", ["test", SCENARIOS, "--json", "--out", temporaryFolder(t)]);
  assert.equal(status, 0);
  for (const one of JSON.parse(stdout).scenarios) seconds.set(one.file, (seconds.get(one.file) ?? 0) + one.seconds);
  return [...seconds.keys()].sort((a, b) => seconds.get(a) - seconds.get(b));
}

test("the suite notices", async (t) => {
  const suite = ["test", ...(await filesByTime(t)), "--fail-fast", "--out", temporaryFolder(t)];

  await t.test("each tuning number, halved or doubled as far as its range goes", async () => {
    const table = readFileSync(join(ROOT, "game/sim/tuning.h"), "utf8");
    const rows = [...table.matchAll(/X\((\w+), ([\d.]+), ([\d.]+), ([\d.]+),/g)];
    assert.equal(rows.length, table.match(/^ +X\(/gm).length);
    const unnoticed = [];
    for (const [, name, usual, least, most] of rows) {
      for (const value of [Math.max(usual / 2, least), Math.min(usual * 2, most)]) {
        const { status } = await run(t, "korokoro-sim", [...suite, "--set", `${name}=${value}`]);
        if (status !== 1) unnoticed.push(`${name}=${value}`);
      }
    }
    assert.deepEqual(unnoticed, []);
  });

  await t.test("each fault", async () => {
    const copy = temporaryFolder(t);
    for (const name of ["CMakeLists.txt", "assets", "common", "game", "tools"]) {
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    }
    await runTool(t, "cmake", ["-S", copy, "-B", join(copy, "build"), "-DKOROKORO_SIM_ONLY=ON"]);
    for (const [fault, [file, right, wrong]] of Object.entries(FAULTS)) {
      const path = join(copy, "game/sim", file);
      const source = readFileSync(path, "utf8");
      assert.ok(source.includes(right), fault);
      writeFileSync(path, source.replace(right, wrong));
      await runTool(t, "cmake", ["--build", join(copy, "build"), "--parallel", 2, "--target", "korokoro-sim"]);
      assert.equal((await run(t, join(copy, "build/bin/korokoro-sim"), suite)).status, 1, fault);
      writeFileSync(path, source);
    }
  });
});
