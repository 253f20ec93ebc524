// korokoro-remote at the mock's stand, as a script and as the house phone.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visit } from "./conformance/visitor.js";
import { startMock, startStand } from "./mock.js";
import { pngHeader } from "./protocol.js";
import { assertOneLine, run, start, temporaryFolder } from "./support/programs.js";
import { until } from "./support/waiting.js";

const REMOTE = "korokoro-remote";
const joining = (host) => [host.address, "--code", host.code, "--size", "32x18"];
const said = (program, pattern) => until(`${pattern}`, () => pattern.test(program.stderr));

test("on a lossy link a script waits its turn, plays, and saves its picture and ticket", async (t) => {
  const folder = temporaryFolder(t);
  const [script, report, photos] = ["input.json", "report.json", "photos"].map((name) => join(folder, name));
  writeFileSync(script, JSON.stringify([{ at: 0, stick: [0, 1] }]));
  const mock = await startMock(t, [
    "--stand",
    "--force",
    "crowd 0",
    "--round-seconds",
    0.6,
    "--loss-percent",
    10,
    "--log-messages",
    "brief",
  ]);
  const ahead = await visit(t, mock, "socket");
  await ahead.wish("setUp");
  await ahead.wish("join");
  const files = ["--input", script, "--report", report, "--photos", photos];
  const remote = start(t, REMOTE, [...joining(mock), "--headless", "--name", "みお", ...files]);
  // It sends no input while it waits, so this is all that keeps its seat.
  await said(mock, /phone 2 -> ENet 1 {2}ALIVE/);
  await ahead.wish("leave");
  await until("the picture", () => existsSync(photos) && readdirSync(photos).length);
  assert.equal((await remote.stop()).status, 0);

  const { stage, name, result } = JSON.parse(readFileSync(report, "utf8")).ticket;
  assert.deepEqual([stage, name, result.score, result.rank_of], ["finished", "みお", 1, 17]);
  assert.ok(result.diameter > 0.25);
  assert.equal(pngHeader(readFileSync(join(photos, "korokoro-1.png"))).width, 800);
});

test("a script answers its call, and queues again at a stand that has forgotten it", async (t) => {
  const held = ["--stand", "--force", "stage called", "--log-messages", "all"];
  const first = await startMock(t, held);
  start(t, REMOTE, [...joining(first), "--headless", "--name", "Ada"]);
  await said(first, /WISH 3, ready/);
  await first.stop();
  const second = await startMock(t, held, { port: first.port });
  await said(second, /WISH \d, rename "Ada"[^]*WISH \d, join/);
});

test("the house phone keeps its seat across its own restart, in a private file", async (t) => {
  const mock = await startMock(t, ["--stand", "--force", "house on", "--log-messages", "all"], {
    stdin: "pipe",
  });
  const data = temporaryFolder(t);
  const seat = join(data, "korokoro", "house-seat.json");
  const env = {
    XDG_DATA_HOME: data,
    SDL_VIDEODRIVER: "dummy",
    SDL_AUDIODRIVER: "dummy",
    SDL_RENDER_DRIVER: "software",
    SDL_FRAMEBUFFER_ACCELERATION: "0",
    ASAN_OPTIONS: "detect_leaks=0",
  };
  const first = start(t, REMOTE, joining(mock), { env });
  await until("the seat's file", () => existsSync(seat));
  assert.equal((await first.stop()).status, 0);
  assert.equal(statSync(seat).mode & 0o777, 0o600);
  const { format, token } = JSON.parse(readFileSync(seat, "utf8"));
  assert.equal(format, 1);

  const from = mock.stderr.length;
  const second = start(t, REMOTE, joining(mock), { env });
  await until("two tickets", () => /HELLO[^]*TICKET[^]*TICKET/.test(mock.stderr.slice(from)));
  assert.doesNotMatch(mock.stderr.slice(from), /phone 2|-> .*(INPUT|WISH)/);
  assertOneLine(await run(t, REMOTE, [...joining(mock), "--seat", seat], { env }), 2, /another remote/);
  mock.child.stdin.write("house off\n");
  await until("the file to go", () => !existsSync(seat));
  assert.ok(!(first.stderr + second.stderr).includes(token));
});

test("a file that is not a seat, or is a later version's, is refused and left alone", async (t) => {
  const mock = await startStand(t);
  const seat = join(temporaryFolder(t), "seat.json");
  const cases = [
    ["shopping", /seat\.json/],
    ['{"code": "X", "token": "12"}', /token/],
    ['{"format": 2}', /format/],
  ];
  for (const [text, pattern] of cases) {
    writeFileSync(seat, text);
    assertOneLine(await run(t, REMOTE, [...joining(mock), "--headless", "--seat", seat]), 2, pattern);
    assert.equal(readFileSync(seat, "utf8"), text);
  }
});
