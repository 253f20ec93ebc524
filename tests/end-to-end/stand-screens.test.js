// A stand's big screen, drawn from made-up views and read back with a QR scanner.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { findOnPath, freePort, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { decodePng, shareOf } from "./png.js";
import { openStand, push, startParty } from "./stand-phones.js";

const WIFI = String.raw`WIFI:T:WPA;S:Korokoro\; stand;P:a\:b\\c\,\"d\";;`;
const LONGEST_WIFI = `WIFI:T:WPA;S:A network with the longest name!;P:${"123456789 ".repeat(6)}123;;`;

async function draw(t, width, height, sheets) {
  const [folder, port] = [temporaryFolder(t), await freePort()];
  const { status, stderr } = await run(t, "stand_screens", [folder, width, height, port, ...sheets]);
  assert.equal(status, 0, stderr);
  return { folder, url: `http://127.0.0.1:${port + 1}/?code=TEST42` };
}

async function scan(t, path) {
  const { stdout } = await run(t, findOnPath("zbarimg"), ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", path]);
  return stdout.trim().split("\n").sort();
}

async function assertCodes(t, width, height, wifiOfSheets) {
  const { folder, url } = await draw(t, width, height, Object.keys(wifiOfSheets));
  for (const [sheet, wifi] of Object.entries(wifiOfSheets)) {
    assert.deepEqual(await scan(t, join(folder, `${sheet}.png`)), wifi ? [wifi, url] : [url], sheet);
  }
}

test("both QR codes scan from every screen at 1280x720", (t) =>
  assertCodes(t, 1280, 720, {
    attract: WIFI,
    "attract-empty": null,
    call: WIFI,
    round: WIFI,
    "round-empty": null,
    dropped: LONGEST_WIFI,
    key: WIFI,
    result: WIFI,
  }));

test("they scan at 4:3 and upright too", async (t) => {
  await assertCodes(t, 1024, 768, { "attract-longest": LONGEST_WIFI, round: WIFI });
  await assertCodes(t, 720, 1280, { attract: WIFI, round: WIFI });
});

test("they scan during a party at the real stand, and on its result", async (t) => {
  const folder = temporaryFolder(t);
  const args = ["--frames", folder, "--frame-every", 0.3, "--wifi-name", "Koro"];
  const stand = await openStand(t, { args, window: "1280x720" });
  const [first] = await startParty(t, stand);
  await stand.ask("settings", { "result-seconds": 60 });
  const assertBothScan = async () => {
    const { length } = readdirSync(folder);
    await until("two more frames", () => readdirSync(folder).length > length + 1);
    assert.deepEqual(await scan(t, join(folder, readdirSync(folder).sort()[length])), ["WIFI:T:nopass;S:Koro;;", stand.joinUrl]);
  };
  await first.link.find("STATUS", ({ phase, steering }) => phase === 2 && steering);
  await assertBothScan();
  first.input = push(1);
  await first.reach("finished");
  await assertBothScan();
});

test("a photograph is 800x800 from a tiny window, with the whole ball large in its middle", async (t) => {
  const { folder } = await draw(t, 320, 180, ["result-empty"]);
  const png = readFileSync(join(folder, "result-empty.photo.png"));
  const photo = decodePng(png);
  const isBall = (r, g, b) => g > r + 60 && g > b + 60;
  assert.deepEqual([photo.width, photo.height], [800, 800]);
  assert.ok(shareOf(photo, isBall, [0.25, 0.25, 0.75, 0.75]) > 0.3);
  assert.equal(shareOf(photo, isBall, [0, 0, 1, 0.03]) + shareOf(photo, isBall, [0, 0, 0.03, 1]), 0);
  assert.ok(png.length < 250_000, `${png.length} bytes`);
});
