// remote/ and common/ are enough: a copy of those two builds, and passes its own tests.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { neededLibraries, runTool, temporaryFolder } from "./support/programs.js";

const GAME_LIBRARIES = /bullet|linearmath|assimp|lib(open)?gl|libegl|epoxy/i;

test("cmake -S remote builds the library, the remote, the mock and their tests", async (t) => {
  const copy = temporaryFolder(t);
  for (const folder of ["remote", "common"]) {
    cpSync(fileURLToPath(new URL(`../../${folder}`, import.meta.url)), join(copy, folder), { recursive: true });
  }
  const build = join(copy, "build");
  await runTool(t, "cmake", ["-S", join(copy, "remote"), "-B", build, "-DKOROKORO_TESTS=ON"]);
  await runTool(t, "cmake", ["--build", build, "--parallel", availableParallelism()]);

  const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
  assert.doesNotMatch(cache, GAME_LIBRARIES, "none is even looked for");
  const tests = readdirSync(join(build, "test-bin")).map((name) => `test-bin/${name}`);
  assert.ok(tests.includes("test-bin/test_faults"));
  for (const made of ["lib/libkorokoro-client.so", "bin/korokoro-remote", "bin/korokoro-mock", ...tests]) {
    assert.doesNotMatch((await neededLibraries(t, join(build, made))).join(" "), GAME_LIBRARIES, made);
  }

  // One test of each kind shows that the copy can run them.
  const chosen = ["-R", "^(unit.server_link|link.remote|link.library|link.conformance)$", "--output-on-failure"];
  assert.match(await runTool(t, "ctest", chosen, { cwd: build }), /0 tests failed out of 4/);
});
