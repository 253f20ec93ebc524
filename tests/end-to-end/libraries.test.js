// What the build makes of other systems' libraries, which these tests imitate.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { BIN, findOnPath, run, runTool, temporaryFolder } from "../../remote/tests/support/programs.js";
import { readJson } from "./game.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const configure = (t, options, env) => run(t, findOnPath("cmake"), ["-S", ROOT, "-B", temporaryFolder(t), ...options], { env });

test("CMake names the least version of an SDL that is too old", async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "sdl2.pc"), "Name: sdl2\nDescription: as in Ubuntu 22.04\nVersion: 2.0.20\n");
  const { status, stderr } = await configure(t, [], { PKG_CONFIG_PATH: folder });
  assert.equal(status, 1);
  assert.match(stderr, /needs sdl2>=2\.0\.22/);
});

test("CMake names the least version of a meshoptimizer that is too old", async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "meshoptimizerConfig.cmake"), "");
  writeFileSync(join(folder, "meshoptimizerConfigVersion.cmake"), "set(PACKAGE_VERSION 0.17)");
  const { status, stderr } = await configure(t, ["-DKOROKORO_SIM_ONLY=ON", `-Dmeshoptimizer_DIR=${folder}`]);
  assert.equal(status, 1);
  assert.match(stderr, /needs meshoptimizer>=0\.18, and this is 0\.17/);
});

test("the build says which precision Bullet has", async (t) => {
  const { stderr } = await configure(t, ["-DKOROKORO_SIM_ONLY=ON", "-DKOROKORO_BULLET_DOUBLE=OFF"]);
  assert.match(stderr, /Bullet [\d.]+ in single precision/);
});

test("the models' simplifier compiles against meshoptimizer 0.25, which has a further parameter", async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "meshoptimizer.h"), `
    #define meshopt_simplifySloppy as_installed
    #include_next <meshoptimizer.h>
    #undef meshopt_simplifySloppy
    #undef MESHOPTIMIZER_VERSION
    #define MESHOPTIMIZER_VERSION 250
    size_t meshopt_simplifySloppy(unsigned *, const unsigned *, size_t, const float *, size_t, size_t,
                                  const unsigned char *, size_t, float, float *);`);
  const users = readJson(join(BIN, "../compile_commands.json"))
    .filter(({ file }) => readFileSync(file, "utf8").includes("meshopt_simplifySloppy"));
  assert.ok(users.length > 0);
  for (const { command, directory } of users) {
    await runTool(t, "sh", ["-c", `${command.replace(/ -o \S+/, "")} -isystem '${folder}' -fsyntax-only`], { cwd: directory });
  }
});
