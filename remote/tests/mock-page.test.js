// The phone page is a client like any other, and must pass the mock's check.

import assert from "node:assert/strict";
import test from "node:test";

import { openPhone } from "./support/phone.js";
import { startHost } from "./support/programs.js";

test("the page passes --check-client, by way of HTTPS and with tilt", async (t) => {
  const check = await startHost(t, "korokoro-mock", ["--check-client", "--patience", 90]);
  const phone = await openPhone(t, check.joinUrl);
  await phone.playWithTilt();
  await phone.drag([0.2, 0.3], [0.7, 0.3]);
  const { status, stdout } = await check.exited;
  assert.equal(status, 0, stdout);
  assert.doesNotMatch(stdout, /tilt was never used/);
  assert.deepEqual(phone.errors, []);
});
