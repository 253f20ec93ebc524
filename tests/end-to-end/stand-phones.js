// The real stand on a level that is won by rolling straight ahead, with its operator's view of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { STAGE } from "../../remote/tests/protocol.js";
import { atEnd, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, writeJson } from "./game.js";

export const LEVEL = { ...FIELD, rules: { goal_kinds: ["cube"] }, scenery: FIELD.scenery.slice(0, 1) };

/** Further `options` are startHost's, such as the port and data folder of a stand that has stopped. */
export async function openStand(t, { level = LEVEL, args = [], window = "320x180", ...options } = {}) {
  const levelPath = typeof level === "string" ? level : writeJson(temporaryFolder(t), "field.json", level);
  const all = [levelPath, "--stand", "--headless", "--window", window, "--result-seconds", 1, ...args];
  const stand = await startHost(t, "korokoro", all, options);
  // A restart explains many a failure.
  atEnd(t, () => stand.stderr.match(/^warning: .*/gm)?.forEach((warning) => t.diagnostic(warning)));
  const headers = { origin: new URL(stand.joinUrl).origin, "content-type": "application/json" };
  const request = (path, body) =>
    fetch(`${headers.origin}/operator/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const ask = async (path, body) => {
    const response = await request(path, body);
    assert.ok(response.ok, `${path}: ${response.status}`);
    return response;
  };
  await fetch(`${headers.origin}/board`); // answered once the stand has opened
  const [pin] = readFileSync(join(stand.dataFolder, "operator-pin.txt"), "utf8").match(/\d{8}/);
  [headers.cookie] = (await ask("sign-in", { pin })).headers.get("set-cookie").split(";");

  return Object.assign(stand, {
    ask,
    /** As `ask`, but it may be refused. */
    request,
    board: async (query = "") => (await fetch(`${headers.origin}/board/scores?${query}`)).json(),
    /** Starts the same stand, once this one has stopped. */
    again: () => openStand(t, { level: levelPath, args, window, ...options, port: stand.port, dataFolder: stand.dataFolder }),
    /** As a power cut: the game first, so that it cannot close in good order. */
    async kill() {
      const { pid } = stand.child;
      process.kill(pid, "SIGSTOP");
      process.kill(Number(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")), "SIGKILL");
      await stand.stop("SIGKILL");
    },
    state: async () => (await ask("state")).json(),
    visitors: async () => (await (await ask("state")).json()).visitors,
    /** Waits until the visitor of that name has these values and `passes`, and returns them. */
    waitForVisitor(name, wanted, passes = () => true, timeoutMs = undefined) {
      const values = Object.entries({ ...wanted, name });
      const fits = (visitor) => values.every(([key, value]) => visitor[key] === value) && passes(visitor);
      return until(JSON.stringify(values), async () => (await stand.visitors()).find(fits), timeoutMs);
    },
    async markAsHouse(name) {
      await ask("house", { id: (await stand.waitForVisitor(name, {})).id, house: true });
    },
  });
}

/** With a swipe in a corner, which is no tap. One who was ready a moment ago is not asked again. */
export async function answerCall(phone) {
  await until("a call", async () => ["called", "play"].includes((await phone.state()).screen));
  await phone.drag([0.1, 0.1], [0.1, 0.2]);
  await phone.waitFor({ screen: "play" });
}

export async function rollByStick(phone) {
  await phone.waitFor({ screen: "play", phase: "playing" });
  await phone.holdStick([0, 1]);
  await phone.waitFor({ screen: "outcome" });
  await phone.holdStick(null);
}

export async function rollByTilt(phone, grip, lean) {
  await phone.setAccel(grip);
  await phone.waitFor({ screen: "play", phase: "playing" });
  await phone.waitForFrames(2);
  await phone.setAccel(lean);
  await phone.waitFor({ screen: "outcome" });
}

export const TRIANGLE = { color: 0xff0000, stroke: [[20, 20], [200, 20], [200, 200], [20, 20]] };
export const push = (forward) => ({ has_stick: 1, stick: [0, forward] });

/** A new visitor, with that name, who takes a place. */
export async function joinAs(t, stand, name) {
  const visitor = await visit(t, stand, "native");
  await visitor.wish("rename", name);
  await visitor.wish("join");
  return visitor;
}

/** A new visitor, who has the ball and pushes it ahead. */
export async function startPlaying(t, stand, { name = "Player", forward = 0.2 } = {}) {
  const player = await visit(t, stand, "native");
  await player.wish("rename", name);
  player.input = push(forward);
  await player.wish("ready");
  await player.reach("playing");
  return player;
}

/** Returns the ticket with the result. */
export async function winAs(t, stand, name) {
  return (await startPlaying(t, stand, { name, forward: 1 })).reach("finished");
}

/** Four of five who wait are called, and answer. */
export async function startParty(t, stand) {
  const first = await startPlaying(t, stand, { forward: 0 });
  const queue = [];
  for (const name of ["Ann", "Bo", "Cy", "Di", "Ed"]) queue.push(await joinAs(t, stand, name));
  await first.wish("leave");
  const party = queue.slice(0, 4);
  for (const member of party) await member.reach("called");
  await party[0].wish("ready");
  await party[0].waitFor(({ has_answered: hasAnswered }) => hasAnswered);
  assert.equal(party[1].ticket.has_answered, 0);
  for (const member of party) member.input = push(0);
  await Promise.all(party.slice(1).map((member) => member.wish("ready")));
  for (const member of party) await member.waitFor(({ stage }) => stage === STAGE.playing);
  return party;
}
