// At the real stand: props drawn in Chromium, the operator's say over them, and a party from the queue.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { DRAWING, STAGE } from "../../remote/tests/protocol.js";
import { openPhone } from "../../remote/tests/support/phone.js";
import { run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readJson } from "./game.js";
import { joinAs, openStand, push, startPlaying, TRIANGLE } from "./stand-phones.js";

const OPEN_FLOOR = { ...FIELD, rules: { stick_ratio: 0.1 }, scenery: FIELD.scenery.slice(0, 1) };

const round = (turns, radius) => [Math.sin(2 * Math.PI * turns), -Math.cos(2 * Math.PI * turns)].map((v) => v * radius);
const CIRCLE = Array.from({ length: 42 }, (_, step) => round(step / 40, 0.38 + 0.012 * Math.sin(step / 2)));
// In one line that crosses itself, as people draw it.
const STAR = Array.from({ length: 41 }, (_, step) => {
  const [from, to] = [0, 1].map((end) => round(0.4 * (Math.floor(step / 8) + end), 0.42));
  return from.map((value, axis) => value + ((to[axis] - value) * (step % 8)) / 8);
});

async function draw(phone, line) {
  if ((await phone.state()).screen !== "sketch") await phone.act("openSketch");
  const paper = await phone.page.locator("#paper").boundingBox();
  const { width, height } = phone.page.viewportSize();
  for (const [x, y] of line) {
    await phone.touch(0, [(paper.x + paper.width * (0.5 + x)) / width, (paper.y + paper.height * (0.5 + y)) / height]);
  }
  await phone.lift(0);
  await phone.act("sendDrawing");
}

test("a drawn star and a circle are rolled up, and the replay has them", async (t) => {
  const replay = join(temporaryFolder(t), "round.replay");
  const stand = await openStand(t, { level: OPEN_FLOOR, args: ["--record", replay] });
  const phones = [await openPhone(t, stand.joinUrl)];
  await phones[0].playWithStick();
  await phones[0].holdStick([0, 0.25]);
  const names = [];
  for (const line of [STAR, CIRCLE]) {
    const phone = await openPhone(t, stand.joinUrl, { beside: phones[0] });
    phones.push(phone);
    await phone.act("startStick");
    await phone.act("cheer");
    await draw(phone, [[0, 0], [0.02, 0.02]]);
    await phone.waitForText("#sketch-problem", /Try again/);
    await draw(phone, line);
    await phone.waitForText("#drawing-news", /was rolled up/);
    names.push(await phone.read("#name"));
  }
  await stand.ask("skip", { id: (await stand.state()).current });
  await phones[0].waitFor({ screen: "outcome" });

  const { status, stdout } = await run(t, "korokoro-sim", ["--replay", replay, "--json"]);
  const [star, circle] = JSON.parse(stdout).gifts;
  assert.deepEqual([status, star.state, circle.state, star.name, circle.name], [0, "stuck", "stuck", ...names]);
  assert.equal(star.outline.length, 10);
  assert.ok(circle.outline.length >= 32 && circle.outline.every(([x, y]) => Math.abs(Math.hypot(x - 500, y - 500) - 500) < 5));
  assert.deepEqual(phones.flatMap(({ errors }) => errors), []);
});

test("the operator approves a drawing, removes it, and switches drawings off", async (t) => {
  const stand = await openStand(t, { level: OPEN_FLOOR, args: ["--drawings", "Approve"] });
  await startPlaying(t, stand);
  const drawer = await visit(t, stand, "native");
  await drawer.wish("join");
  const becomes = (state) => until(state, () => drawer.ticket.drawing === DRAWING[state]);
  await drawer.wish("draw", "", TRIANGLE);
  await becomes("held");
  const [{ id, state, color, outline }] = (await stand.state()).drawings;
  assert.deepEqual([state, color, outline.length], ["held", "#ff0000", 3]);
  await stand.ask("approve-drawing", { id });
  await becomes("dropped");
  await stand.ask("remove-drawing", { id });
  await becomes("removed");
  assert.deepEqual((await stand.state()).drawings, []);
  await stand.ask("settings", { drawings: "off" });
  await becomes("closed");
});

test("a drawing that has dropped takes its drawer's new name", async (t) => {
  const report = join(temporaryFolder(t), "report.json");
  const stand = await openStand(t, { level: OPEN_FLOOR, args: ["--report", report] });
  await startPlaying(t, stand, { forward: 0 });
  const drawer = await joinAs(t, stand, "Rude");
  await drawer.wish("draw", "", TRIANGLE);
  await drawer.waitFor(({ drawing }) => drawing === DRAWING.dropped);
  await stand.ask("rename", { id: (await stand.waitForVisitor("Rude", {})).id, name: "Polite" });
  await drawer.waitFor(({ visitor }) => visitor === "Polite");
  await stand.stop();
  assert.deepEqual(readJson(report).gifts.map(({ name }) => name), ["Polite"]);
});

test("a long queue is seated four at a time, and each gets a result on the parties' board", async (t) => {
  const stand = await openStand(t, { args: ["--round-seconds", 3] });
  const first = await startPlaying(t, stand);
  const queue = [];
  while (queue.length < 5) {
    queue.push(await visit(t, stand, "native"));
    await queue.at(-1).wish("join");
  }
  await first.reach("finished");
  const party = queue.slice(0, 4);
  for (const member of party) await member.reach("called");
  party[0].input = push(1);
  await Promise.all(party.map((member) => member.wish("ready")));
  assert.equal(queue[4].ticket.stage, STAGE.waiting);
  const results = await Promise.all(party.map((member) => member.reach("finished")));
  assert.deepEqual(results.map(({ won, picked, rank_of }) => [won, picked, rank_of]), [[1, 3, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]]);
  assert.deepEqual(results.map(({ winner }) => winner), Array(4).fill(party[0].ticket.visitor));
  assert.match(results[0].summary, /^1st of 4 in the party\nTime: 0:0\d/);
  assert.equal(results[1].summary, "2nd of 4 in the party");
  const { levels, total } = await stand.board(`score=${results[0].score}`);
  assert.deepEqual([total, levels.map(({ name }) => name)], [1, ["Own level", "Own level (party)"]]);
});
