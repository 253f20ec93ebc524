// libkorokoro-sim as it is installed, used from C and Python in a folder outside the checkout.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { BIN, findOnPath, run, runTool, temporaryFolder } from "../../remote/tests/support/programs.js";

test("the installed library", async (t) => {
  const cwd = temporaryFolder(t);
  const prefix = join(cwd, "moved");
  await runTool(t, "cmake", ["--install", join(BIN, ".."), "--prefix", join(cwd, "first"), "--component", "game"]);
  renameSync(join(cwd, "first"), prefix);
  const lib = (await runTool(t, "find", [prefix, "-name", "libkorokoro-sim.so", "-printf", "%h"])).trim();
  const examples = join(prefix, "share/doc/korokoro/examples");
  const options = { cwd, env: { PKG_CONFIG_PATH: join(lib, "pkgconfig"), LD_LIBRARY_PATH: lib } };

  await t.test("the C example is under 50 lines, and builds as its comment says", async () => {
    const source = readFileSync(join(examples, "roll.c"), "utf8");
    assert.ok(source.split("\n").length < 50);
    const [, command] = source.match(/^\/\/ +(cc .*)/m);
    await runTool(t, "sh", ["-c", `cp ${examples}/roll.c . && ${command} -std=c99 -Wall -Wextra -Werror`], options);
    assert.match(await runTool(t, join(cwd, "roll"), [], options), /^( *[\d.]+ s: [a-z-]+\n){5,}The ball is 0\.\d+ m/);
    // This level is a model, so the library has to find the importer as well.
    assert.match(await runTool(t, join(cwd, "roll"), ["starter"], options), /The ball is/);
  });

  await t.test("the Python example has three different episodes", async () => {
    const output = await runTool(t, "python3", [join(examples, "episodes.py")], options);
    assert.equal(new Set(output.match(/grew by [\d.]+/g)).size, 3);
  });

  await t.test("it exports its header's names and no others", async () => {
    const header = readFileSync(join(prefix, "include/korokoro_sim.h"), "utf8");
    const symbols = await runTool(t, "nm", ["-D", "--defined-only", "--format=just-symbols", `${lib}/libkorokoro-sim.so`]);
    assert.deepEqual(symbols.trim().split("\n").sort(), header.match(/korokoro_sim_\w+(?=\()/g).sort());
    assert.ok(existsSync(join(lib, "pkgconfig/korokoro-sim.pc")) && readdirSync(examples).length === 2);
  });

  await t.test("running out of memory is an error, wherever it happens, and nothing is printed", async () => {
    const script = `
import ctypes, resource, sys
lib = ctypes.CDLL("libkorokoro-sim.so.0")
lib.korokoro_sim_open.restype, lib.korokoro_sim_error.restype = ctypes.c_void_p, ctypes.c_char_p
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (int(sys.argv[1]) << 20), -1))
failed = not lib.korokoro_sim_open(b"world", None)
resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
print(failed, b"memory" in lib.korokoro_sim_error(), bool(lib.korokoro_sim_open(b"desk", None)))`;
    for (const mib of [10, 25, 50, 75, 100, 150]) {
      const { status, stdout, stderr } = await run(t, findOnPath("python3"), ["-c", script, mib], options);
      assert.deepEqual([mib, status, stdout, stderr], [mib, 0, "True True True\n", ""]);
    }
  });
});
