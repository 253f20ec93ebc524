// The level editor in a real window, with real keys and a real mouse.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openPhone } from "../../remote/tests/support/phone.js";
import { assertOneLine, BIN, run, runTool, start, startDisplay, startHost, startWindowManager, temporaryFolder, waitForOutput } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { readJson, writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";
import { puppet } from "./puppet.js";

// At this size, a pixel is one of the panels' units.
const WINDOW = ["--window", "1000x640"];
const AT = {
  firstRemedy: [870, 132],
  rulesTab: [870, 70],
  name: [910, 100],
  author: [910, 130],
  train: [190, 70],
  guessOfScatter: [636, 69],
  largestBall: [856, 615],
  firstAnswer: [360, 351],
  secondAnswer: [500, 351],
};

const isTile = (r, g, b) => r === 112 && g === 120 && b === 146;
const circle = ([x, y], radius) => Array.from({ length: 41 }, (_, i) => [x + radius * Math.cos(i / 6.4), y + 0.8 * radius * Math.sin(i / 6.4)]);
const through = (...corners) =>
  corners.slice(1).flatMap((to, i) => Array.from({ length: 8 }, (_, step) => corners[i].map((from, axis) => from + ((to[axis] - from) * step) / 7)));

async function openDesktop(t) {
  const display = await startDisplay(t, "1100x760");
  // With a binding on a window's inside, openbox would hold the mouse after each press, and a stroke would be lost.
  const settings = `<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse><context name="Root">
    <mousebind button="Left" action="Press"><action name="Focus"/></mousebind></context></mouse></openbox_config>`;
  await startWindowManager(t, display, ["--config-file", writeJson(temporaryFolder(t), "rc.xml", settings)]);
  const xdotool = (...words) => runTool(t, "xdotool", words, { env: display });
  const note = join(temporaryFolder(t), "drop");
  let window = "";
  const pointAt = ([x, y]) => ["mousemove", "--window", window, Math.round(x), Math.round(y)];
  return {
    env: { ...display, LD_PRELOAD: "libdropped_file.so", LD_LIBRARY_PATH: join(BIN, "../test-bin"), KOROKORO_DROP: note },
    xdotool,
    drop: (path) => writeFileSync(note, path),
    waitForWindow: (title) =>
      until(`the window ${title}`, async () => {
        window = (await xdotool("getactivewindow").catch(() => "")).trim();
        return window && (await xdotool("getwindowname", window).catch(() => "")).trim() === title;
      }),
    press: (...keys) => xdotool("key", ...keys),
    point: (at) => xdotool(...pointAt(at)),
    click: (at) => xdotool(...pointAt(at), "click", 1),
    drag: ([first, ...rest], seconds = 0) => xdotool(...pointAt(first), "mousedown", 1, ...rest.flatMap(pointAt), "sleep", seconds, "mouseup", 1),
  };
}

/** What helps with an editor, once `program` has begun to run one. */
async function meetEditor(desktop, program, folder) {
  const [, path] = await waitForOutput(program, /^editing (.*)\n/m);
  await desktop.waitForWindow(`${path.split("/").at(-1)} - Korokoro`);
  let pictures = 0;
  const editor = {
    path,
    /** Does something, and waits for a line that comes after it. */
    async expect(pattern, act) {
      const from = program.stdout.length;
      await act();
      return until(`${pattern} from the editor`, () => program.stdout.slice(from).match(pattern));
    },
    /** It also shows that every key and click so far has been taken. */
    async look() {
      await editor.expect(/^saved view/m, () => desktop.press("p"));
      return decodePng(readFileSync(join(folder, `view-${++pictures}.png`)));
    },
    async save() {
      await editor.expect(/^Saved /m, () => desktop.press("ctrl+s"));
      return readJson(resolve(folder, path));
    },
    // Keys that are typed before a field has asked for text would not be text.
    async type(text, focus) {
      await editor.look();
      await focus();
      await sleep(1000);
      await desktop.xdotool("type", text);
      await desktop.press("Return");
    },
    waitForPalette: () => until("the palette's pictures", async () => shareOf(await editor.look(), isTile) > 0.02),
    choose: (name) => editor.type(name, () => desktop.press("ctrl+f")),
  };
  await editor.look();
  return editor;
}

async function startEditor(t, desktop, folder, level) {
  const program = start(t, "korokoro-level", ["edit", level, "--data-dir", join(folder, "data"), ...WINDOW], { env: desktop.env, cwd: folder });
  return Object.assign(program, await meetEditor(desktop, program, folder));
}

test("from nothing to a level that is won, exported, installed and played from the menu", async (t) => {
  const [desktop, folder] = [await openDesktop(t), temporaryFolder(t)];
  const editor = await startEditor(t, desktop, folder, "orchard.json");
  await editor.waitForPalette();

  await desktop.press("5");
  await desktop.drag([[620, 190]], 1.5);
  await desktop.press("3");
  await editor.choose("apple");
  await editor.expect(/it cannot be won/, () => desktop.drag(circle([390, 230], 80)));
  await editor.expect(/it can be won/, () => desktop.click(AT.firstRemedy));
  await editor.choose("doughnut");
  await desktop.drag(through([290, 380], [440, 382], [442, 520], [288, 518], [291, 384]));
  await desktop.drag(circle([630, 480], 90));
  await desktop.click(AT.guessOfScatter);
  await desktop.press("6");
  await desktop.click(AT.train);
  await desktop.drag(through([290, 110], [400, 120], [500, 105]));
  await desktop.click(AT.rulesTab);
  await editor.type("Ann's orchard", () => desktop.click(AT.name));
  await editor.type("Ann", () => desktop.click(AT.author));

  const level = await editor.save();
  assert.ok(level.terrain.hills[0].height > 0.15, JSON.stringify(level.terrain));
  assert.deepEqual(level.props.map((entry) => ["ring", "grid", "follow"].find((key) => key in entry)), ["ring", "grid", "follow"]);
  assert.deepEqual(level.scatter.map(({ kind }) => kind), ["apple", "doughnut"]);
  assert.ok(level.paths[level.props[2].follow].through.length > 2);
  const report = JSON.parse(await runTool(t, join(BIN, "korokoro-level"), ["check", "--json", join(folder, "orchard.json")]));
  assert.ok(report.props >= 150, `${report.props} props`);
  assert.deepEqual([report.name, report.proof.winnable, report.bot.won], ["Ann's orchard", true, 1]);

  const [, zip] = await editor.expect(/^Exported (.*)\n/m, () => desktop.press("ctrl+e"));
  await desktop.press("ctrl+q");
  assert.deepEqual([(await editor.exited).status, readdirSync(folder).filter((name) => name.startsWith("."))], [0, []]);

  const game = await startHost(t, "korokoro", ["--window", "640x360"], { env: desktop.env });
  const phone = await openPhone(t, game.joinUrl);
  const row = (text) => phone.page.locator("#home-rows button", { hasText: text });
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  desktop.drop(zip);
  assert.match(await row("Ann's orchard").textContent(), /Ann's orchardAnn$/);
  await phone.page.waitForFunction(() => document.querySelector("#home-rows img[src^='levels/']")?.naturalWidth === 384);
  await row("Ann's orchard").tap();
  await row("No clock").tap();
  await row("Yes, start").tap();
  await phone.waitFor({ phase: "playing" });
  assert.equal(await phone.read("#size-number"), "25.0");
  await phone.holdStick([-0.7, 0]);
  await phone.waitForText("#message", /Doughnut|Apple/);
  assert.ok(existsSync(join(game.dataFolder, "levels/orchard/orchard.json")));
});

test("the menu opens the editor, and a phone follows into a trial round and back", async (t) => {
  const [desktop, folder] = [await openDesktop(t), temporaryFolder(t)];
  const game = await startHost(t, "korokoro", WINDOW, { env: desktop.env, cwd: folder });
  await desktop.waitForWindow("Korokoro");
  await desktop.press("m", "Left", "Left", "Left", "Return", "Return");
  const editor = await meetEditor(desktop, game, folder);
  await editor.waitForPalette();
  await desktop.drag(through([500, 400], [500, 250]));
  await desktop.click(AT.largestBall);
  await desktop.point([500, 430]);
  await editor.expect(/^Join: /m, () => desktop.press("F5"));

  const phone = await openPhone(t, game.joinUrl);
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  assert.ok(Number(await phone.read("#size-number")) > 45, "the ball has the slider's size");
  await phone.holdStick([0, 1]);
  await phone.waitForText("#message", /Keyboard|rolled/i);
  await phone.holdStick(null);
  await desktop.waitForWindow("Korokoro");
  await editor.expect(/^Back in the editor/m, () => desktop.press("Escape"));

  await desktop.waitForWindow("my-level.json - Korokoro");
  await desktop.press("ctrl+q");
  await editor.expect(/^Join: /m, () => desktop.click(AT.firstAnswer));
  await phone.page.locator("#home-rows button", { hasText: "My level" }).waitFor();
  assert.deepEqual(readdirSync(join(game.dataFolder, "levels")), ["my-level.json"]);
});

test("a hand-written level keeps its work through a kill, and another program's change", async (t) => {
  const [desktop, folder] = [await openDesktop(t), temporaryFolder(t)];
  const written = (name) => `// Mine.\n{ "name": "${name}", "ball": {}, "scenery": [{ "box": [20, 1, 20], "at": [0, -0.5, 0] }],\n  "props": [{ "kind": "football", "at": [0, 0, -1.3] }] }\n`;
  const path = writeJson(folder, "mine.json", written("First"));
  const first = await startEditor(t, desktop, folder, path);
  await desktop.drag(through([500, 312], [620, 312]));
  await first.look();
  desktop.drop(writeJson(temporaryFolder(t), "puppet.gltf", puppet()));
  await waitForOutput(first, /^Added puppet.gltf/m);
  await until("the model in the draft", async () => {
    await desktop.click([400, 400]);
    await first.look();
    await sleep(1000);
    const draft = join(folder, ".mine.draft.json");
    return existsSync(draft) && /"kind": "puppet"/.test(readFileSync(draft, "utf8"));
  });
  await first.stop("SIGKILL");
  assert.equal(readFileSync(path, "utf8"), written("First"));

  const again = await startEditor(t, desktop, temporaryFolder(t), path);
  assert.match(again.stdout, /unsaved changes are back/);
  await again.expect(/Another program has changed/, () => writeFileSync(path, written("Second")));
  await desktop.press("ctrl+s");
  await until("the question", async () => shareOf(await again.look(), (r, g, b) => r === 255 && g === 214 && b === 56) < 0.004);
  assert.equal(readFileSync(path, "utf8"), written("Second"));
  await again.expect(/the other program's version/, () => desktop.click(AT.secondAnswer));
  await again.expect(/^Saved /m, () => desktop.press("ctrl+z", "ctrl+s"));
  assert.match(readFileSync(path, "utf8"), /^\/\/ Mine.\n\{ "name": "First", "ball": \{\}, .*\n.*"football", "at": \[1\.\d+, 0, -1\.\d+\] \}, \{ "kind": "puppet"/);
});

test("a broken level is refused, and left as it is", async (t) => {
  const folder = temporaryFolder(t);
  const path = writeJson(folder, "broken.json", '{ "ball": {}, "scenery": [{ "kind": "bannana" }] }');
  assertOneLine(await run(t, "korokoro-level", ["edit", path, "--seconds", 1]), 2, /broken.json: scenery\[0\].kind: no kind "bannana"/);
  assert.deepEqual(readdirSync(folder), ["broken.json"]);
});
