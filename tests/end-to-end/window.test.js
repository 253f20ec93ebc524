// The game in a real window, under Xvfb and a window manager, with real key presses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { BIN, findOnPath, run, start, startDisplay, startWindowManager, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, speedOf, startGame, writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";

async function startOnDesktop(t, level, more = {}) {
  const env = await startDisplay(t, "1400x900");
  await startWindowManager(t, env);
  const xdotool = async (...args) => (await run(t, findOnPath("xdotool"), args, { env })).stdout.trim();
  const frames = temporaryFolder(t);
  const game = await startGame(t, { level, env: { ...env, ...more }, args: ["--frames", frames, "--frame-every", 0.5] });
  const window = await until("the window to take the keys", () => xdotool("getactivewindow"));
  /** The last one that is sure to be whole. */
  const picture = () => join(frames, readdirSync(frames).sort().at(-2));
  await until("a picture", () => readdirSync(frames).length > 1);
  const waitForSize = (width, height) =>
    until(`a ${width}x${height} picture`, () => {
      const png = readFileSync(picture());
      return png.readUInt32BE(16) === width && png.readUInt32BE(20) === height;
    });
  return { game, xdotool, window, picture, waitForSize };
}

async function scan(t, path) {
  return (await run(t, findOnPath("zbarimg"), ["--quiet", "--raw", path])).stdout.trim();
}

test("the title's QR code is the printed address, in a window of any size", async (t) => {
  const { game, xdotool, window, picture, waitForSize } = await startOnDesktop(t, "room");
  assert.equal(game.joinUrl, `http://127.0.0.1:${game.port + 1}/?code=${game.code}`);
  await waitForSize(1280, 720);
  assert.equal(await scan(t, picture()), game.joinUrl);
  await xdotool("key", "F11");
  await waitForSize(1400, 900);
  await xdotool("key", "alt+Return");
  await waitForSize(1280, 720);
  await xdotool("windowsize", window, 640, 700);
  await waitForSize(640, 700);
  assert.equal(await scan(t, picture()), game.joinUrl);
  assert.deepEqual(game.ticks(), [], "the title waits for a player");
});

test("keys and the mouse play, pause, win, play again and quit", async (t) => {
  const { game, xdotool, window, picture } = await startOnDesktop(t, { ...FIELD, rules: { goal_kinds: ["cube"] } });
  await xdotool("key", "Return");
  await game.waitForTick("the round to start", () => true, 0);
  await xdotool("key", "Escape");
  await until("the pause screen", async () => (await scan(t, picture())) === game.joinUrl);
  const pausedAt = game.ticks().length;
  const seen = picture();
  await until("time to pass", () => picture() !== seen);
  assert.equal(game.ticks().length, pausedAt);

  await xdotool("key", "Escape", "keydown", "w");
  await game.waitForEvent("won");
  await xdotool("keyup", "w");
  const won = game.ticks().length;
  await until("another round", async () => {
    await xdotool("key", "Return");
    return game.ticks().length > won;
  });
  assert.deepEqual([game.ticks()[won].tick, game.ticks()[won].diameter], [1, 0.25]);

  await xdotool("keydown", "q");
  await game.waitForTick("Q to turn left", ({ heading }) => heading > 20);
  await xdotool("keyup", "q", "mousemove", "--window", window, 300, 300, "mousedown", 3);
  const rolling = await game.waitForTick("the right button to roll", (tick) => speedOf(tick) > 0.3);
  await xdotool("mousemove", "--window", window, 500, 300);
  const turnOf = ({ heading }) => (rolling.heading - heading + 720) % 360;
  await game.waitForTick("a drag to turn right", (tick) => turnOf(tick) > 30 && turnOf(tick) < 60);

  await xdotool("mouseup", 3, "key", "Escape", "key", "Up", "key", "Return");
  const { status, stderr } = await game.exited;
  assert.deepEqual([status, stderr], [0, ""]);
  assert.ok(game.report().frames > 0);
});

for (const [how, slowSwaps] of [["minimised", 0], ["still in focus", 1]]) {
  test(`a hidden window that is ${how} holds no phone up, and no input method takes its keys`, async (t) => {
    const hidden = join(temporaryFolder(t), "hidden");
    const shim = { LD_PRELOAD: "libhidden_window.so", LD_LIBRARY_PATH: join(BIN, "../test-bin"), KOROKORO_HIDDEN: hidden };
    const { game, xdotool, window } = await startOnDesktop(t, FIELD, shim);
    await xdotool("key", "Return");
    if (how === "minimised") await xdotool("windowminimize", "--sync", window);
    const ticks = async (count) => {
      const { tick: now } = await game.waitForTick("a tick", () => true);
      await game.waitForTick("more ticks", ({ tick }) => tick > now + count);
    };
    await ticks(120);
    writeFileSync(hidden, "");
    await ticks(240);
    assert.equal(game.stderr, "slow swap\n".repeat(slowSwaps));
  });
}

test("plain and smooth drawing show the same world and the same miniatures", async (t) => {
  const level = { ...FIELD, rules: { goal_kinds: ["crate"] } };
  const shares = {};
  for (const quality of ["plain", "smooth"]) {
    const frames = temporaryFolder(t);
    const game = await startGame(t, { level, args: ["--quality", quality, "--frames", frames, "--frame-every", 0.2] });
    const input = writeJson(game.folder, "input.json", [{ at: 0, stick: [0, 0] }]);
    start(t, "korokoro-remote", [game.address, "--code", game.code, "--headless", "--input", input]);
    await game.waitForTick("the round to be under way", ({ tick }) => tick > 200);
    await game.stop();
    const picture = decodePng(readFileSync(join(frames, readdirSync(frames).sort().at(-1))));
    shares[quality] = shareOf(picture, (r, g, b) => g > 130 && r < 110 && b < 110);
    const crate = shareOf(picture, (r, g, b) => b > 170 && r < 80, [0.75, 0.1, 1, 0.25]);
    assert.ok(crate > 0.01, `the goal's blue crate is in the ${quality} HUD`);
  }
  assert.ok(shares.plain > 0.005 && Math.abs(shares.smooth / shares.plain - 1) < 0.1, JSON.stringify(shares));
});
