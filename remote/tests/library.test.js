// The client library as another project gets it: installed, and found by pkg-config.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { startMock } from "./mock.js";
import { assertOneLine, BIN, findOnPath, LOOPBACK, neededLibraries, run, runTool, temporaryFolder } from "./support/programs.js";

const EXAMPLE = fileURLToPath(new URL("../example/roll.c", import.meta.url));
const STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

/** A library that was built with sanitizers needs a program that is, and from the same compiler. */
function compilerOfTheBuild() {
  const cache = readFileSync(join(BIN, "../CMakeCache.txt"), "utf8");
  const setting = (name) => cache.match(new RegExp(`^${name}:\\w+=(.*)$`, "m"))[1];
  const [compiler, sanitizers] = [setting("CMAKE_C_COMPILER"), setting("KOROKORO_SANITIZE")];
  return { cc: compiler, flags: sanitizers ? [`-fsanitize=${sanitizers}`] : [] };
}

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)],
  );
}

async function install(t) {
  const prefix = temporaryFolder(t);
  await runTool(t, "cmake", ["--install", dirname(BIN), "--component", "client-library", "--prefix", prefix]);
  const find = (ending) => filesIn(prefix).filter((path) => path.endsWith(ending));
  return { prefix, headers: find(".h"), library: find(".so")[0], pcFile: find(".pc")[0] };
}

test("the example builds with pkg-config alone, and rolls the mock's ball", async (t) => {
  assert.ok(readFileSync(EXAMPLE, "utf8").split("\n").length < 60);
  const { prefix, library, pcFile } = await install(t);
  const env = { PKG_CONFIG_PATH: dirname(pcFile), LD_LIBRARY_PATH: dirname(library) };
  const found = await runTool(t, "pkg-config", ["--cflags", "--libs", "korokoro-client"], { env });
  const [roll, picture] = [join(prefix, "roll"), join(prefix, "picture.png")];
  const { cc, flags } = compilerOfTheBuild();
  await runTool(t, cc, ["-std=c99", ...STRICT, ...flags, EXAMPLE, ...found.trim().split(/\s+/), "-o", roll]);

  const mock = await startMock(t);
  const result = await run(t, roll, [LOOPBACK, mock.port, mock.code, picture], { env });
  assert.deepEqual([result.status, result.stderr], [0, ""]);
  await mock.waitForInput(({ stick }) => stick?.[1] === 1);
  const png = readFileSync(picture);
  assert.equal(result.stdout, `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}\n`);
  assertOneLine(await run(t, roll, [LOOPBACK, mock.port, "WRONG", picture], { env }), 1, /wrong code/);
});

test("it needs only ENet and libpng, and shows only what its one header declares", async (t) => {
  const { prefix, headers, library } = await install(t);
  const needed = (await neededLibraries(t, library)).filter((name) => !/^(lib(c|m|asan|ubsan)\.|ld-)/.test(name));
  assert.deepEqual(needed.map((name) => name.match(/^[a-z]+/)[0]).sort(), ["libenet", "libpng"]);

  assert.equal(headers.length, 1);
  const declared = readFileSync(headers[0], "utf8").match(/\bkorokoro_\w+(?=\()/g);
  const symbols = await runTool(t, "nm", ["--dynamic", "--defined-only", "--format=just-symbols", library]);
  // Names that begin with an underscore are the toolchain's.
  assert.deepEqual(symbols.match(/^[^_\s]\S*/gm).sort(), [...new Set(declared)].sort());

  const source = join(prefix, "use.cpp");
  writeFileSync(source, `#include "${headers[0]}"\nint main() { korokoro_close(nullptr); }\n`);
  await runTool(t, findOnPath("c++"), [...STRICT, "-fsyntax-only", source]);
});
