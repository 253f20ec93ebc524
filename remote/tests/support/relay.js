// A bad network in front of a game or mock; fault_relay.c lists what it can be told.

import { join } from "node:path";

import { BIN, LOOPBACK, start, waitForOutput } from "./programs.js";
import { until } from "./waiting.js";

export async function startRelay(t, targetPort) {
  const relay = start(t, join(BIN, "../test-bin/fault_relay"), [targetPort], { stdin: "pipe" });
  const [, port] = await waitForOutput(relay, /^(\d+)\n/);
  let told = 0;
  return {
    address: `${LOOPBACK}:${port}`,
    /** Resolves, once the word is in force, to the counts of what has happened so far. */
    async tell(word) {
      const line = ++told;
      relay.child.stdin.write(`${word}\n`);
      return JSON.parse(await until(`the relay to obey "${word}"`, () => relay.stdout.split("\n").slice(0, -1)[line]));
    },
  };
}
