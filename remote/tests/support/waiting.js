// Tests wait for conditions, never for a fixed time, so a slow machine only makes them longer.

import { setTimeout as sleep } from "node:timers/promises";

/** Polls `probe` until it gives something truthy, and returns that. `what` names it on a timeout. */
export async function until(what, probe, timeoutMs = 30000) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(25);
  }
}
