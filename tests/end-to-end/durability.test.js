// What a stand has shown as done outlasts a full disk, a reader of its database, and a power cut.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import {
  atEnd, findOnPath, freePort, LOOPBACK, runTool, start, temporaryFolder, waitForOutput,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { readJson } from "./game.js";
import { openStand, winAs } from "./stand-phones.js";

const SKIPPED = 77; // CTest's SKIP_RETURN_CODE for this test

// A disk that can really be filled is a small tmpfs, in a mount namespace of the test's own.
if (!process.env.KOROKORO_HAS_OWN_MOUNTS) {
  if (spawnSync("unshare", ["-rm", "true"]).status !== 0) process.exit(SKIPPED);
  const env = { ...process.env, KOROKORO_HAS_OWN_MOUNTS: "1" };
  process.exit(spawnSync("unshare", ["-rm", ...process.argv], { env, stdio: "inherit" }).status ?? 1);
}

async function mountDisk(t) {
  const disk = temporaryFolder(t);
  await runTool(t, "mount", ["-t", "tmpfs", "-o", "size=24m", "none", disk]);
  atEnd(t, () => spawnSync("umount", ["--lazy", disk]));
  return { disk, dataFolder: join(disk, "data") };
}

/** Returns what frees the space again. */
function fill(disk) {
  const filler = join(disk, "filler");
  assert.throws(() => appendFileSync(filler, Buffer.alloc(32 << 20)), { code: "ENOSPC" });
  return () => rmSync(filler);
}

/** Leaves a transaction open in the sqlite3 shell. Returns what ends it. */
async function hold(t, stand, begin) {
  const shell = start(t, findOnPath("sqlite3"), [join(stand.dataFolder, "scores.db")], { stdin: "pipe" });
  shell.child.stdin.write(`${begin}; SELECT 'holding', count(*) FROM scores;\n`);
  await waitForOutput(shell, /holding/);
  return () => shell.stop("SIGKILL");
}

const namesOn = async (stand) => (await stand.board("order=newest")).scores.map(({ name }) => name);

const TROUBLES = {
  "a full disk": (t, stand, disk) => fill(disk),
  "a reader's lock": (t, stand) => hold(t, stand, "BEGIN"),
  "a sound disk": () => () => {},
};

describe("a power cut", { concurrency: 2 }, () => {
  for (const [name, begin] of Object.entries(TROUBLES)) {
    test(`under ${name} loses no result, and brings back no deletion`, async (t) => {
      const { disk, dataFolder } = await mountDisk(t);
      let stand = await openStand(t, { dataFolder });
      const rude = await winAs(t, stand, "Rude");
      let mend = await begin(t, stand, disk);
      const shown = await winAs(t, stand, "Shown");
      await stand.kill();
      assert.doesNotMatch(shown.summary, /Not saved/);

      stand = await stand.again();
      assert.deepEqual(await namesOn(stand), ["Shown", "Rude"]);
      await mend();
      mend = await begin(t, stand, disk);
      await stand.ask("delete-score", { id: rude.score });
      await stand.kill();

      await mend();
      stand = await stand.again();
      assert.deepEqual(await namesOn(stand), ["Shown"]);
      const status = async (path) => (await fetch(new URL(path, stand.joinUrl))).status;
      for (const [{ score }, wanted] of [[shown, 200], [rude, 404]]) {
        assert.deepEqual([await status(`/photo/${score}.png`), await status(`/board/replay/${score}.replay`)], [wanted, wanted]);
      }
    });
  }

  test("cannot undo what was answered as done: under a writer's lock, nothing is", async (t) => {
    let stand = await openStand(t);
    const rude = await winAs(t, stand, "Rude");
    const release = await hold(t, stand, "BEGIN IMMEDIATE");
    assert.match((await winAs(t, stand, "Waits")).summary, /Not saved yet/);
    const answer = await stand.request("delete-score", { id: rude.score });
    assert.equal(answer.status, 507);
    assert.match(await answer.text(), /Not saved yet.*locked/);
    await release();
    await until("the warning to go", async () => (await stand.state()).warnings.length === 0);
    await stand.kill();
    stand = await stand.again();
    assert.deepEqual(await namesOn(stand), ["Waits"]);
  });

  test("after a start on a full disk that was then freed keeps the code, the PIN and the certificate", async (t) => {
    const { disk, dataFolder } = await mountDisk(t);
    const free = fill(disk);
    const files = ["stand.json", "operator-pin.txt", "certificate.pem", "block-list.txt"].map((name) => join(dataFolder, name));
    const args = ["--stand", "--headless", "--window", "160x90", "--bind", LOOPBACK, "--data-dir", dataFolder];
    const game = start(t, "korokoro", ["desk", ...args, "--port", await freePort()]);
    const [, code] = await waitForOutput(game, /^Join: \S+code=(\S+)\n/m);
    await until("the logbook to fail", () => /stand\.json.*tried again/.test(game.stderr));
    assert.ok(!files.some(existsSync));
    free();
    await until("every file", () => files.every(existsSync));
    assert.equal(readJson(files[0]).code, code);
  });
});
