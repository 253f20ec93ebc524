// The shipped starter scene, by its path, through each program that takes a level.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertOneLine, run, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { writeJson } from "./game.js";
import { decodePng } from "./png.js";

function copyStarter(t) {
  const folder = temporaryFolder(t);
  const scene = join(folder, "mon pré.glb");
  copyFileSync(new URL("../../assets/levels/starter.glb", import.meta.url), scene);
  return { folder, scene };
}

async function simulate(t, ...args) {
  const { status, stdout, stderr } = await run(t, "korokoro-sim", [...args, "--json"]);
  assert.deepEqual([status, stderr], [0, ""]);
  return JSON.parse(stdout);
}

test("a scene's round replays, and is the same as a JSON level's base", async (t) => {
  const { folder, scene } = copyStarter(t);
  const replay = join(folder, "round.replay");
  const round = await simulate(t, scene, "--bot", "--seconds", 2, "--record", replay);
  assert.ok(round.picked > 0);
  assert.equal((await simulate(t, scene, "--replay", replay)).hash, round.hash);
  const based = writeJson(folder, "based.json", { base: "mon pré.glb" });
  assert.equal((await simulate(t, based, "--bot", "--seconds", 2)).hash, round.hash);
});

test("preview takes a scene for a level, and a stand runs it", async (t) => {
  const { folder, scene } = copyStarter(t);
  const picture = join(folder, "look.png");
  const result = await run(t, "korokoro-level", ["preview", scene, "-o", picture]);
  assert.deepEqual([result.status, result.stderr], [0, ""]);
  assert.equal(decodePng(readFileSync(picture)).width, 1280);
  const stand = await startHost(t, "korokoro", [scene, "--stand", "--headless", "--window", "320x180"]);
  assert.match(await (await fetch(new URL("/board/scores", stand.joinUrl))).text(), /Garden picnic/);
});

test("a scatter with no room, and a .blend, are refused in Blender's terms", async (t) => {
  const { folder, scene } = copyStarter(t);
  writeFileSync(scene, readFileSync(scene, "latin1").replace('"kind":"Acorn"', '"kind":"Lawn" '), "latin1");
  assertOneLine(await run(t, "korokoro-sim", [scene]), 2, /pré\.glb: object "Scatter acorns": too little room/);
  writeFileSync(join(folder, "a.blend"), "BLENDER");
  assertOneLine(await run(t, "korokoro-sim", [join(folder, "a.blend")]), 2, /a\.blend: export it first/);
});
