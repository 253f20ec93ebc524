// Many rounds in one life of the game, watching its memory, descriptors and threads.

import { setTimeout as sleep } from "node:timers/promises";

import { LOOPBACK, start } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { scope } from "./visitors.js";

const MOST_GROWTH = 0.02;
const ROUND_PATIENCE_MS = 180 * 1000;
const LULL_MS = 20 * 1000; // long enough for the attract loop to come back
const LULL_EVERY = 100;
const REMOTE_EVERY = 20;
const SAMPLES = 5;

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** With nobody there, no connection counts; the least of a few looks leaves out a file being saved. */
async function lull(stand, crowd) {
  await crowd.disperse();
  await sleep(LULL_MS);
  const looks = [];
  for (let i = 0; i < SAMPLES; i++) looks.push(await sleep(100, stand.vitals()));
  crowd.held = false;
  const least = (key) => Math.min(...looks.map((look) => look[key]));
  return { descriptors: least("descriptors"), threads: least("threads") };
}

/** Returns the findings, each a line and whether it passed. */
export async function endure(stand, crowd, { rounds, warmUp }) {
  const residentKb = [];
  const lulls = [];
  const remote = scope();
  try {
    for (let round = 1; round <= rounds; round++) {
      await until(`round ${round}`, () => crowd.shown.size >= round, ROUND_PATIENCE_MS);
      residentKb[round] = stand.vitals().residentKb;
      if (round % 10 === 0) console.log(`round ${round}: ${residentKb[round]} kB`);
      // The real remote comes for a while too. Its rounds are not counted.
      if (round % REMOTE_EVERY === 1) {
        const address = `${LOOPBACK}:${stand.port}`;
        start(remote, "korokoro-remote", [address, "--code", stand.code, "--headless", "--seconds", 40]);
      }
      if (![Math.floor(warmUp / 2), warmUp, rounds].includes(round) && round % LULL_EVERY) continue;
      await remote.end();
      const counts = await lull(stand, crowd);
      if (round >= warmUp) lulls.push(counts);
    }
  } finally {
    await remote.end();
  }

  const around = (round) => median(residentKb.slice(Math.max(1, round - SAMPLES + 1), round + 1));
  const [before, after] = [around(warmUp), around(rounds)];
  const growth = after / before - 1;
  const level = (key) => [
    `${key} in each lull from round ${warmUp}: ${lulls.map((counts) => counts[key]).join(", ")}`,
    lulls.every((counts) => counts[key] <= lulls[0][key]),
  ];
  return [
    [`${rounds} rounds in ${stand.codes.length} start of the game`, stand.codes.length === 1],
    [`memory: ${before} kB at round ${warmUp}, ${after} kB at the end, ${(100 * growth).toFixed(2)}% more; ` +
      `at most ${Math.max(...residentKb.slice(warmUp))} kB between`, growth < MOST_GROWTH],
    level("descriptors"),
    level("threads"),
  ];
}
