// The samples of stored formats that no unit test opens. docs/formats.md lists them all.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { VERDICT } from "../../remote/tests/protocol.js";
import { BIN, run, runTool, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { readJson } from "./game.js";

const SAMPLES = fileURLToPath(new URL("../unit/samples", import.meta.url));
const sample = (name) => join(SAMPLES, name);
const program = (name) => join(BIN, `korokoro-${name}`);
// The browser's side of the sign-in in data-1.
const COOKIE = "korokoro-operator=50C65F51669A7E57BFC4EF4700986F4FD8EBF14A0E69B2BCE2EC0B0276C4B4D3";

test("the page of formats names every sample", () => {
  const page = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8");
  for (const name of readdirSync(SAMPLES).filter((each) => /-\d/.test(each)))
    assert.ok(page.includes(`\`${name}`), name);
});

test("a scene, an input file and a scenario", async (t) => {
  const check = JSON.parse(
    await runTool(t, program("level"), ["check", sample("scene-1.glb"), "--no-bot", "--json"]),
  );
  assert.deepEqual([check.winnable, check.props], [true, 160]);
  const played = await runTool(t, program("sim"), [
    sample("format-1.json"),
    "--input",
    sample("input-1.json"),
    "--json",
  ]);
  assert.ok(JSON.parse(played).picked > 0);
  assert.match(
    await runTool(t, program("sim"), ["test", sample("scenario-1.json"), "--out", temporaryFolder(t)]),
    /1 passed/,
  );
});

test("an evolved player's weights, and a training's checkpoint", async (t) => {
  const args = ["desk", "--weights", sample("weights-1.json"), "--seconds", 5, "--json"];
  assert.ok(JSON.parse(await runTool(t, program("sim"), args)).picked > 0);
  const folder = temporaryFolder(t);
  cpSync(sample("weights-1.checkpoint.json"), join(folder, "a.checkpoint.json"));
  const plan = "train --population 4 --rooms 1 --seconds 2 --from evolved --generations 2 -o a.json".split(" ");
  assert.match(await runTool(t, program("sim"), plan, { cwd: folder }), /^Going on from generation 2 /);
  assert.equal(readFileSync(join(folder, "a.json"), "utf8"), readFileSync(sample("weights-1.json"), "utf8"));
});

// Other physics may make one diverge, which is status 1.
test("replays with a drawing, and with --props", async (t) => {
  const open = async (name) => {
    const { status, stdout, stderr } = await run(t, "korokoro-sim", [
      sample("format-1.json"),
      "--replay",
      sample(name),
      "--json",
    ]);
    assert.ok(status === 0 || status === 1, stderr);
    return JSON.parse(stdout);
  };
  const [drawn, withProps] = [await open("drawing-1.replay"), await open("format-2.replay")];
  assert.deepEqual(
    drawn.gifts.map(({ name, outline }) => [name, outline.length]),
    [["Ren", 3]],
  );
  assert.deepEqual(
    [drawn.replay.complete, drawn.balls[1].present, withProps.replay.complete],
    [true, true, true],
  );
});

test("a stand's settings, amendments, block list, PIN and sign-in", async (t) => {
  const dataFolder = temporaryFolder(t);
  cpSync(sample("data-1"), dataFolder, { recursive: true });
  const passes = join(dataFolder, "operator-passes.txt"); // a sign-in lasts only a week
  writeFileSync(
    passes,
    readFileSync(passes, "utf8").replace(/ \d{10}$/m, ` ${Math.floor(Date.now() / 1000)}`),
  );
  const stand = await startHost(t, "korokoro", ["--config", sample("settings-1.ini")], { dataFolder });
  const { settings, warnings } = await (
    await fetch(new URL("/operator/state", stand.joinUrl), { headers: { cookie: COOKIE } })
  ).json();
  assert.deepEqual([settings["wifi-name"], settings.volume, settings.drawings], ["Hall #2", 35, "approve"]);
  assert.deepEqual(
    warnings.filter((warning) => !/network/.test(warning)),
    [],
  );
  assert.equal(
    (await (await visit(t, stand, "native")).wish("rename", "Big Kale")).name_verdict,
    VERDICT.blocked,
  );
});

test("a remote's seat and input file", async (t) => {
  const seat = join(temporaryFolder(t), "seat.json");
  cpSync(sample("seat-1.json"), seat);
  const mock = await startHost(t, "korokoro-mock", ["--log", "--log-messages", "all"], {
    code: readJson(seat).code,
  });
  const args = [
    "--code",
    mock.code,
    "--headless",
    "--seat",
    seat,
    "--input",
    sample("remote-input-1.json"),
    "--seconds",
    1,
  ];
  await runTool(t, program("remote"), [mock.address, ...args]);
  assert.match(mock.stderr, /HELLO versions 1\.\.1, token \(hidden\)/);
  assert.match(mock.stderr, /accel 0\.00 -4\.00 8\.96/);
});
