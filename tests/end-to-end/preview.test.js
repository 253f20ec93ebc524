// korokoro-level preview: models, their clips, and contact sheets.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { assertOneLine, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";
import { isBlue, isGreen, isRed, puppet, sideOf } from "./puppet.js";

const LABELS = [0, 0.8, 1, 1];
const isInk = (r, g, b) => r < 150 && g < 150 && b < 160;

function workIn(t) {
  const folder = temporaryFolder(t);
  const picture = (name = "preview.png") => decodePng(readFileSync(join(folder, name)));
  const preview = (...args) => run(t, "korokoro-level", ["preview", "--size", "240x300", ...args], { cwd: folder });
  async function draw(...args) {
    const { status, stderr } = await preview(...args);
    assert.equal(status, 0, stderr);
    return picture();
  }
  return { folder, picture, preview, draw };
}

describe("preview", { concurrency: 2 }, () => {
  test("a model of any size fills its picture, and is not cut off", async (t) => {
    const { folder, draw } = workIn(t);
    for (const side of [0.002, 3]) {
      const picture = await draw(writeJson(folder, 'a "model".gltf', puppet({ side })));
      const isModel = (...rgb) => isRed(...rgb) || isBlue(...rgb);
      assert.ok(shareOf(picture, isBlue, [0, 0, 1, 0.12]) > 0 && shareOf(picture, isRed, [0, 0.68, 1, 0.8]) > 0);
      assert.equal(shareOf(picture, isModel, [0, 0, 1, 0.028]) + shareOf(picture, isModel, [0, 0.775, 1, 0.8]), 0);
    }
  });

  test("--clip and --time pose the body and each set", async (t) => {
    const { folder, draw, preview } = workIn(t);
    writeJson(folder, "puppet.gltf", puppet());
    const kinds = { toy: { model: "puppet.gltf", sets: { top: ["high"] } }, ball: { parts: [{ sphere: 1 }] } };
    const toy = [writeJson(folder, "kinds.json", { kinds }), "--kind", "toy", "--heading", 0];
    const sidesOf = (picture) => [isRed, isBlue].map((colour) => Math.round(sideOf(picture, colour)) + 0);
    assert.deepEqual(sidesOf(await draw(...toy, "--clip", "left", "--clip", "top=right")), [0, 0]);
    assert.deepEqual(sidesOf(await draw(...toy, "--clip", "left", "--clip", "top=right", "--time", 0.5)), [-1, 1]);
    assert.deepEqual(sidesOf(await draw(...toy, "--clip", "top=left", "--time", 0.5)), [1, -1]);
    assertOneLine(await preview(...toy, "--clip", "legs=left"), 2, /clips are left, right, and its sets are top/);
    assertOneLine(await preview(toy[0], "--kind", "tyo"), 2, /did you mean "toy"/);
  });

  test("a sheet takes names, files and folders, goes over pages, and outlives a bad file", async (t) => {
    const { folder, picture, preview } = workIn(t);
    mkdirSync(join(folder, "models"));
    writeJson(folder, "models/a.gltf", puppet());
    writeJson(folder, "models/b.gltf", "{");
    writeJson(folder, "models/c.gltf", puppet({ highColor: [0, 1, 0] }));
    writeJson(folder, "models/notes.txt", "not a model");
    const result = await preview("banana", "models", "--per-page", 2, "--numbers", "-o", "sheet.png");
    assertOneLine(result, 2, /b\.gltf/);
    assert.equal(result.stdout, "1 banana\n2 a\nsaved sheet.png\n3 c\nsaved sheet-2.png\n");
    assert.equal(sideOf(picture("sheet.png"), isBlue), 1);
    assert.equal(sideOf(picture("sheet-2.png"), isGreen), -1);
    assert.ok(!existsSync(join(folder, "sheet-3.png")));
    assertOneLine(await preview("models/a.gltf", "-o", "models/a.gltf"), 2, /would be lost/);
  });

  test("--shipped shows every shipped kind, and --numbers gives no name away", async (t) => {
    const { draw, preview } = workIn(t);
    const shipped = new URL("../../assets/kinds/", import.meta.url);
    const { stdout } = await preview("--shipped", "--numbers", "--per-page", 400);
    const ids = [...stdout.matchAll(/^\d+ (.+)$/gm)].map(([, id]) => id);
    for (const file of readdirSync(shipped)) {
      const [, first] = /"kinds":\s*{[^"]*"([^"]+)"/.exec(readFileSync(new URL(file, shipped), "utf8").replace(/\/\/.*/g, ""));
      assert.ok(ids.includes(first), first);
    }
    const [labelled, numbered] = [await draw("banana"), await draw("banana", "--numbers")];
    assert.ok(shareOf(labelled, isInk, LABELS) > 10 * shareOf(numbered, isInk, LABELS));
    assert.ok(shareOf(numbered, isInk, LABELS) > 0);
    assertOneLine(await preview("bannana"), 2, /did you mean "banana"/);
  });
});
