// The real stand on a level that is won by rolling straight ahead, with its operator's view of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { atEnd, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, writeJson } from "./game.js";

const LEVEL = { ...FIELD, rules: { goal_kinds: ["cube"] }, scenery: FIELD.scenery.slice(0, 1) };

/** Further `options` are startHost's, such as the port and data folder of a stand that has stopped. */
export async function openStand(t, { level = LEVEL, args = [], window = "320x180", ...options } = {}) {
  const levelPath = writeJson(temporaryFolder(t), "field.json", level);
  const all = [levelPath, "--stand", "--headless", "--window", window, "--result-seconds", 1, ...args];
  const stand = await startHost(t, "korokoro", all, options);
  // A restart explains many a failure.
  atEnd(t, () => stand.stderr.match(/^warning: .*/gm)?.forEach((warning) => t.diagnostic(warning)));
  const headers = { origin: new URL(stand.joinUrl).origin, "content-type": "application/json" };
  const ask = async (path, body) => {
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    const response = await fetch(`${headers.origin}/operator/${path}`, request);
    assert.ok(response.ok, `${path}: ${response.status}`);
    return response;
  };
  await fetch(`${headers.origin}/board`); // answered once the stand has opened
  const [pin] = readFileSync(join(stand.dataFolder, "operator-pin.txt"), "utf8").match(/\d{8}/);
  [headers.cookie] = (await ask("sign-in", { pin })).headers.get("set-cookie").split(";");

  return Object.assign(stand, {
    ask,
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
