// korokoro-remote against the mock, as a user runs them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { isNear, startMock } from "./mock.js";
import { assertOneLine, findOnPath, freePort, run, start, startDisplay, temporaryFolder } from "./support/programs.js";
import { until } from "./support/waiting.js";

const REMOTE = "korokoro-remote";

function writeInput(folder, steps) {
  const path = join(folder, "input.json");
  writeFileSync(path, JSON.stringify(steps));
  return path;
}

test("an input file is played, and frames and a report are saved", async (t) => {
  const mock = await startMock(t);
  const folder = temporaryFolder(t);
  const [frames, reportPath] = [join(folder, "frames"), join(folder, "report.json")];
  const input = writeInput(folder, [
    { at: 0, accel: [0, -4, 8.96], touch: [0.1, 0.1], stick: [1, 0] },
    { at: 0.2, touch: null, press: "dash" },
    { at: 0.4, touch: [0.25, 0.5], stick: null },
    { at: 0.6, touch: [0.75, 0.5], press: "turn" },
  ]);
  const result = await run(t, REMOTE, [
    mock.address, "--code", "test42", "--headless", "--seconds", 2,
    "--input", input, "--frames", frames, "--report", reportPath,
  ]);
  assert.deepEqual([result.status, result.stderr], [0, ""]);

  const last = await mock.waitForInput(({ presses }) => presses[1] === 1);
  assert.deepEqual([last.accel, last.stick], [[0, -4, 8.96], undefined]);
  assert.deepEqual([last.stroke, last.touch_start, last.touch], [2, [0.25, 0.5], [0.75, 0.5]]);
  assert.deepEqual(last.presses, [1, 1, ...Array(17).fill(0)]);

  const report = JSON.parse(readFileSync(reportPath));
  const names = readdirSync(frames).sort();
  const pictures = names.map((name) => readFileSync(join(frames, name)));
  assert.deepEqual(names.slice(0, 2), ["0000000.png", "0000001.png"]);
  assert.deepEqual([report.frames, report.notices], [names.length, names.length]);
  assert.equal(report.bytes, Buffer.concat(pictures).length);
  assert.ok(report.input_to_frame_ms.p50 > 0 && report.input_to_frame_ms.p99 >= report.input_to_frame_ms.p50);
  assert.deepEqual([pictures[0].readUInt32BE(16), pictures[0].readUInt32BE(20)], [640, 360]);
  assert.notDeepEqual(pictures[0], pictures.at(-1));
  assert.equal((await mock.stop()).stderr, "");
});

test("bad input gets one line and the right exit status", async (t) => {
  const mock = await startMock(t);
  const joining = [mock.address, "--code", mock.code];
  const badInput = writeInput(temporaryFolder(t), [{ at: 0, accel: [1, 2] }]);
  const cases = [
    [[mock.address, "--code", "NOPE", "--headless"], 1, /wrong code/],
    [[`127.0.0.1:${await freePort()}`, "--code", "X", "--headless"], 1, /no game at 127\.0\.0\.1/],
    [[mock.address], 2, /--code/],
    [["127.0.0.1:http", "--code", "X"], 2, /HOST\[:PORT\]/],
    [[mock.joinUrl, "--code", "X"], 2, /for a browser/],
    [[...joining, "--headless", "--input", badInput], 2, /input\.json: \[0\]\.accel/],
    [[...joining, "--headless", "--report", join(badInput, "x")], 2, /cannot write/],
  ];
  for (const [args, status, pattern] of cases) assertOneLine(await run(t, REMOTE, args), status, pattern);
  if (process.platform === "linux") {
    const env = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined, SDL_VIDEODRIVER: undefined };
    assertOneLine(await run(t, REMOTE, joining, { env }), 1, /no display.*--headless/);
  }
  assert.deepEqual(mock.phoneIds(), []);
});

test("the remote waits out a crash and a clean close, and says so", async (t) => {
  let mock = await startMock(t);
  const remote = start(t, REMOTE, [mock.address, "--code", mock.code, "--headless"]);
  const restart = async (signal, news, code) => {
    await mock.waitForInput(Boolean);
    await mock.stop(signal);
    await until(`the remote to say "${news}"`, () => remote.stderr.endsWith(`${news}\n`));
    mock = await startMock(t, [], { port: mock.port, code });
  };
  await restart("SIGKILL", "lost the game: reconnecting");
  await restart("SIGTERM", "the game has closed: waiting for it to start again");
  await restart("SIGKILL", "lost the game: reconnecting", "OTHER");
  const { status, stderr } = await remote.exited;
  assert.equal(status, 1);
  assert.equal(stderr.match(/^back in the game$/gm).length, 2);
  assert.match(stderr, /the game has a new code[^\n]*\n$/);
});

test("when its time is up, a game that closed is no failure, and one that was lost is", async (t) => {
  const outcome = async (signal) => {
    const mock = await startMock(t);
    const remote = start(t, REMOTE, [mock.address, "--code", mock.code, "--headless", "--seconds", 4]);
    await mock.waitForInput(Boolean);
    await mock.stop(signal);
    return remote.exited;
  };
  const [closed, lost] = await Promise.all([outcome("SIGTERM"), outcome("SIGKILL")]);
  assertOneLine(closed, 0, /the game has closed/);
  assert.equal(lost.status, 1);
  assert.match(lost.stderr, /the game did not come back/);
});

test("in a window, keys and the mouse stand in for tilt and touch", async (t) => {
  const mock = await startMock(t);
  const env = await startDisplay(t, "960x540");
  // Mesa and fontconfig keep memory to the end, which LeakSanitizer would blame on the remote.
  const remote = start(t, REMOTE, [mock.address, "--code", mock.code], {
    env: { ...env, ASAN_OPTIONS: "detect_leaks=0" },
  });
  const xdotool = (command) => run(t, findOnPath("xdotool"), command.split(" "), { env });
  await mock.waitForInput(({ accel }) => isNear(accel, [0, 0, 9.81]));

  await xdotool("mousemove 240 270 keydown Up key space");
  await mock.waitForInput(({ accel, presses }) => isNear(accel, [0, -4.1, 8.9]) && presses[0] === 1);
  await xdotool("keyup Up mousedown 1 mousemove 720 270");
  await mock.waitForInput(({ accel }) => isNear(accel, [-4.1, 0, 8.9]));
  await xdotool("mouseup 1 mousedown 3 mousemove 480 270");
  const drag = await mock.waitForInput(({ touch }) => isNear(touch, [0.5, 0.5], 0.01));
  assert.ok(drag.touching && isNear(drag.touch_start, [0.75, 0.5], 0.01));
  await xdotool("mouseup 3 key Escape");
  assert.equal((await remote.exited).status, 0);
});
