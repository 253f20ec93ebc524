// The real stand on a level that is won by rolling straight ahead, with its trace and its logbook.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import {
  freePort, LOOPBACK, start, temporaryFolder, waitForOutput,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, readJson, readTrace, writeJson } from "./game.js";

const LEVEL = { ...FIELD, rules: { goal_kinds: ["cube"] } };
const AHEAD = { has_stick: 1, stick: [0.02, 0.7] };

/** With no --code, so that the stand must keep its own. `again()` starts another on the same folder. */
export async function startStand(t, options = {}) {
  const { args = [], env, folder = temporaryFolder(t), data = join(folder, "data") } = options;
  const port = options.port ?? (await freePort());
  const trace = join(folder, "trace.jsonl");
  const drawing = env?.DISPLAY ? [] : ["--headless", "--window", "160x90"];
  const program = start(t, "korokoro", [
    writeJson(folder, "level.json", LEVEL), "--stand", ...drawing, "--bind", LOOPBACK, "--port", port,
    "--data-dir", data, "--trace", trace, "--result-seconds", 1, ...args,
  ], { env });
  const codes = () => [...program.stdout.matchAll(/^Join: \S+code=(\S+)\n/gm)].map(([, code]) => code);
  await waitForOutput(program, /^Join: \S+\n/m);
  return Object.assign(program, {
    port, data, codes,
    code: codes()[0],
    joinUrl: /^Join: (\S+)/m.exec(program.stdout)[1],
    logbook: () => readJson(join(data, "stand.json")),
    /** The visitor at the keyboard or a gamepad. */
    desk: () => program.logbook().visitors.find(({ id }) => id === 2 ** 32 - 1),
    again: () => startStand(t, { args, env, folder, data, port }),
    /** The ticks of each round so far. */
    rounds: () => readTrace(trace).reduce((all, tick) => {
      if (tick.tick === 1) all.push([]);
      all.at(-1).push(tick);
      return all;
    }, []),
    async crash() {
      const [starts, { pid }] = [codes().length, program.child];
      process.kill(Number(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")), "SIGKILL");
      await until("the game to start again", () => codes().length > starts);
    },
  });
}

export async function playRound(visitor) {
  visitor.input = AHEAD;
  await visitor.wish("ready");
  return visitor.reach("finished");
}
