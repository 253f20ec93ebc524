// The Windows zip under Wine, unpacked in a path with a space and Japanese in it. tests/systems
// builds it first.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { openPhone } from "../../remote/tests/support/phone.js";
import {
  assertOneLine, atEnd, findOnPath, run, runTool, start, startDisplay, startHost, temporaryFolder,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readJson, readTrace, writeJson } from "./game.js";
import { checkSimulation, ROOT } from "./other-system.js";

/** Gives the folder, and for each program the path of a script that runs it under Wine. */
async function unpack(t) {
  const top = temporaryFolder(t);
  const folder = join(top, "ころころ ゲーム");
  const built = join(ROOT, "build-windows");
  await runTool(t, "unzip", ["-q", join(built, readdirSync(built).find((name) => name.endsWith(".zip"))), "-d", folder]);
  const unpacked = join(folder, readdirSync(folder)[0]);
  const env = {
    ...(await startDisplay(t)), LC_ALL: "C.UTF-8", SDL_AUDIODRIVER: "dummy",
    WINEPREFIX: process.env.WINEPREFIX ?? join(top, "wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=",
  };
  await runTool(t, "wineboot", [], { env });
  atEnd(t, () => run(t, findOnPath("wineserver"), ["--kill"], { env }));
  const program = (name) => {
    const script = join(top, `wine-${name.replace("/", "-")}`);
    writeFileSync(script, `#!/bin/sh\nexec wine '${unpacked}/${name}.exe' "$@"\n`, { mode: 0o755 });
    return script;
  };
  return { folder, unpacked, env, program };
}

/** The Linux processes behind the games that have `marker` among their arguments. */
const processesOf = (marker) =>
  readdirSync("/proc").filter((id) => /^\d+$/.test(id)).filter((id) => {
    try {
      return /korokoro\.exe/.test(readFileSync(`/proc/${id}/cmdline`, "utf8")) &&
        readFileSync(`/proc/${id}/cmdline`, "utf8").includes(marker);
    } catch {
      return false;
    }
  });

test("Windows", async (t) => {
  const { folder, unpacked, env, program } = await unpack(t);
  const [game, sim, level, remote] = ["", "-sim", "-level", "-remote"].map((name) => program(`bin/korokoro${name}`));
  const field = writeJson(folder, "野原.json", FIELD);
  const small = ["--window", "480x270"];

  await t.test("every program shows the one version, and every library has its licence", async () => {
    const version = (await run(t, "korokoro", ["--version"])).stdout.split(" ")[1];
    for (const name of readdirSync(join(unpacked, "bin")).filter((file) => file.endsWith(".exe"))) {
      const stem = name.slice(0, -4);
      assert.equal((await run(t, program(`bin/${stem}`), ["--version"], { env })).stdout, `${stem} ${version}`);
    }
    const recipes = readFileSync(join(ROOT, "tools/cross-build/windows-libraries.sh"), "utf8");
    for (const [, name] of recipes.matchAll(/^ +(?:SUITE=\w+ )?library (\S+)/gm)) {
      assert.ok(existsSync(join(unpacked, `licences/${name}.txt`)), name);
    }
    assert.equal(readdirSync(join(unpacked, "bin")).filter((name) => /(qrencode|fribidi).*\.dll/.test(name)).length, 2);
  });

  await t.test("a round is played from Chromium and the native remote, and reloads when it is saved", async (it) => {
    const trace = join(folder, "跡.trace");
    const args = [field, "--party", "together", ...small, "--trace", trace];
    const host = await startHost(it, game, args, { env, dataFolder: join(folder, "データ") });
    const phone = await openPhone(it, host.joinUrl);
    await phone.playWithStick();
    await phone.press("confirm");
    await phone.waitFor({ phase: "playing" });
    await phone.holdStick([0, 1]);
    await until("a pickup", () => readTrace(trace).at(-1)?.diameter > 0.25);

    const input = writeJson(folder, "input.json", [{ at: 0, stick: [0, 1] }]);
    const report = join(folder, "remote.json");
    const visitArgs = [host.address, "--code", host.code, "--input", input, "--seconds", 3, "--report", report];
    await runTool(it, remote, visitArgs, { env });
    assert.ok(readJson(report).frames > 0);
    const secure = await runTool(it, "curl", ["--silent", "--insecure", `https://127.0.0.1:${host.port + 2}/`]);
    assert.match(secure, /<html/);
    assert.doesNotMatch(host.stderr, /Fontconfig/);

    writeJson(folder, "野原.json", { ...FIELD, ball: { diameter: 0.5 } });
    await until("the level to be reloaded", () => readTrace(trace).at(-1)?.diameter >= 0.5);
    writeJson(folder, "野原.json", FIELD);
  });

  await t.test("a stand that is killed comes back with its queue, which is longer than 63", async (it) => {
    const dataFolder = join(folder, "屋台");
    const stand = await startHost(it, game, [field, "--stand", "--party-from", 0, "--headless", ...small], { env, dataFolder });
    const visitors = [];
    for (let i = 0; i < 70; i++) {
      visitors.push(await visit(it, stand, i ? "socket" : "native"));
      for (const wish of ["setUp", "join"]) await visitors[i].wish(wish);
    }
    await until("all to be in the queue", () => readJson(join(dataFolder, "stand.json")).visitors.length === 70);
    const queued = () => readJson(join(dataFolder, "stand.json")).visitors.map(({ id }) => id).join();
    const before = queued();
    assertOneLine(await run(it, game, ["--data-dir", dataFolder, "--bind", "127.0.0.1"], { env }), 1, /another Korokoro/);

    process.kill(Math.max(...processesOf(`${stand.port}`)), "SIGKILL");
    await until("the game to start again", () => stand.stdout.match(/^Join:/gm).length === 2);
    const back = await visit(it, stand, "socket", { token: visitors[69].token });
    assert.ok(back.ticket.place > 50, JSON.stringify(back.ticket));
    assert.equal(queued(), before);
    await stand.stop("SIGKILL");
    await until("the game to end with its supervisor", () => processesOf(`${stand.port}`).length === 0);
  });

  await t.test("models and a logo are imported, and a level is checked, packed and installed", async () => {
    const props = join(folder, "模型");
    const copies = {
      "props/wedge.obj": "くさび.obj",
      "models/post.fbx": "post.fbx",
      "models/exports/parts.3mf": "部品.3mf",
      "scene-1.glb": "場面.glb",
    };
    for (const [from, to] of Object.entries(copies)) {
      cpSync(join(ROOT, "tests/unit/samples", from), join(to.endsWith(".glb") ? folder : props, to));
    }
    const extras = ["desk", "--props", props, "--logo", join(ROOT, "remote/web/ball.svg"), "--seconds", 1, "--json"];
    const here = JSON.parse((await run(t, "korokoro-sim", extras)).stdout);
    const windowsPath = `Z:${props}`.replaceAll("/", "\\");
    assert.equal(JSON.parse(await runTool(t, sim, extras.with(2, windowsPath), { env })).hash, here.hash);

    const checked = JSON.parse(await runTool(t, level, ["check", join(folder, "場面.glb"), "--runs", 2, "--json"], { env }));
    assert.deepEqual([checked.winnable, checked.bot.runs.length], [true, 2]);
    const zip = join(folder, "場面.zip");
    await runTool(t, level, ["export", join(folder, "場面.glb"), "-o", zip], { env });
    await runTool(t, level, ["install", zip], { env });
    assert.match(await runTool(t, "find", [env.WINEPREFIX, "-path", "*/AppData/Roaming/Korokoro/*.glb"]), /場面/);
  });

  await t.test("the editor opens, and a double click shows the game, or a dialog where it cannot start", async (it) => {
    await runTool(it, level, ["edit", field, "--seconds", 2, "--bind", "127.0.0.1"], { env });
    const titled = async (...args) => {
      start(it, findOnPath("wine"), ["start", "/unix", join(unpacked, "Korokoro.exe"), ...args], { env });
      const search = ["search", "--sync", "--onlyvisible", "--name", "^Korokoro$", "getwindowgeometry"];
      const geometry = await runTool(it, "timeout", [30, "xdotool", ...search], { env });
      await run(it, findOnPath("wineserver"), ["--kill"], { env });
      return geometry;
    };
    assert.match(await titled("--bind", "127.0.0.1", ...small), /480x270/);
    assert.doesNotMatch(await titled("no-such-level", ...small), /480x270/);
  });

  await checkSimulation(t, (args) => run(t, sim, args, { env }));
});
