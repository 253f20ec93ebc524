// What the mock offers a client's developer: forced states, the log, the page's folder, the test
// card and a bad network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { constants, closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { inflateSync } from "node:zlib";

import { startClient } from "./conformance/client.js";
import { greet, TRANSPORTS, watch } from "./conformance/links.js";
import { isNear, startMock } from "./mock.js";
import { encode, pngHeader, shorten } from "./protocol.js";
import { programPath } from "./support/namespaces.js";
import { assertOneLine, atEnd, LOOPBACK, run, startHost, temporaryFolder } from "./support/programs.js";
import { until } from "./support/waiting.js";

const forcing = (...commands) => commands.flatMap((command) => ["--force", command]);

/** The mock, with `type(...lines)` for its standard input. */
async function startTypedMock(t, args = []) {
  const keyboard = join(temporaryFolder(t), "keyboard");
  execFileSync("mkfifo", [keyboard]);
  const keys = openSync(keyboard, constants.O_RDWR);
  atEnd(t, () => closeSync(keys));
  const mock = await startHost(t, "/bin/sh", [
    "-c",
    'exec "$@" <"$0"',
    keyboard,
    programPath("korokoro-mock"),
    ...args,
  ]);
  mock.type = (...lines) => writeSync(keys, `${lines.join("\n")}\n`);
  return mock;
}

const onEachTransport = (name, check) =>
  test(name, { concurrency: true }, (all) =>
    Promise.all(TRANSPORTS.map((transport) => all.test(transport, (t) => check(t, transport)))),
  );

onEachTransport("typed commands force every state", async (t, transport) => {
  const mock = await startTypedMock(t);
  const link = watch(await greet(t, mock, transport), { width: 120, height: 60, frames_per_s: 60 });
  const expect = (command, name, passes) => (mock.type(command), link.next(name, passes));
  for (const [word, wanted] of Object.entries({
    countdown: 1,
    playing: 2,
    paused: 3,
    won: 4,
    "time-up": 5,
    later: 200,
    title: 0,
  })) {
    await expect(`phase ${word}`, "STATUS", ({ phase }) => phase === wanted);
  }
  await expect("watching on", "STATUS", ({ steering }) => !steering);
  await expect("diameter 1234.5", "STATUS", (status) => status.diameter_m === 1234.5);
  await expect("clock 9", "STATUS", ({ seconds }) => seconds === 9);
  await expect(
    "message long",
    "STATUS",
    ({ message }) => /^[ -~]{95}$/.test(message) && message.endsWith("reach"),
  );
  await expect(
    "message japanese",
    "STATUS",
    ({ message }) => Buffer.byteLength(message) === 95 && message.length < 40,
  );
  await expect("message long ago, 100%s", "STATUS", ({ message }) => message === "long ago, 100%s");
  await expect("hint 2 more", "STATUS", ({ hint }) => hint === "2 more");
  await expect("stuck on", "STATUS", (status) => status.offers_restart);
  await expect("lesson look", "STATUS", (status) => status.teaches_look && !status.teaches_roll);
  await expect("miss 0.75", "STATUS", (status) => status.near_miss_m === 0.75 && status.near_miss_name);
  for (const [word, wanted] of Object.entries({ pickup: 0, bump: 1, milestone: 2, won: 3, later: 200 })) {
    await expect(`event ${word} 0.25`, "EVENT", ({ kind, strength }) => kind === wanted && strength === 0.25);
  }
  const kinds = {
    grey: { color: 0 },
    palette: { color: 3 },
    rgba: { color: 6 },
    "16-bit": { bits: 16 },
    interlaced: { interlaced: 1 },
    pixel: { width: 1, height: 1 },
  };
  for (const [word, wanted] of Object.entries(kinds)) {
    await expect(`png ${word}`, "FRAME", ({ png }) =>
      Object.entries(wanted).every(([key, value]) => pngHeader(png)[key] === value),
    );
  }
  await expect("later on", "FRAME", ({ trailing }) => trailing > 0);
  await link.find("unknown");
  await expect("auto", "STATUS", ({ steering, message, trailing }) => steering && !message && !trailing);

  await expect("goodbye", "GOODBYE");
  assert.equal((await greet(t, mock, transport)).answer.name, "GOODBYE");
  mock.type("auto", "refuse full");
  await until(
    "the seat to be taken",
    () => (link.send("ALIVE"), link.all("REFUSAL").some(({ reason }) => reason === 4)),
  );
  for (const [word, wanted] of Object.entries({
    "wrong-code": 0,
    "too-many": 1,
    full: 2,
    version: 3,
    "no-seat": 4,
    later: 200,
  })) {
    mock.type(`refuse ${word}`);
    await until(word, async () => (await greet(t, mock, transport)).answer.reason === wanted);
  }
  mock.type("quit");
  assert.deepEqual([(await mock.exited).status, mock.stderr], [0, ""]);
});

test("--force runs in order, waits for a phone and repeats", async (t) => {
  const mock = await startMock(
    t,
    forcing("phase paused", "event bump", "wait 0.2", "phase won", "wait 0.2", "repeat"),
  );
  const link = await greet(t, mock, "requests");
  assert.equal((await link.find("EVENT")).kind, 1);
  for (const wanted of [4, 3, 4]) await link.next("STATUS", ({ phase }) => phase === wanted);
  const refusing = await startMock(t, forcing("refuse version"));
  assert.equal((await greet(t, refusing, "native")).answer.reason, 3);
});

test("bad commands and options get one line, with the remedy", async (t) => {
  const cases = [
    [forcing("phaze won"), /no command "phaze" \(did you mean "phase"\?\)/],
    [forcing("phase lost"), /phase title\|countdown/],
    [forcing("phase won 3"), /write it as: phase/],
    [forcing("loss 101"), /PERCENT from 0 to 100/],
    [forcing("clock nan"), /SECONDS from 0/],
    [forcing("event 1"), /event pickup\|.* \[STRENGTH\]/],
    [forcing("wait"), /wait phone\|SECONDS/],
    [forcing(`message ${"x".repeat(96)}`), /at most 95 bytes/],
    [["--check-client", ...forcing("auto")], /leave out --force/],
    [["--log-messages", "some"], /brief or all/],
    [["--page", temporaryFolder(t)], /folder with an index\.html/],
  ];
  const quiet = ["--bind", LOOPBACK, "--seconds", 0, "--data-dir", temporaryFolder(t)];
  for (const [args, pattern] of cases)
    assertOneLine(await run(t, "korokoro-mock", [...args, ...quiet]), 2, pattern);

  const mock = await startTypedMock(t);
  mock.type("", "\x1b[2J", "x".repeat(5000), "delay 5", "event won", "wait 1", "quit");
  const lines = (await mock.exited).stderr.split("\n");
  const wanted = [
    /no command "\?\[2J"/,
    /no command "x+"/,
    /with --relay/,
    /no phone has joined/,
    /only with --force/,
    /^$/,
  ];
  assert.equal(lines.length, wanted.length);
  wanted.forEach((pattern, index) => assert.match(lines[index], pattern));
  const taken = ["--port", (await startMock(t)).port, "--relay"];
  assertOneLine(await run(t, "korokoro-mock", [...taken, ...quiet]), 1, /port \d+/);
});

onEachTransport("the log tells both directions in words, and no token", async (t, transport) => {
  const mock = await startMock(t, ["--log-messages", "brief"]);
  const link = watch(await greet(t, mock, transport, { language: "\x1b[2J\u009b" }));
  link.send("INPUT", { sequence: 1, has_stick: 1, stick: [0.5, -1], presses: [0, 3] });
  link.sendBytes("ACK", shorten(encode("ATTACH", { token: link.token }), 5));
  const wanted = [
    /phone 1 -> .* HELLO versions 1\.\.1, no token, code of 6 bytes, language "\?\[2J\?\?"\n/,
    /phone 1 <- .* WELCOME version 1, token \(hidden\)/,
    /phone 1 -> .* INPUT 1, stick 0\.50 -1\.00, turn 3\n/,
    /phone 1 -> .* ATTACH lacks a field: only 15 bytes/,
    /phone 1 <- .* STATUS countdown/,
    /phone 1 <- .* FRAME \d+, input 1, \d+ bytes, \d+x\d+ 8-bit \w+ {2}\(after \d+ not shown\)/,
  ];
  for (const pattern of wanted) await until(pattern, () => pattern.test(mock.stderr));
  assert.ok(!mock.stderr.includes(link.token.slice(0, 8)));
  await mock.waitForInput(({ stick }) => stick[0] === 0.5);
});

test("--page serves a folder, and an edit shows at once", async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "index.html"), "before");
  const mock = await startMock(t, ["--page", folder]);
  assert.equal(await (await fetch(mock.joinUrl)).text(), "before");
  writeFileSync(join(folder, "index.html"), "after");
  assert.equal(await (await fetch(mock.joinUrl)).text(), "after");
});

/** The colour at a place in 0..1, in a frame sent as `png stored`. */
function colorAt(png, [x, y]) {
  const { width, height } = pngHeader(png);
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const at = Math.floor(y * height) * (1 + 3 * width) + 1 + 3 * Math.floor(x * width);
  return inflateSync(Buffer.concat(chunks)).subarray(at, at + 3);
}

test("the test card draws tilt, touch and presses, and pickups are in the phone's language", async (t) => {
  const [GREEN, CORAL, BLUE] = [
    [76, 201, 63],
    [255, 107, 87],
    [61, 139, 253],
  ];
  const mock = await startMock(t, [...forcing("png stored"), "--round-seconds", 20]);
  const link = watch(await greet(t, mock, "native", { language: "ja-JP" }), {
    width: 320,
    height: 180,
    frames_per_s: 10,
  });
  const marks = {
    ball: [[0.6, 0.5], GREEN],
    gauge: [[0.284, 0.412], BLUE],
    finger: [[0.1, 0.9], CORAL],
    lamp: [[0.246, 0.817], CORAL],
  };
  const shown = ({ png }) =>
    Object.values(marks).map(([place, color]) => isNear(colorAt(png, place), color, 30));
  assert.deepEqual(shown(await link.find("FRAME")), [false, false, false, false]);
  let sequence = 0;
  const input = {
    has_accel: 1,
    accel: [-4, 0, 8.96],
    touching: 1,
    stroke: 1,
    touch: marks.finger[0],
    presses: [1],
  };
  let accel = [0, 0, 9.81];
  const timer = setInterval(() => link.send("INPUT", { ...input, accel, sequence: ++sequence }), 50);
  atEnd(t, () => clearInterval(timer));
  // Neutral is the grip of the countdown, as in the game.
  await link.find("STATUS", ({ phase }) => phase === 2);
  accel = input.accel;
  await link.find("FRAME", (frame) => shown(frame).every(Boolean));
  await link.find("STATUS", ({ message }) => message === "マッチ箱");
});

// A fault can only make things later or fewer, so these are lower bounds that hold on any machine.
onEachTransport("delay and a bandwidth cap slow the link", async (t, transport) => {
  const mock = await startMock(t, ["--delay-ms", 150, "--bandwidth-kbit", 1000, ...forcing("png stored")]);
  let began = performance.now();
  const link = await greet(t, mock, transport);
  assert.ok(performance.now() - began >= 300);
  began = performance.now();
  const { png } = await watch(link, { width: 256, height: 144, frames_per_s: 1 }).find("FRAME");
  assert.ok(png.length > 100000 && performance.now() - began >= 300 + (8 * png.length) / 1000);
});

test("loss takes datagrams, and silence everything until it ends", async (t) => {
  const lossy = await startMock(t, ["--loss-percent", 10]);
  const link = watch(await greet(t, lossy, "native"), { width: 16, height: 16, frames_per_s: 60 });
  await until("a lost notice", () =>
    link.all("NOTICE").some((notice, index) => notice.frame_number > index + 1),
  );

  const silent = await startMock(t, forcing("silence 1.5"));
  const began = performance.now();
  await Promise.all(TRANSPORTS.map((transport) => greet(t, silent, transport)));
  assert.ok(performance.now() - began > 500);
});

onEachTransport("--disconnect-every and disconnect cut connections", async (t, transport) => {
  const mock = await startMock(t, ["--disconnect-every", 0.5]);
  const client = startClient(t, mock, transport);
  await until("two returns", () => client.visits > 2 && client.seated);
  const typed = await startTypedMock(t, ["--relay"]);
  const link = watch(await greet(t, typed, transport));
  await link.find("FRAME", ({ number }) => number > 2);
  const ended = once(link, "end");
  typed.type("disconnect");
  await ended;
});
