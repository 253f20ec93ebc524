// The build is installed, the prefix is moved to a path with a space, and the game is played there.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { BIN, runTool, startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { readJson, writeJson } from "./game.js";

test("an installed game is whole, and can be moved", async (t) => {
  const folder = temporaryFolder(t);
  const prefix = join(folder, "moved here");
  await runTool(t, "cmake", ["--install", join(BIN, ".."), "--prefix", join(folder, "first")]);
  renameSync(join(folder, "first"), prefix);
  const program = (name) => join(prefix, "bin", name);
  const shared = (path) => join(prefix, "share", path);

  await t.test("nothing in it points outside it, and a desktop has what it needs", async () => {
    assert.equal(await runTool(t, "find", [prefix, "-lname", "/*"]), "");
    for (const path of [
      "applications/korokoro.desktop", "icons/hicolor/scalable/apps/korokoro.svg", "systemd/user/korokoro-stand.service",
      "doc/korokoro/LICENSE", "doc/korokoro/NOTICE", "doc/korokoro-remote/LICENSE",
    ]) assert.ok(existsSync(shared(path)), path);
  });

  await t.test("each program's manual page has every option of its help", async () => {
    for (const name of readdirSync(join(prefix, "bin"))) {
      const page = readFileSync(shared(`man/man1/${name}.1`), "utf8").replaceAll("\\-", "-");
      for (const [, option] of (await runTool(t, program(name), ["--help"])).matchAll(/^ {2}(--[a-z-]+)/gm)) {
        assert.ok(page.includes(`.TP\n\\fB${option}`), `${name} ${option}`);
      }
    }
  });

  await t.test("the shell completes commands, options and levels", async () => {
    const script = `source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      _korokoro "$1" "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[*]}"`;
    const complete = async (name, ...words) =>
      (await runTool(t, "bash", ["-c", script, shared(`bash-completion/completions/${name}`), program(name), ...words])).trim();
    assert.equal(await complete("korokoro", "gar"), "garden-3min garden");
    assert.equal(await complete("korokoro-level", "ch"), "check");
    assert.equal(await complete("korokoro-level", "check", "--no"), "--no-bot");
  });

  await t.test("the remote and Chromium play it", async () => {
    const report = join(folder, "report.json");
    const args = ["shrine", "--party", "together", "--headless", "--window", "320x180", "--report", report];
    const game = await startHost(t, program("korokoro"), args, { cwd: "/" });
    const phone = await openPhone(t, game.joinUrl);
    await phone.playWithStick();
    await phone.press("confirm");
    await phone.waitFor({ phase: "playing" });
    await phone.holdStick([0, 1]);
    const input = writeJson(folder, "input.json", [{ at: 0, stick: [0, 1] }]);
    const saved = join(folder, "remote.json");
    await runTool(t, program("korokoro-remote"),
      [game.address, "--code", game.code, "--headless", "--input", input, "--seconds", 3, "--report", saved]);
    await phone.waitForText("#message", /./);
    await game.stop();
    assert.ok(readJson(saved).frames > 0 && readJson(report).balls[0].picked > 0);
  });
});
