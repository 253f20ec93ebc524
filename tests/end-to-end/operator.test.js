// An operator with a phone goes through their page, the sign and the board, at the real stand.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { chromium } from "playwright-core";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { pngHeader, REMARK, STAGE } from "../../remote/tests/protocol.js";
import {
  atEnd, findOnPath, LOOPBACK, run, runTool, startHost, temporaryFolder,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, writeJson } from "./game.js";
import { joinAs, openStand, startPlaying, TRIANGLE, winAs } from "./stand-phones.js";

const LANE = {
  name: "<i>Lane</i>",
  ball: FIELD.ball,
  kinds: { cube: FIELD.kinds.cube },
  scenery: [{ box: [6, 0.2, 6], at: [0, -0.1, 0], color: "sand" }],
  props: [FIELD.props[0]],
};
const MARKUP = "<img src=x><i>WW";
const FORMULA = '=1+1,"みお"<i>';
const WIFI = { name: 'A\\b;c,d:"é"<i>', password: ':;p\\a,s"s;;' };
const WIFI_CODE = String.raw`WIFI:T:WPA;S:A\\b\;c\,d\:\"é\"<i>;P:\:\;p\\a\,s\"s\;\;;;`;
const PHONE = { viewport: { width: 320, height: 740 }, isMobile: true, hasTouch: true };
const PATIENCE_MS = 90000;

async function openBrowser(t) {
  const browser = await chromium.launch({
    executablePath: process.env.KOROKORO_CHROMIUM ?? findOnPath("chromium", "chromium-browser"),
    args: [
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`, "--no-proxy-server", "--disable-gpu",
    ],
  });
  atEnd(t, () => browser.close());
  const faults = [];
  async function openPage(locale) {
    const page = await (await browser.newContext({ ...PHONE, locale, ignoreHTTPSErrors: true })).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content Security/i.test(line.text()) && faults.push(line.text()));
    return page;
  }
  return { openPage, faults };
}

const see = (page, selector, text, timeout) => page.locator(selector, { hasText: text }).first().waitFor({ timeout });
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).tap();

async function assertSound(page) {
  assert.equal(await page.locator('i, img[src="x"]').count(), 0, "text became markup");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  const spilt = await page.evaluate(() =>
    [...document.querySelectorAll(".name")].some((name) => name.offsetWidth > name.parentElement.offsetWidth),
  );
  assert.ok(!spilt, "a name is wider than its place");
  assert.ok(width <= PHONE.viewport.width, `the page is ${width} px wide`);
}

async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(selector).tap()]);
  return file.path();
}

async function answer(page, text) {
  await page.fill("#answer", text);
  await page.tap("#confirm");
}

async function save(page, form, values) {
  for (const [name, value] of Object.entries(values)) await page.fill(`[name="${name}"]`, value);
  const saved = page.waitForResponse((each) => /\/(settings|block-list)$/.test(each.url()) && each.request().method() === "POST");
  await page.locator(`${form} .go`).tap();
  assert.equal((await saved).status(), 200);
}

async function winRound(visitor) {
  visitor.input = { has_stick: 1, stick: [0, 1] };
  await visitor.wish("ready");
  await until("a result", () => visitor.ticket.stage === STAGE.finished, PATIENCE_MS);
}

test("an operator runs a stand from a phone", async (t) => {
  const folder = temporaryFolder(t);
  const level = writeJson(folder, "lane.json", LANE);
  const args = [level, "--stand", "--headless", "--window", "320x180", "--result-seconds", 0.1];
  let game = await startHost(t, "korokoro", args);
  const { port, dataFolder } = game;
  const [plain, secure] = [`http://${LOOPBACK}:${port + 1}`, `https://${LOOPBACK}:${port + 2}`];
  const winner = await visit(t, game, "native");
  await winner.wish("rename", MARKUP);
  const firstRound = winRound(winner);
  const { openPage, faults } = await openBrowser(t);
  const page = await openPage("en-GB");
  const pinFile = await until("the PIN's file", () => game.stderr.match(/the PIN is in (.+)\)/)?.[1]);
  const pin = readFileSync(pinFile, "utf8").trim();

  await t.test("the PIN lets them in", async () => {
    assert.ok(game.stderr.includes(`${secure}/operator`));
    await page.goto(`${secure}/operator`);
    await page.fill("#pin", pin === "00000000" ? "11111111" : "00000000");
    await press(page, "Sign in");
    await see(page, "#toast", "not the PIN");
    await page.fill("#pin", `${pin.slice(0, 4)} ${pin.slice(4)}`);
    await press(page, "Sign in");
    await see(page, "#desk .name", MARKUP);
    const [cookie] = await page.context().cookies();
    assert.deepEqual([cookie.httpOnly, cookie.secure, cookie.sameSite], [true, true, "Strict"]);
    assert.equal((await fetch(`${plain}/operator/state`)).status, 401);
  });
  await firstRound;

  await t.test("the board, in Japanese, gives a postcard and a replay", async () => {
    const board = await openPage("ja-JP");
    await board.goto(`${plain}/board`);
    await see(board, "h1", "ランキング");
    await see(board, "#today-list .name", MARKUP);
    await board.locator("#balls button").tap();
    await board.locator("#save-postcard[href]").waitFor();
    await board.waitForFunction(() => document.querySelector("#balls img").naturalWidth === 800);
    await assertSound(board);
    assert.equal(pngHeader(readFileSync(await download(board, "#save-postcard"))).width, 1200);
    const replay = await download(board, "#save-replay");
    const played = await run(t, "korokoro-sim", [level, "--replay", replay, "--json"]);
    assert.equal(JSON.parse(played.stdout).outcome, "won", played.stderr);
    await board.goto(`${plain}/board?score=${winner.ticket.score}`);
    await see(board, "#today-list .own", MARKUP);
    await board.close();
  });

  await t.test("they rename, remove and skip people, and choose a house phone", async () => {
    const [slow, rude] = [await visit(t, game, "socket"), await visit(t, game, "requests")];
    for (const visitor of [slow, rude]) {
      await visitor.wish("setUp");
      await visitor.wish("join");
    }
    await see(page, "#current", slow.ticket.visitor);
    await press(page.locator("#waiting"), "Rename");
    await answer(page, "x".repeat(40));
    await see(page, "#question-problem", "too long");
    await answer(page, "<i>Polite</i>");
    await rude.waitFor((ticket) => ticket.visitor === "<i>Polite</i>");
    await see(page, "#waiting .name", "<i>Polite</i>");
    await press(page.locator("#waiting"), "Remove");
    await assertSound(page);
    await page.tap("#confirm");
    await rude.waitFor((ticket) => ticket.remark === REMARK.removed);

    await slow.wish("ready");
    slow.input = { has_stick: 1, stick: [0, 0] };
    await see(page, "#phase", /^Playing/);
    await page.getByRole("button", { name: "Skip", exact: true }).dblclick({ delay: 60 });
    await see(page, "dialog[open]", "ends now");
    assert.equal(slow.ticket.stage, STAGE.playing, "a double tap is no answer to the question");
    await page.tap("#confirm");
    await slow.waitFor((ticket) => ticket.stage !== STAGE.playing && ticket.stage !== STAGE.called);

    winner.link.on("message", ({ name, number }) => {
      if (name === "FRAME") winner.link.send("ACK", { frame_number: number });
    });
    winner.link.send("VIEW", { width: 160, height: 90, frames_per_s: 5 });
    const remote = page.locator("#others li", { hasText: "Native remote" });
    await remote.getByText(/Latency \d+ ms/).waitFor();
    await press(remote, "House phone");
    await winner.waitFor((ticket) => ticket.house);
  });

  await t.test("they try rules against the proof, and set them", async () => {
    await press(page, "Rules");
    await page.fill('[name="stick-ratio"]', "0.0001");
    await see(page, "#verdict", /Cannot be won.*raise stick_ratio/);
    await save(page, "#round-form", { "stick-ratio": "0.02", growth: "50", "round-seconds": "45" });
    const secondRound = winRound(winner);
    await save(page, "#show-form", { volume: "35" });
    await page.tap("#open-block-list");
    await page.fill("#block-list", "*turnip*\n");
    const elsewhere = await page.context().newPage();
    await elsewhere.goto(`${secure}/operator#rules`);
    await elsewhere.tap("#open-block-list");
    await elsewhere.fill("#block-list", `${await until("the list", () => elsewhere.inputValue("#block-list"))}swede\n`);
    await save(elsewhere, "#block-form", {});
    await elsewhere.close();
    await save(page, "#block-form", {});
    assert.equal(readFileSync(join(dataFolder, "block-list.txt"), "utf8"), "*turnip*\nswede\n");
    await see(page, "#verdict", /Can be won.*won 3 of 3/);
    await assertSound(page);
    await secondRound;
  });

  await t.test("they see how rounds ended, and rename, export and delete scores", async () => {
    await press(page, "Stalls");
    await page.selectOption("#period", "all");
    await see(page, "#endings", "Won: 2");
    assert.equal(await page.locator("#plan .floor").count(), 1);
    assert.equal(await page.locator("#plan .prop").count(), 3);
    await see(page, "#rounds-level", "Lane");
    await assertSound(page);

    await press(page, "Scores");
    await press(page.locator("#score-list li").first(), "Rename");
    await answer(page, "Turnip");
    await see(page, "#question-problem", "block list");
    await answer(page, FORMULA);
    await see(page, "#score-list", FORMULA);
    await page.selectOption("#scores-level", { index: 1 }); // the board of the earlier rules
    const first = page.locator("#score-list li", { hasText: MARKUP });
    await press(first, "Delete");
    await assertSound(page);
    await press(page, "Cancel");
    const csv = readFileSync(await download(page, "#export-csv"), "utf8");
    assert.ok(csv.includes(`,"${MARKUP}",won,`), csv);
    assert.match(csv, /,"'=1\+1,""みお""<i>",won,[\d.]+,[\d.]+,3,0\.02,50,45,/);
    await press(first, "Delete");
    await page.tap("#confirm");
    await first.waitFor({ state: "detached" });
    const { scores } = JSON.parse(readFileSync(await download(page, "#export-json"), "utf8"));
    assert.deepEqual(scores.filter(({ ending }) => ending === "won").map(({ name }) => name), [FORMULA]);
  });

  await t.test("the sign is one page, and both its codes scan", async () => {
    await press(page, "Stand");
    await save(page, "#wifi-form", { "wifi-name": WIFI.name, "wifi-password": WIFI.password });
    await page.tap("#open-sign");
    await see(page, "#wifi-name", WIFI.name);
    await assertSound(page);
    for (const format of ["A4", "Letter"]) {
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
    }
    await page.setViewportSize({ width: 800, height: 1200 });
    for (const [id, text] of [["#wifi-code", WIFI_CODE], ["#join-code", game.joinUrl]]) {
      const path = join(folder, "code.png");
      await page.locator(id).screenshot({ path });
      const asBytes = ["--quiet", "--raw", "--oneshot", "-Sbinary", "--nodbus"];
      assert.equal(await runTool(t, "zbarimg", [...asBytes, path]), text);
    }
    await page.setViewportSize(PHONE.viewport);
  });

  await t.test("they close the stand, and find their settings, and any warning, when it opens", async () => {
    await page.goto(`${secure}/operator#stand`);
    await press(page, "Close the stand");
    await page.tap("#confirm");
    await page.locator("#closed").waitFor();
    const { status, stdout, stderr } = await game.exited;
    assert.equal(status, 0);
    assert.ok(!(stdout + stderr).includes(pin));

    writeFileSync(join(dataFolder, "scores.db"), "not a database");
    game = await startHost(t, "korokoro", args, { port, dataFolder });
    await page.reload();
    await see(page, "#warnings .alarm", "scores.db");
    await assertSound(page);
    assert.equal(await page.inputValue('[name="wifi-password"]'), WIFI.password);
    await press(page, "Rules");
    await until("the saved volume", async () => (await page.inputValue('[name="volume"]')) === "35");
    assert.equal(await page.inputValue('[name="growth"]'), "50");
    const board = await openPage("en-GB");
    await board.goto(`${plain}/board`);
    await see(board, "#level-name", "Lane");
    await page.selectOption("#level", "room-3min");
    await until("the new level", async () => {
      const { levels } = await (await fetch(`${plain}/board/scores`)).json();
      return levels[0].key === "room-3min";
    }, PATIENCE_MS);
    await board.locator("#level option", { hasText: /room/i }).first().waitFor({ state: "attached" });
    assert.match(await board.$eval("#level", (select) => select.selectedOptions[0].text), /Lane/, "the board stays put");
    await board.close();

    await page.fill('[name="round-seconds"]', "");
    await page.selectOption("#level", "tour");
    await page.fill('[name="round-seconds"]', "1");
    await see(page, "#verdict", /(: Cannot be won.*){4}/, 4 * PATIENCE_MS); // the levels are checked in turn

    await press(page, "Stand");
    await press(page, "Sign out");
    await page.locator("#sign-in").waitFor();
    assert.deepEqual(await page.context().cookies(), []);
  });
  assert.deepEqual(faults, []);
});

/** The operator's page of a stand, signed in, at that tab. */
async function openTab(t, stand, tab) {
  const page = await (await openBrowser(t)).openPage("en-GB");
  await page.goto(new URL(`/operator#${tab}`, stand.joinUrl).href);
  await page.fill("#pin", readFileSync(join(stand.dataFolder, "operator-pin.txt"), "utf8").trim());
  await press(page, "Sign in");
  return page;
}

test("with no rule typed, Rules has a verdict for each level in play", async (t) => {
  // Under this rule the proof alone answers, and soon.
  const stand = await openStand(t, { level: "tour", args: ["--set", "stick_ratio=0.000001"] });
  const page = await openTab(t, stand, "rules");
  const [ofTour, ofOne] = [/(: (Checking|Cannot be won).*){4}/, /^(Checking|Cannot be won)/];
  await see(page, "#verdict", ofTour);
  await see(page, "#verdict", /: Cannot be won/);
  await page.selectOption("#level", "desk-3min");
  await see(page, "#verdict", ofOne);
  await page.selectOption("#level", "tour");
  await see(page, "#verdict", ofTour);
});

test("a level that is put in the data folder can be chosen", async (t) => {
  const stand = await openStand(t);
  const page = await openTab(t, stand, "rules");
  mkdirSync(join(stand.dataFolder, "levels"));
  const path = writeJson(join(stand.dataFolder, "levels"), "mine.json", { ...LANE, name: "<b>Mine", author: "Ann" });
  await page.selectOption("#level", { label: "<b>Mine · Ann" });
  await until("the level", async () => (await (await stand.ask("state")).json()).level.key === realpathSync(path));
});

test("Stalls can show a level that has left the screen", async (t) => {
  const stand = await openStand(t);
  await winAs(t, stand, "Early");
  await stand.ask("settings", { level: "desk-3min" });
  await until("the desk", async () => (await stand.board()).levels[0].key === "desk-3min", PATIENCE_MS);
  const page = await openTab(t, stand, "queue");
  await press(page, "Stalls");
  await see(page, "#rounds-summary", /desk.* in 0 rounds/i);
  await page.selectOption("#rounds-level", { label: "Own level" });
  await see(page, "#rounds-summary", /^Own level.* in 1 round/);
});

/** Runs in the page, since a tap from the test could come too late: what a button takes at a change. */
function noteFirstTaps(element, change) {
  window.firstTaps = "";
  new MutationObserver((_, observer) => {
    window.firstTaps = getComputedStyle(element.querySelector("button")).pointerEvents;
    observer.disconnect();
  }).observe(element, change);
}

test("what cannot be undone asks first, and a list that has just changed takes no tap", async (t) => {
  const stand = await openStand(t, { args: ["--drawings", "approve", "--party-from", 0] });
  const player = await startPlaying(t, stand, { forward: 0 });
  const [first, second] = [await joinAs(t, stand, "First"), await joinAs(t, stand, "Second")];
  await second.wish("draw", "", TRIANGLE);
  player.input = { has_stick: 1, stick: [0, -0.15] }; // away from the goal, and never idle
  const page = await openTab(t, stand, "queue");
  const row = page.locator("#waiting li", { hasText: "Second" });
  const watch = (selector, change) => page.$eval(selector, noteFirstTaps, change);
  const firstTaps = () => until("a change", () => page.evaluate(() => window.firstTaps));
  for (const [scope, button, question] of [
    [row, "House phone", "Make it the house phone?"],
    [row, "Remove", "Remove from the queue?"],
    [page.locator("#drawing-list"), "Remove", "Remove this drawing?"],
  ]) {
    await watch("dialog:has(#confirm)", { attributeFilter: ["open"] });
    await press(scope, button);
    await see(page, "dialog[open]", question);
    assert.equal(await firstTaps(), "none", "a double tap is no answer");
    await press(page, "Cancel");
  }
  assert.deepEqual([second.ticket.place, (await stand.state()).drawings.length], [2, 1]);

  await row.getByRole("button").first().tap({ trial: true }); // once it takes taps again
  await watch("#waiting", { childList: true });
  await first.wish("leave");
  assert.equal(await firstTaps(), "none");
});
