// The stand under test: the keeper's process and the game's, as Linux's /proc shows them.

import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { freePort, LOOPBACK, start, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";

const SHORT_ROUNDS = ["--round-seconds", 1, "--result-seconds", 0.1];

function vitalsOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name) => Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, "m"))[1]);
  return {
    residentKb: field("VmRSS"), threads: field("Threads"), descriptors: readdirSync(`/proc/${pid}/fd`).length,
  };
}

export class Stand {
  #t;
  #earlierOutput = "";

  static async open(t) {
    const stand = new Stand();
    stand.#t = t;
    stand.port = await freePort();
    stand.dataFolder = temporaryFolder(t);
    stand.launch();
    stand.code = await stand.awaitStart(1);
    return stand;
  }

  launch() {
    this.#earlierOutput += this.program?.stdout ?? "";
    this.program = start(this.#t, "korokoro", [
      "--stand", "--headless", "--window", "160x90", ...SHORT_ROUNDS,
      "--bind", LOOPBACK, "--port", this.port, "--data-dir", this.dataFolder,
    ]);
    createInterface(this.program.child.stderr).on("line", (line) => {
      if (!line.startsWith("score ")) console.log(`the stand says: ${line}`);
    });
  }

  /** The code that each start has printed. */
  get codes() {
    const output = this.#earlierOutput + this.program.stdout;
    return [...output.matchAll(/^Join: \S+code=(\w+)\n/gm)].map(([, code]) => code);
  }

  awaitStart(count) {
    return until(`start number ${count}`, () => {
      if (!this.program.running) throw new Error("the stand ended");
      return this.codes[count - 1];
    });
  }

  get keeperPid() {
    return this.program.child.pid;
  }

  get gamePid() {
    const children = readFileSync(`/proc/${this.keeperPid}/task/${this.keeperPid}/children`, "utf8");
    const pid = Number.parseInt(children);
    if (!(pid > 0)) throw new Error("the keeper has no game");
    return pid;
  }

  /** Of both processes together. */
  vitals() {
    const [keeper, game] = [this.keeperPid, this.gamePid].map(vitalsOf);
    return Object.fromEntries(Object.keys(game).map((key) => [key, keeper[key] + game[key]]));
  }

  /** Kills the keeper, waits until the game has died with it, and starts it as an operator would. */
  async killKeeper() {
    const status = `/proc/${this.gamePid}/status`;
    await this.program.stop("SIGKILL");
    await until("the game to die with its keeper", () => {
      try {
        return /^State:\s*Z[^]*^Threads:\s*1$/m.test(readFileSync(status, "utf8"));
      } catch {
        return true;
      }
    });
    this.launch();
  }
}
