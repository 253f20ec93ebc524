// What a stand does with a visit, for the game and the mock alike.

import assert from "node:assert/strict";
import test from "node:test";

import { REMARK, STAGE, VERDICT } from "../protocol.js";
import { visit } from "./visitor.js";

export function testStandConformance(what, startStand) {
  test(`${what}: three phones queue in order, and the first plays and gets a result`, async (t) => {
    const stand = await startStand(t);
    const [first, second, third] = await Promise.all(
      ["native", "requests", "socket"].map((transport) => visit(t, stand, transport)),
    );
    assert.equal(first.ticket.stage, STAGE.visiting);
    await first.wish("setUp");
    const call = await first.wish("join");
    assert.deepEqual([call.stage, call.setting_up, call.seconds], [STAGE.called, 1, 0]);
    await second.wish("setUp");
    assert.equal((await second.wish("join")).place, 1);
    assert.equal((await third.wish("join")).place, 2);
    assert.ok(third.ticket.seconds > second.ticket.seconds);

    assert.equal((await first.wish("ready")).stage, STAGE.playing);
    await first.link.find("STATUS", ({ steering, phase }) => steering && phase === 1);
    await first.wish("leave");
    await first.reach("finished");
    assert.deepEqual([first.ticket.won, first.ticket.diameter_m], [0, 0.25]);
    const shown = await first.link.find("STATUS", ({ phase }) => phase === 5);
    assert.deepEqual([shown.steering, shown.offers_menu], [1, 0]);
    await second.reach("called");
    await third.waitFor(({ place }) => place === 1);
    assert.ok(third.link.all("STATUS").every(({ steering }) => !steering));
    assert.equal((await first.wish("join")).remark, REMARK.newcomersFirst);
    assert.equal((await third.wish("leave")).stage, STAGE.visiting);
  });

  test(`${what}: a name is tidied, and no two visitors share one`, async (t) => {
    const stand = await startStand(t);
    const [first, second] = [await visit(t, stand, "native"), await visit(t, stand, "socket")];
    assert.equal((await first.wish("rename", "\u3000Zoe\u0308 \u200b  B\t")).visitor, "Zoë B");
    assert.equal((await second.wish("rename", "ZOË b")).name_verdict, VERDICT.taken);
  });
}
