// Kills and hangs at random moments, after each of which the stand must be as it was.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import { STAGE } from "../../remote/tests/protocol.js";

const MOST_RESTART_S = 5;
const PATIENCE_MS = 120 * 1000;
const SAVED_WITHIN_MS = 1000; // on the disk, which is all that outlives the keeper
const TICKETS_SETTLE_MS = 700;

const next = (crowd, event) => once(crowd, event, { signal: AbortSignal.timeout(PATIENCE_MS) });

// Each list is gone through in turn; their lengths share no factor, so that every pair comes up.
const MOMENTS = [
  ["as a result is shown", (crowd) => next(crowd, "result")],
  ["as a round ends", async (crowd, random) => {
    const [leftS] = await next(crowd, "rolling");
    await sleep(Math.max(0, 1000 * leftS - 30 + 200 * random()));
  }],
  ["at any time", (crowd, random) => sleep(6000 * random())],
];
const killGame = ["kill -9", (stand) => process.kill(stand.gamePid, "SIGKILL")];
const stopGame = ["SIGSTOP", (stand) => process.kill(stand.gamePid, "SIGSTOP")];
const killKeeper = ["kill -9 of the keeper", (stand) => stand.killKeeper()];
const BLOWS = [killGame, stopGame, killGame, killKeeper, killGame];

function checkQueue(crowd, before) {
  const placeNow = ({ visitor }) => visitor.phone.ticket.place;
  const waiting = before.filter(({ stage }) => stage === STAGE.waiting);
  for (const each of before) {
    if (each.visitor.token !== each.token)
      crowd.fault(`a ${each.visitor.transport} visitor's token was forgotten`);
  }
  for (const each of waiting) {
    if ([STAGE.visiting, STAGE.finished].includes(each.visitor.phone.ticket.stage))
      crowd.fault(`the visitor in place ${each.place} lost it`);
    else if (waiting.some((other) => other.place < each.place && placeNow(other) > placeNow(each)))
      crowd.fault(`the visitor in place ${each.place} came back ahead of an earlier one`);
  }
  return waiting.length;
}

async function strike(stand, crowd, blow) {
  const starts = stand.codes.length;
  const struckMs = performance.now();
  const settled = (visitor) => blow !== killKeeper || struckMs - visitor.stageSinceMs > SAVED_WITHIN_MS;
  const present = crowd.visitors.filter((visitor) => visitor.phone && !visitor.gone);
  const before = present.filter(settled)
    .map((visitor) => ({ ...visitor.phone.ticket, visitor, token: visitor.token }));
  crowd.held = true;
  crowd.life++;
  await blow[1](stand);

  // They listen on meanwhile, for any result that was already on its way.
  const code = await stand.awaitStart(starts + 1);
  if (code !== stand.code) crowd.fault(`the code changed from ${stand.code} to ${code}`);
  stand.code = code;
  await Promise.all(crowd.visitors.map((visitor) => visitor.interrupt()));
  await Promise.all(present.map((visitor) => visitor.connect()));
  const backS = (performance.now() - struckMs) / 1000;
  await sleep(TICKETS_SETTLE_MS);
  const places = checkQueue(crowd, before);
  crowd.held = false;
  return { backS, places };
}

/** Returns the findings, each a line and whether it passed. */
export async function kill(stand, crowd, random, { kills }) {
  crowd.steady = true;
  const starts = stand.codes.length;
  const strikes = [];
  for (let count = 0; count < kills; count++) {
    const [when, awaitMoment] = MOMENTS[count % MOMENTS.length];
    const blow = BLOWS[count % BLOWS.length];
    if (count === 0) await next(crowd, "result");
    await awaitMoment(crowd, random);
    strikes.push(await strike(stand, crowd, blow));
    console.log(`${blow[0]} ${when}: everyone was back in ${strikes.at(-1).backS.toFixed(2)} s`);
  }
  await next(crowd, "result");
  const slowestS = Math.max(...strikes.map(({ backS }) => backS));
  const places = strikes.reduce((sum, each) => sum + each.places, 0);
  const restarts = stand.codes.length - starts;
  return [
    [`${kills} kills and ${restarts} restarts; the slowest took ${slowestS.toFixed(2)} s`,
      restarts === kills && slowestS <= MOST_RESTART_S],
    [`${places} places in the queue were compared across them`, places >= kills],
  ];
}
