// korokoro-mock --stand, as the client of docs/protocol.md meets it.

import assert from "node:assert/strict";
import test from "node:test";

import { greet } from "./conformance/links.js";
import { testStandConformance } from "./conformance/stand-suite.js";
import { visit } from "./conformance/visitor.js";
import { startStand } from "./mock.js";
import { pngHeader, REMARK, STAGE, VERDICT } from "./protocol.js";
import { assertOneLine, run } from "./support/programs.js";

testStandConformance("the mock", (t) => startStand(t, "crowd 0"));

test("any score has a picture", async (t) => {
  const mock = await startStand(t);
  const photo = await fetch(new URL("/photo/7.png", mock.joinUrl));
  const { width, height } = pngHeader(Buffer.from(await photo.arrayBuffer()));
  assert.deepEqual([width, height], [800, 800]);
  assert.equal((await fetch(new URL("/photo/0.png", mock.joinUrl))).status, 404);
});

test("a name gets its verdict, and a wish of a later kind is only counted", async (t) => {
  const visitor = await visit(t, await startStand(t), "native");
  const names = { " みお ": "fine", "  ": "empty", ["x".repeat(17)]: "tooLong", "So RUDE": "blocked" };
  for (const [typed, verdict] of Object.entries(names)) {
    const ticket = await visitor.wish("rename", typed);
    assert.deepEqual([ticket.name_verdict, ticket.visitor], [VERDICT[verdict], "みお"]);
  }
  const { wish, stage } = await visitor.wish(200);
  assert.deepEqual([wish, stage], [5, STAGE.visiting]);
  assert.equal((await visitor.wish("join")).place, 2);
});

test("a client that never wishes plays by its input, and the house phone waits for Start", async (t) => {
  const mock = await startStand(t, "crowd 0");
  const link = await greet(t, mock, "socket");
  link.send("INPUT", { sequence: 1 });
  await link.find("TICKET", ({ stage }) => stage === STAGE.playing);
  link.send("GOODBYE");

  mock.type("house on");
  const house = await visit(t, mock, "native");
  await house.waitFor((ticket) => ticket.house);
  assert.equal((await house.wish("join")).stage, STAGE.visiting);
  await house.wish("ready");
  await house.reach("playing");
  const { visitor: name } = await house.wish("leave");
  assert.notEqual((await house.wish("ready")).visitor, name);
});

test("each part of a ticket can be held, but only at a stand", async (t) => {
  const held = ["stage later", "remark removed", "place 9", "due 70", "name markup", "verdict too-long"];
  const mock = await startStand(t, ...held, "result unsaved");
  const visitor = await visit(t, mock, "requests");
  const { stage, remark, place, seconds, name_verdict: verdict, score, picked } = visitor.ticket;
  assert.deepEqual(
    [stage, remark, place, seconds, verdict, score, picked],
    [200, REMARK.removed, 9, 70, VERDICT.tooLong, 0, 41],
  );
  assert.match(visitor.ticket.visitor, /^<b>/);
  mock.type("auto");
  await visitor.waitFor((ticket) => ticket.stage === STAGE.visiting && !ticket.picked);
  assertOneLine(await run(t, "korokoro-mock", ["--force", "stage called"]), 2, /--stand/);
});
