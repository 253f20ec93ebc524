// Levels made by Blender itself, run headless. It needs Blender, so only `tests/run --long` runs it.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { assertOneLine, run, runTool, temporaryFolder } from "../../remote/tests/support/programs.js";
import { runOnLevel } from "./checking.js";

const TOOL = fileURLToPath(new URL("../../tools/blender/level", import.meta.url));
const SCENES = fileURLToPath(new URL("blender_scenes.py", import.meta.url));

async function win(t, level) {
  const { status, stderr, report } = await runOnLevel(t, "check", level, ["--json"]);
  assert.deepEqual([status, report.proof.winnable, report.ball_fault, report.bot.won_in_time], [0, true, null, 1], level);
  return { stderr, report };
}

test("the starter script makes the shipped scene, and the export checks it", async (t) => {
  const cwd = temporaryFolder(t);
  await runTool(t, TOOL, ["new", "mon pré.blend"], { cwd });
  assertOneLine(await run(t, TOOL, ["new", "mon pré.blend"], { cwd }), 2, /is there already/);
  assert.match(await runTool(t, TOOL, ["export", "mon pré.blend"], { cwd }), /Bot: the expert bot finished.*can be won/s);
  const [made, shipped] = [await win(t, join(cwd, "mon pré.glb")), await win(t, "starter")];
  assert.deepEqual([made.stderr, made.report.props, made.report.rungs], ["", shipped.report.props, shipped.report.rungs]);
  assert.equal((await run(t, TOOL, ["export", "mon pré.blend", "no/such/folder.glb"], { cwd })).status, 2);
});

test("plain scenes, and one exported from the menu, pass check and are won by the bot", async (t) => {
  const folder = temporaryFolder(t);
  await runTool(t, TOOL, ["new", join(folder, "starter.blend")]);
  await runTool(t, process.env.BLENDER ?? "blender", [
    "--background", "--factory-startup", "-noaudio", "--python-exit-code", 1, "--python", SCENES, "--", folder,
  ]);
  const plain = readdirSync(folder).filter((name) => name.startsWith("plain-"));
  assert.equal(plain.length, 7);
  for (const name of plain) assert.match((await win(t, join(folder, name))).stderr, /no custom properties/);

  const { stderr, report } = await win(t, join(folder, "menu.glb"));
  assert.deepEqual([stderr, report.props], ["", (await win(t, "starter")).report.props + 3]);
});
