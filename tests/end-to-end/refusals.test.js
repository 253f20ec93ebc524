// Bad input to the programs: one line with the remedy, and the right exit status.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine, freePort, LOOPBACK, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { FIELD, startGame, writeJson } from "./game.js";

async function runGame(t, args, env = {}) {
  const link = ["--bind", LOOPBACK, "--port", await freePort(), "--data-dir", temporaryFolder(t), "--seconds", 0.2];
  return run(t, "korokoro", [...link, ...args], { env });
}

test("a bad level gets status 2 from every program", async (t) => {
  const folder = temporaryFolder(t);
  const cases = [
    ["rooom", /no level "rooom".*room/],
    [join(folder, "none.json"), /none\.json: cannot open it/],
    [writeJson(folder, "cut.json", '{\n"ball": {'), /cut\.json: line 2: .*never closed/],
    [writeJson(folder, "kind.json", { ...FIELD, props: [{ kind: "bannana" }] }), /props\[0\]\.kind: .*"banana"/],
    [writeJson(folder, "size.json", { ...FIELD, scenery: [{ box: [1, -2, 1] }] }), /scenery\[0\]\.box\[1\]: -2 is out/],
    [
      writeJson(folder, "full.json", { ...FIELD, scatter: [{ kind: "crate", count: 9, area: [[5, 5], [6, 6]] }] }),
      /scatter\[0\]: too little room/,
    ],
  ];
  for (const [level, pattern] of cases) {
    assertOneLine(await runGame(t, [level, "--headless"]), 2, pattern);
    assertOneLine(await run(t, "korokoro-sim", [level]), 2, pattern);
    assertOneLine(await run(t, "korokoro-level", ["preview", level, "-o", join(folder, "a.png")]), 2, pattern);
  }
});

test("bad usage gets status 2", async (t) => {
  assertOneLine(await runGame(t, ["--windw", "1x1"]), 2, /did you mean --window/);
  assertOneLine(await runGame(t, ["--window", "wide"]), 2, /WIDTHxHEIGHT/);
  assertOneLine(await runGame(t, ["--headless", "--report", "/no/such/folder/r.json"]), 2, /r\.json: cannot write/);
  assertOneLine(await run(t, "korokoro-sim", []), 2, /name a level/);
  assertOneLine(await run(t, "korokoro-sim", ["room", "--seconds", "-1"]), 2, /--seconds takes a number/);
  assertOneLine(await run(t, "korokoro-sim", ["room", "--set", "grwth=2"]), 2, /did you mean "growth"/);
});

test("no output is written over an input", async (t) => {
  const folder = temporaryFolder(t);
  const [level, input] = [writeJson(folder, "level.json", FIELD), writeJson(folder, "input.json", [])];
  assertOneLine(await run(t, "korokoro-sim", [level, "--trace", level]), 2, /would be lost/);
  assertOneLine(await run(t, "korokoro-sim", [level, "--input", input, "--record", input]), 2, /would be lost/);
  assertOneLine(await runGame(t, [level, "--headless", "--report", level]), 2, /would be lost/);
  assert.deepEqual([JSON.parse(readFileSync(level)), JSON.parse(readFileSync(input))], [FIELD, []]);
});

test("a port in use, no display and an old OpenGL get status 1", async (t) => {
  const game = await startGame(t);
  assertOneLine(await runGame(t, ["--headless", "--port", game.port]), 1, /is in use.*--port/);
  const nothing = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined, SDL_VIDEODRIVER: undefined };
  assertOneLine(await runGame(t, [], { ...nothing, SDL_KMSDRM_DEVICE_INDEX: "99", XDG_RUNTIME_DIR: undefined }), 1, /no display.*--headless/);
  const old = { LIBGL_ALWAYS_SOFTWARE: "1", MESA_GL_VERSION_OVERRIDE: "2.1" };
  assertOneLine(await runGame(t, ["--headless"], old), 1, /OpenGL 3\.3 is not available/);
});

test("every program has --help and --version, from any folder", async (t) => {
  for (const name of ["korokoro", "korokoro-sim", "korokoro-level", "korokoro-remote", "korokoro-mock"]) {
    assert.match((await run(t, name, ["--help"], { cwd: "/" })).stdout, new RegExp(`^Usage: ${name} `));
    assert.match((await run(t, name, ["--version"])).stdout, new RegExp(`^${name} \\d+\\.\\d+\\.\\d+\n$`));
  }
  assert.equal((await run(t, "korokoro-sim", ["room", "--seconds", 0.1], { cwd: "/" })).status, 0);
});
