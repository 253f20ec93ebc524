// korokoro-level view in a real window, with real keys and clicks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { runTool, start, startDisplay, startWindowManager, temporaryFolder, waitForOutput } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";
import { isBlue, isGreen, isRed, puppet, sideOf } from "./puppet.js";

const [WIDTH, HEIGHT] = [400, 256];
const isAlarm = (r, g, b) => r === 176 && g === 28 && b === 36;

async function startViewer(t, folder, args) {
  const env = await startDisplay(t, "640x480");
  await startWindowManager(t, env);
  const viewer = start(t, "korokoro-level", ["view", ...args, "--window", `${WIDTH}x${HEIGHT}`], { env, cwd: folder });
  const xdotool = (...words) => runTool(t, "xdotool", words, { env });
  const window = (await until("the window", () => xdotool("getactivewindow").catch(() => ""))).trim();
  const pointAt = (x, y) => ["mousemove", "--window", window, x, y];
  let [pictures, measures] = [0, 0];
  return Object.assign(viewer, {
    xdotool,
    pointAt,
    /** Presses the keys, and returns what the window then shows. */
    async press(...keys) {
      await xdotool("key", ...keys, "p");
      const [, name] = await waitForOutput(viewer, new RegExp(`^saved (view-${++pictures}\\.png)\n`, "m"));
      return decodePng(readFileSync(join(folder, name)));
    },
    async measure(from, to) {
      // A picture between moves shows that the window is listening, and that no click becomes a drag.
      for (const place of [from, to]) {
        await viewer.press();
        await xdotool(...pointAt(...place), "click", 1);
      }
      const lines = () => [...viewer.stdout.matchAll(/^(\S+ \w+) from (\[.*\]) to (\[.*\])\n/gm)];
      const [, length, ...points] = await until("a measurement", () => lines()[measures]);
      measures++;
      return { length, points: points.map((point) => JSON.parse(point)) };
    },
    async quit() {
      await xdotool("key", "Escape");
      assert.equal((await viewer.exited).status, 0, viewer.stderr);
    },
  });
}

describe("view", { concurrency: 2 }, () => {
  test("a model is orbited, stepped through set by set, and followed as it is saved", async (t) => {
    const folder = temporaryFolder(t);
    writeJson(folder, "puppet.gltf", puppet());
    writeJson(folder, "kinds.json", { kinds: { toy: { model: "puppet.gltf", sets: { top: ["high"] } } } });
    const viewer = await startViewer(t, folder, ["kinds.json"]);
    const sidesOf = (picture, top = isBlue) => [isRed, top].map((colour) => Math.round(sideOf(picture, colour)) + 0);
    assert.deepEqual(sidesOf(await viewer.press("space", "h")), [0, 0]);
    assert.ok(shareOf(await viewer.press("c"), isGreen) > 0.002, "the collider is drawn");

    const frames = (key, count) => Array(count).fill(key);
    const apart = await viewer.press("c", "Right", "Down", "Left", ...frames("period", 6));
    assert.deepEqual(sidesOf(apart), [-1, 1]);
    assert.deepEqual(sidesOf(await viewer.press(...frames("comma", 6))), [0, 0]);
    await viewer.press(...frames("period", 6));
    await viewer.xdotool(...viewer.pointAt(100, 200), "mousedown", 1, ...viewer.pointAt(300, 200), "mouseup", 1);
    assert.deepEqual(sidesOf(await viewer.press()), [1, -1], "half a turn shows it from behind");

    writeJson(folder, "puppet.gltf", "{");
    await until("the fault", () => /puppet\.gltf/.test(viewer.stderr));
    const broken = await viewer.press();
    assert.ok(shareOf(broken, isAlarm) > 0.02 && shareOf(broken, isRed) > 0.01);
    writeJson(folder, "puppet.gltf", puppet({ highColor: [0, 1, 0] }));
    await until("a reload", () => /^reloaded/m.test(viewer.stderr));
    assert.deepEqual(sidesOf(await viewer.press(), isGreen), [1, -1], "the view and the pose are kept");
    await viewer.quit();
  });

  test("a level is flown through and measured", async (t) => {
    const folder = temporaryFolder(t);
    const level = (z) => ({
      ball: { at: [0, 0, 0], diameter: 0.25 },
      scenery: [{ box: [40, 0.2, 40], at: [0, -0.1, 0] }, { box: [40, 20, 2], at: [0, 10, z - 1], color: "#0000ff" }],
    });
    const viewer = await startViewer(t, folder, [writeJson(folder, "level.json", level(-2))]);
    const [ON_WALL, ON_FLOOR] = [[130, 4], [260, 220]];
    const { length, points: [wall, floor] } = await viewer.measure(ON_WALL, ON_FLOOR);
    assert.ok(Math.abs(wall[2] + 2) < 0.003 && wall[0] < 0 && Math.abs(floor[1]) < 0.003 && floor[0] > 0, viewer.stdout);
    assert.match(length, / m$/);
    assert.ok(Math.abs(parseFloat(length) - Math.hypot(...wall.map((value, axis) => value - floor[axis]))) < 0.003);

    await viewer.xdotool("keydown", "d");
    await until("it to fly right", async () => (await viewer.measure(ON_WALL, ON_FLOOR)).points[0][0] > 0);
    await viewer.xdotool("keyup", "d");
    writeJson(folder, "level.json", level(-1.5));
    await until("a reload", () => /^reloaded/m.test(viewer.stderr));
    const [moved] = (await viewer.measure(ON_WALL, ON_FLOOR)).points;
    assert.ok(Math.abs(moved[2] + 1.5) < 0.003 && moved[0] > 0, "the wall has moved, and the eye has not");
    await viewer.quit();
  });
});
