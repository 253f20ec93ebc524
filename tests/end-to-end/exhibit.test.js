// An exhibitor's folder of models and logo, through the real programs.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { startMock } from "../../remote/tests/mock.js";
import { openPhone } from "../../remote/tests/support/phone.js";
import { assertOneLine, BIN, run, runTool, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { BEADS } from "./checking.js";
import { readTrace, writeJson } from "./game.js";
import { decodePng, encodePng, shareOf } from "./png.js";
import { playRound, startStand } from "./stand-rig.js";

const WEDGE = "v 0 0 0\nv 90 0 0\nv 0 0 90\nv 0 120 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
// Magenta on the left; on the right, cyan above and nothing below.
const LOGO = encodePng(4, 2, (x, y) => (x < 2 ? [255, 0, 255, 255] : [0, 200, 255, y ? 0 : 255]));
const isMagenta = (r, g, b) => r > 180 && g < 40 && b > 180;
const isCyan = (r, g, b) => r < 40 && g > 140 && b > 180;

function prepare(t) {
  const folder = temporaryFolder(t);
  const [props, logo] = [join(folder, "our things"), join(folder, "logo.png")];
  mkdirSync(props);
  for (const name of ["Wedge.OBJ", "cône.obj"]) writeFileSync(join(props, name), WEDGE);
  writeFileSync(logo, LOGO);
  return { folder, props, logo, level: writeJson(folder, "beads.json", BEADS) };
}

test("the bot wins with the models, and its replay finds them or says what is missing", async (t) => {
  const { folder, props, logo, level } = prepare(t);
  const [replay, trace] = [join(folder, "round.replay"), join(folder, "trace.jsonl")];
  const sim = (...args) => run(t, "korokoro-sim", args);
  const played = await sim(level, "--bot", "--props", props, "--record", replay, "--trace", trace, "--json");
  assert.equal(JSON.parse(played.stdout).outcome, "won");
  const stuck = readTrace(trace).flatMap(({ events }) => events.filter(({ type }) => type === "stick"));
  assert.ok(stuck.some(({ prop }) => prop >= BEADS.scatter[0].count), "no model was picked up");

  const again = await sim("--replay", replay, "--logo", logo, "--json");
  assert.deepEqual([again.status, again.stderr], [0, ""]);
  assert.equal(JSON.parse(again.stdout).hash, JSON.parse(played.stdout).hash);

  const moved = join(folder, "moved");
  renameSync(props, moved);
  assertOneLine(await sim("--replay", replay), 2, /recorded with the models in .*our things, which is no longer/);
  assert.equal((await sim("--replay", replay, "--props", moved, "--seconds", 1)).stderr, "");
  rmSync(join(moved, "cône.obj"));
  assertOneLine(await sim("--replay", replay, "--props", moved), 2, /the model "cône\.obj", which is missing/);
  await sim(level, "--seconds", 1, "--record", replay);
  assertOneLine(await sim("--replay", replay, "--props", moved), 2, /recorded without --props/);
});

test("the logo is on the ball and on a signboard, the right way round", async (t) => {
  const { folder, logo, level } = prepare(t);
  const output = join(folder, "look.png");
  await runTool(t, join(BIN, "korokoro-level"), ["preview", level, "--logo", logo, "--size", "320x180", "-o", output]);
  const picture = decodePng(readFileSync(output));
  const seen = (box) => [isMagenta, isCyan].map((colour) => shareOf(picture, colour, box) > 0.02);
  assert.deepEqual(seen([0.44, 0.5, 0.495, 0.75]), [true, false]);
  assert.deepEqual(seen([0.505, 0.5, 0.56, 0.63]), [false, true]);
  assert.deepEqual(seen([0.505, 0.66, 0.56, 0.75]), [false, false]);
  assert.deepEqual(seen([0.2, 0, 0.33, 0.45]), [true, false]);
  assert.deepEqual(seen([0.37, 0, 0.5, 0.45]), [false, true]);
});

test("a stand takes both from its settings, serves the logo and shows a round again", async (t) => {
  const { folder } = prepare(t);
  const settings = writeJson(folder, "stand.ini", "props = our things\nlogo = logo.png\n");
  const record = join(folder, "last.replay");
  const stand = await startStand(t, { args: ["--config", settings, "--record", record] });
  const served = await fetch(new URL("/logo.png", stand.joinUrl));
  assert.equal(served.headers.get("content-type"), "image/png");
  const picture = decodePng(Buffer.from(await served.arrayBuffer()));
  assert.ok(shareOf(picture, isMagenta, [0, 0, 0.5, 1]) > 0.8);

  await playRound(await visit(t, stand, "native"));
  const played = JSON.stringify(stand.rounds().at(-1));
  const { status, stdout } = await run(t, "korokoro-sim", ["--replay", record, "--json"]);
  const { picked, left } = JSON.parse(stdout);
  assert.deepEqual([status, picked + left], [0, 4 + 24]);
  const passer = await visit(t, stand, "requests");
  await passer.wish("join");
  await passer.reach("called");
  await passer.wish("leave");
  const showings = () => stand.rounds().filter((round) => JSON.stringify(round) === played).length;
  await until("the same round again", () => showings() === 2, 60000);
});

/** Runs in the page: the colours a little to each side of the middle of the postcard's foot. */
function readFoot(postcard) {
  const pen = new OffscreenCanvas(1200, 1600).getContext("2d");
  pen.drawImage(postcard, 0, 0);
  return [500, 700].map((x) => [...pen.getImageData(x, 1370, 1, 1).data]);
}

test("the phone's postcard carries the logo", async (t) => {
  const args = ["--stand", "--force", "stage finished", "--logo", prepare(t).logo];
  const phone = await openPhone(t, (await startMock(t, args)).joinUrl);
  await phone.act("openPostcard");
  await until("the postcard", () => phone.page.$eval("#postcard", (image) => image.naturalWidth === 1200));
  const [left, right] = await phone.page.$eval("#postcard", readFoot);
  assert.ok(isMagenta(...left) && isCyan(...right), `${left}; ${right}`);
});
