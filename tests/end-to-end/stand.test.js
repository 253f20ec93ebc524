// A stand in the real game: turns, the attract loop, restarts, a bad disk, a changed clock, the keyboard.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { STAGE } from "../../remote/tests/protocol.js";
import {
  findOnPath, run, startDisplay, startHost, startWindowManager, temporaryFolder,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { readJson, readTrace, writeJson } from "./game.js";
import { playRound, startStand } from "./stand-rig.js";

/** A finished visitor, one who holds the ball while setting up, and two who wait. */
async function gather(t, stand) {
  const visitors = [await visit(t, stand, "native")];
  await playRound(visitors[0]);
  for (const transport of ["requests", "native", "requests"]) {
    const visitor = await visit(t, stand, transport);
    for (const wish of ["setUp", "join"]) await visitor.wish(wish);
    visitors.push(visitor);
  }
  await visitors[2].wish("rename", "<b>ころ</b>\"");
  await visitors[1].waitFor(({ stage }) => stage === STAGE.called);
  await visitors[3].waitFor(({ place }) => place === 2);
  // A frame later, and on another thread, the logbook has it too.
  for (let frame = 0; frame < 20; frame++) await visitors[3].wish("join");
  for (const visitor of visitors) visitor.close();
  return visitors;
}

async function assertAllBack(t, stand, visitors) {
  const standing = ({ stage, place, visitor, score, likeness }) => ({ stage, place, visitor, score, likeness });
  for (const visitor of [...visitors].reverse()) {
    const back = await visit(t, stand, "requests", { token: visitor.token, code: "not needed" });
    assert.deepEqual(standing(back.ticket), standing(visitor.ticket));
    back.close();
  }
}

function replaceFile(path, text) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

function faketimeLibrary() {
  const folders = ["/usr/lib64", "/usr/lib", ...readdirSync("/usr/lib").map((name) => join("/usr/lib", name))];
  const library = folders.map((folder) => join(folder, "faketime/libfaketimeMT.so.1")).find(existsSync);
  assert.ok(library, "install libfaketime");
  return library;
}

test("where a tick takes longer than it lasts, a frame does not catch up", async (t) => {
  // On a clock this fast every tick is slow, and every frame is owed a quarter second, or 30 ticks.
  const env = { LD_PRELOAD: faketimeLibrary(), FAKETIME: "+0 x10000" };
  const report = join(temporaryFolder(t), "report.json");
  const args = ["room", "--bot", "--headless", "--window", "160x90", "--trace", `${report}.trace`];
  const game = await startHost(t, "korokoro", [...args, "--report", report], { env });
  await until("some ticks", () => readTrace(`${report}.trace`).length >= 300);
  await game.stop();
  const { ticks, frames } = readJson(report);
  assert.ok(ticks < 10 * frames, `${ticks} ticks in ${frames} frames`);
});

describe("a stand", { concurrency: 2 }, () => {
  test("a round is scored, recorded, and shown again in the attract loop", async (t) => {
    const record = join(temporaryFolder(t), "last.replay");
    const stand = await startStand(t, { args: ["--record", record] });
    const player = await visit(t, stand, "native", { language: "ja" });
    const ticket = await playRound(player);
    assert.deepEqual([ticket.won, ticket.picked, ticket.rank, ticket.rank_of], [1, 3, 1, 1]);
    assert.deepEqual([ticket.likeness, ticket.haul], ["サッカーボールくらいの大きさ", "Cube × 3"]);
    const played = stand.rounds().at(-1);
    const report = JSON.parse((await run(t, "korokoro-sim", ["--replay", record, "--json"])).stdout);
    assert.deepEqual([report.outcome, report.ticks], ["won", played.length]);

    // Anyone who waits ends the result, and their leaving brings the attract loop back.
    const passer = await visit(t, stand, "requests");
    await passer.wish("join");
    await passer.reach("called");
    await passer.wish("leave");
    const same = (round) => JSON.stringify(round) === JSON.stringify(played);
    await until("the same round again", () => stand.rounds().filter(same).length === 2, 60000);
    assert.equal((await stand.stop()).status, 0);
  });

  test("a page that is closed during its set-up keeps the next visitor only for a call", async (t) => {
    const stand = await startStand(t);
    const [gone, next] = [await visit(t, stand, "requests"), await visit(t, stand, "native")];
    for (const wish of ["setUp", "join"]) await gone.wish(wish);
    await gone.waitFor(({ stage }) => stage === STAGE.called);
    gone.close();
    await next.wish("join");
    await until("the next call", () => next.ticket.stage === STAGE.called, 45000); // a set-up holds for 90 s
  });

  test("a crash, a changed clock and a power cut keep the code, the tokens and the queue", async (t) => {
    const clock = join(temporaryFolder(t), "clock");
    const setClock = (offset) => replaceFile(clock, offset);
    setClock("+0");
    const env = {
      LD_PRELOAD: faketimeLibrary(), FAKETIME_TIMESTAMP_FILE: clock, FAKETIME_NO_CACHE: "1",
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    };
    let stand = await startStand(t, { env });
    const { code } = stand;
    const visitors = await gather(t, stand);
    assert.equal(statSync(join(stand.data, "stand.json")).mode & 0o777, 0o600);
    setClock("-400d");
    await stand.crash();
    await assertAllBack(t, stand, visitors);
    await until("the logbook to follow the clock", () => stand.logbook().written_at < Date.now() / 1000 - 3e7);
    await stand.stop("SIGKILL");
    stand = await stand.again();
    await assertAllBack(t, stand, visitors);
    await stand.stop();

    setClock("+1d"); // the next morning, the printed sign still works and the queue has gone home
    stand = await stand.again();
    const early = await visit(t, stand, "native", { token: visitors[3].token });
    assert.deepEqual([stand.code, early.ticket.stage], [code, STAGE.visiting]);
    const { score, rank_of: today } = await playRound(early);
    assert.deepEqual([score, today], [2, 1]);
  });

  test("with no disk to write to, play goes on and a crash still keeps the queue", async (t) => {
    const blocked = join(writeJson(temporaryFolder(t), "not-a-folder", ""), "data");
    const stand = await startStand(t, { data: blocked });
    const visitors = await gather(t, stand);
    assert.equal(visitors[0].ticket.rank, 1);
    await stand.crash();
    assert.deepEqual(stand.codes(), [stand.code, stand.code]);
    await assertAllBack(t, stand, visitors);
    assert.match(stand.stderr, /warning: .*not-a-folder.*tried again/);
  });

  test("a logbook of version 1 opens, a damaged one is set aside, and a newer one is left alone", async (t) => {
    const data = temporaryFolder(t);
    const sample = readJson(new URL("../unit/samples/stand-1.json", import.meta.url));
    writeJson(data, "stand.json", sample);
    let stand = await startStand(t, { data });
    const house = await visit(t, stand, "requests", { token: sample.seats[0].token, code: "" });
    assert.deepEqual([stand.code, house.ticket.house], [sample.code, 1]);
    await stand.stop();

    writeJson(data, "stand.json", { ...sample, seats: [] });
    await (await stand.again()).stop();
    const aside = readdirSync(data).find((name) => name.startsWith("stand.json.damaged"));
    assert.deepEqual(readJson(join(data, aside)), { ...sample, seats: [] });

    writeJson(data, "stand.json", { format: 2 });
    stand = await stand.again();
    await visit(t, stand, "requests");
    assert.match((await stand.stop()).stderr, /stand\.json.*left alone/);
    assert.deepEqual(stand.logbook(), { format: 2 });
  });

  test("a gamepad takes a turn, and may be pulled out in the middle of it", async (t) => {
    const pad = join(temporaryFolder(t), "pad");
    const env = {
      ...(await startDisplay(t, "320x180")), KOROKORO_PAD: pad, SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS: "1",
      // By name alone, as LD_PRELOAD would split a path at a space.
      LD_PRELOAD: "libvirtual_pad.so", LD_LIBRARY_PATH: join(process.env.KOROKORO_BIN, "../test-bin"),
    };
    const stand = await startStand(t, { env });
    await visit(t, stand, "requests"); // answered once the stand has opened
    await until("the logbook", () => existsSync(join(stand.data, "stand.json")));
    const hasTurn = () => stand.desk()?.stage === STAGE.playing;
    let presses = 0;
    await until("A to start a turn", () => hasTurn() || replaceFile(pad, presses++ % 4 < 2 ? "rest" : "a"));
    replaceFile(pad, "out");
    const isStill = (round) => round.length > 60 && round.every(({ ball }) => Math.abs(ball[2]) < 0.001);
    await until("the round to go on", () => isStill(stand.rounds().at(-1)));
    replaceFile(pad, "forward");
    await until("the gamepad to win", () => stand.desk().won);
    assert.equal(stand.codes().length, 1);
  });

  test("the keyboard steers only in its own turn, and quits only with the PIN", async (t) => {
    const env = await startDisplay(t, "480x270");
    await startWindowManager(t, env);
    const xdotool = async (...args) => (await run(t, findOnPath("xdotool"), args, { env })).stdout.trim();
    const stand = await startStand(t, { env });
    const window = await until("the window to take the keys", () => xdotool("getactivewindow"));
    await until("full screen", async () => /480x270/.test(await xdotool("getwindowgeometry", window)));
    const { desk } = stand;

    const phone = await visit(t, stand, "native");
    phone.input = { has_stick: 1, stick: [0, 0] };
    await phone.wish("ready");
    await phone.link.find("STATUS", ({ phase, steering }) => phase === 2 && steering);
    await phone.link.next("STATUS", ({ seconds }) => seconds < 179.9);
    await xdotool("keydown", "w", "key", "Return", "key", "p");
    await until("the keyboard to queue", () => desk()?.place === 1);
    const { length } = stand.rounds().at(-1);
    await until("the phone's round to go on", () => stand.rounds().at(-1).length > length + 60);
    assert.ok(stand.rounds().at(-1).every(({ ball }) => Math.abs(ball[2]) < 0.001));
    await xdotool("keyup", "w");
    await phone.wish("leave");

    await until("the keyboard to be called", () => desk().stage !== STAGE.waiting);
    await xdotool("keydown", "w");
    await until("the keyboard to win", () => desk().won);
    await xdotool("keyup", "w");

    const pin = /\d{8}/.exec(readFileSync(join(stand.data, "operator-pin.txt"), "utf8"))[0];
    const wrong = String((Number(pin) + 1) % 1e8).padStart(8, "0");
    await xdotool("key", "Escape", "key", ...wrong, "key", "alt+F4", "key", "x");
    await visit(t, stand, "requests");
    assert.equal(stand.codes().length, 1, "it neither quit nor was restarted");
    await xdotool("key", "x", "key", "Escape", "key", ...pin);
    assert.equal((await stand.exited).status, 0);
  });
});
