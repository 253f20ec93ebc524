// The phone page at the real stand, where it takes the stand's own timeouts to see it.

import assert from "node:assert/strict";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { until } from "../../remote/tests/support/waiting.js";
import { answerCall, openStand, rollByStick, rollByTilt } from "./stand-phones.js";

const LONGER_THAN_A_SEAT_S = 65;

async function arrive(t, stand, beside) {
  const phone = await openPhone(t, stand.joinUrl, { beside });
  await until("a place", async () => ["waiting", "called"].includes((await phone.state()).stage));
  return Object.assign(phone, { name: await phone.read("#name") });
}

test("the ball outlasts a minute at the warning in mid-round", async (t) => {
  const stand = await openStand(t);
  const phone = await arrive(t, stand);
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  await phone.press("pause");
  await phone.waitFor({ phase: "paused" });
  const clock = await phone.read("#clock-text");
  await phone.act("changeControls");
  await phone.goToWarning();
  const other = await arrive(t, stand, phone);
  await other.act("startStick");
  const isLong = ({ link }) => link.unheard_seconds > LONGER_THAN_A_SEAT_S;
  await stand.waitForVisitor(phone.name, { stage: "playing" }, isLong, 2000 * LONGER_THAN_A_SEAT_S);

  await phone.passWarning();
  await phone.waitFor({ stand: "visitor" });
  await phone.act("startTilt");
  await phone.setAccel([0, 7, 7]);
  await phone.waitFor({ screen: "play", mode: "tilt", phase: "paused" });
  assert.deepEqual([await phone.read("#name"), await phone.read("#clock-text")], [phone.name, clock]);
  await phone.page.locator("#new-grip").waitFor({ state: "hidden" });
  await phone.press("confirm");
  await rollByTilt(phone, [0, 7, 7], [0, 4, 9]);
});

test("phones come back by themselves after a restart, and can leave and join again", async (t) => {
  const stand = await openStand(t);
  const first = await arrive(t, stand);
  await stand.waitForVisitor(first.name, { setting_up: true });
  const second = await arrive(t, stand, first);
  await second.act("startStick");
  await second.waitFor({ screen: "queue" });

  await stand.stop();
  await until("the break to show", async () => (await second.state()).link !== "joined");
  const again = await openStand(t, { port: stand.port, dataFolder: stand.dataFolder });
  await second.waitFor({ screen: "queue", link: "joined" });
  await again.waitForVisitor(second.name, { place: 1 });

  await second.act("leave");
  assert.equal((await second.state()).stage, "waiting");
  await until("the second tap to count", async () => {
    await second.page.locator('#queue [data-action="leave"]').tap({ timeout: 2000 }).catch(() => {});
    return (await second.state()).screen === "lobby";
  });
  await second.act("askForTurn");
  await second.waitFor({ screen: "queue" });

  await first.playWithStick();
  await rollByStick(first);
  await first.rename("After");
  await first.waitFor({ screen: "outcome" });
  await first.act("askForTurn");
  await first.waitForText("#queue-remark", /New players go first/);
  assert.deepEqual([first.errors, second.errors], [[], []]);
});

test("someone who scanned and looked away is called, passed over once, and called again", async (t) => {
  const stand = await openStand(t);
  const first = await arrive(t, stand);
  const away = await arrive(t, stand, first);
  const last = await arrive(t, stand, first);
  await last.act("startStick");
  await until("it to have looked away", () => away.page.evaluate(() => performance.now() > 25000), 60000);
  await first.playWithStick();
  await rollByStick(first);

  await away.waitFor({ screen: "called" });
  await stand.waitForVisitor(away.name, { place: 1, passed_over: true });
  await answerCall(last);
  await rollByStick(last);
  await away.waitFor({ screen: "called" });
  await away.tap("#answer");
  await away.waitFor({ screen: "choose" });
  await away.playWithStick();
  await rollByStick(away);
});
