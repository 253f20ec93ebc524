// Nothing that a stranger can download from a stand holds a path, or anything removed or renamed.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { DRAWING } from "../../remote/tests/protocol.js";
import { assertOneLine, BIN, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { writeJson } from "./game.js";
import { joinAs, LEVEL, openStand, push, startPlaying, TRIANGLE } from "./stand-phones.js";

const MARKER = /zqx/i;
const WEDGE = "v 0 0 0\nv 90 0 0\nv 0 0 90\nv 0 120 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
const FLOOR = { ...LEVEL, rules: { ...LEVEL.rules, stick_ratio: 0.1 }, scenery: [{ box: [12, 0.2, 12], at: [0, -0.1, 0] }] };

/** Every answer that needs no code and no PIN, headers and all, by its path. */
async function downloadAll(stand) {
  const paths = new Set(["/", "/board", "/board/scores", "/logo.png", "/operator", "/operator/state", "/operator/scores.json"]);
  const shared = (folder) => readdirSync(join(BIN, "../share/korokoro", folder));
  for (const name of shared("web")) paths.add(`/${name}`);
  for (const name of shared("pages")) paths.add(`/pages/${name}`);
  for (const { key, board } of (await stand.board()).levels) {
    for (const level of [key, board]) {
      for (const query of ["", "&order=newest", "&period=today"]) paths.add(`/board/scores?level=${encodeURIComponent(level)}${query}`);
    }
  }
  for (let id = 1; id <= 12; id++) {
    for (const path of [`/photo/${id}.png`, `/board/replay/${id}.replay`, `/board/scores?score=${id}`]) paths.add(path);
  }
  const answers = new Map();
  for (const path of paths) {
    const response = await fetch(new URL(path, stand.joinUrl));
    const bytes = Buffer.from(await response.arrayBuffer());
    answers.set(path, { bytes, text: JSON.stringify([...response.headers]) + bytes.toString("latin1") });
  }
  return answers;
}

/** Compressed pixels have any three letters sooner or later, so a picture's markers are whole words. */
function assertUnmarked(answers) {
  const marked = [...answers].filter(([path, { text }]) => (path.endsWith(".png") ? /zqx[a-z]{4}/i : MARKER).test(text));
  assert.deepEqual(marked.map(([path]) => path), []);
}

test("a level's path, a model's name, a removed drawing's author and an old name stay private", async (t) => {
  const folder = join(temporaryFolder(t), "zqxlogin");
  const props = join(folder, "zqxprops");
  mkdirSync(props, { recursive: true });
  writeFileSync(join(props, "zqxmodel.obj"), WEDGE);
  const [level, record] = [writeJson(folder, "zqxlevel.json", FLOOR), join(folder, "last.replay")];
  const stand = await openStand(t, { level, args: ["--props", props, "--record", record] });
  const player = await startPlaying(t, stand, { name: "Zqxplayer", forward: 0 });
  const drawer = await joinAs(t, stand, "Zqxdrawer");
  await drawer.wish("draw", "", TRIANGLE);
  await until("the drawing to drop", () => drawer.ticket.drawing === DRAWING.dropped);
  await stand.ask("remove-drawing", { id: (await stand.state()).drawings[0].id });
  await drawer.wish("leave");
  player.input = push(1);
  const { score } = await player.reach("finished");
  await stand.ask("rename", { id: (await stand.waitForVisitor("Zqxplayer", {})).id, name: "Polite" });
  for (const marker of ["zqxlevel", "zqxprops", "zqxmodel", "Zqxdrawer"]) assert.ok(readFileSync(record).includes(marker), marker);

  const answers = await downloadAll(stand);
  assertUnmarked(answers);
  assert.match(answers.get("/board/scores").text, /Polite/);
  const stranger = await visit(t, stand, "requests");
  await stranger.link.find("STATUS");
  assert.doesNotMatch(JSON.stringify(stranger.link.received), MARKER);

  // The download is still the whole round, for someone who has the level and the models.
  const replay = writeJson(folder, "public.replay", answers.get(`/board/replay/${score}.replay`).bytes);
  assertOneLine(await run(t, "korokoro-sim", ["--replay", replay]), 2, /own level: name that level's file/);
  const played = await run(t, "korokoro-sim", [level, "--props", props, "--replay", replay, "--json"]);
  assert.deepEqual([played.status, JSON.parse(played.stdout).outcome], [0, "won"], played.stderr);
});

test("so do those in rounds that the last release stored", async (t) => {
  const dataFolder = temporaryFolder(t);
  const sample = new URL("../unit/samples/scores-1-played.db", import.meta.url);
  for (const marker of ["zqxlevel", "zqxmodel", "Zqxdrawer"]) assert.ok(readFileSync(sample).includes(marker), marker);
  copyFileSync(sample, join(dataFolder, "scores.db"));
  const answers = await downloadAll(await openStand(t, { dataFolder }));
  assertUnmarked(answers);
  assert.equal(answers.get("/board/replay/1.replay").bytes.toString("latin1", 0, 4), readFileSync(new URL("format-2.replay", sample)).toString("latin1", 0, 4));
});
