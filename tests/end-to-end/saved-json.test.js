// A level, both kinds of input file and a scenario, saved in the ways that people save JSON.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";

import { BIN, LOOPBACK, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { BEADS, FLOOR } from "./checking.js";
import { writeJson } from "./game.js";

const SAVINGS = {
  "a BOM": (text) => `\ufeff${text}`,
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16 from Notepad": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16, big end first": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "comments": (text) => `/** "a": [ **/\n${text.replaceAll("\n", " // é ]\n")}`,
  "trailing commas": (text) => text.replace(/\n *[\]}]/g, ",$&"),
  "keys in capitals": (text) => text.replace(/"[^"]*":/g, (key) => key.toUpperCase()),
};

const LEVEL = { ...BEADS, name: "Café", ball: { at: [0.5, 0, 1], diameter: 0.3, heading: 20 } };
const INPUT = [{ at: 0, move: [0, 1] }, { at: 0.2, look: [0.5, 0] }, { at: 0.4, press: "dash" }];
const SCENARIO = {
  level: { ball: { diameter: 0.25 }, scenery: [FLOOR] },
  seconds: 0.5,
  set: { growth: 2 },
  inputs: INPUT,
  expect: [{ at: "end", "ball.z": { max: -100 } }, { always: true, "change(ball.x)": { max: 0 } }],
};
// Nothing listens, so its last entry is wrong on purpose: the refusal shows how far it was read.
const SENSED = [{ at: 0, accel: [0, 0, 9.81] }, { at: 2, touch: [0.5, 0.5] }, { at: 1.5, stick: [0, 1] }];

const ROUND = ["--seconds", 0.6, "--json"];
const READERS = {
  "a level": [LEVEL, /"hash"/, (file, { input }) => ["korokoro-sim", [file, "--input", input, ...ROUND]]],
  "a player's input": [INPUT, /"hash"/, (file, { level }) => ["korokoro-sim", [level, "--input", file, ...ROUND]]],
  "a scenario": [SCENARIO, /ball\.z.*-0\.\d/s, (file, { out }) => ["korokoro-sim", ["test", file, "--out", out]]],
  "a phone's input": [SENSED, /1\.5 comes after 2/, (file) => ["korokoro-remote", [LOOPBACK, "--code", "A", "--headless", "--input", file]]],
};

for (const [what, [content, expected, command]] of Object.entries(READERS)) {
  test(`${what} reads alike however it is saved, and a slip is given its line`, async (t) => {
    const folder = temporaryFolder(t);
    const others = {
      level: writeJson(folder, "level.json", LEVEL), input: writeJson(folder, "input.json", INPUT), out: join(folder, "out"),
    };
    const file = join(folder, "Zoë's 箱 (2)", "été.JSON");
    mkdirSync(dirname(file));
    const read = async (bytes) => {
      writeFileSync(file, bytes);
      const { status, stdout, stderr } = await run(t, ...command(file, others));
      return `${status} ${stdout}${stderr}`.toLowerCase().replace(/"tick_us".*|in [\d.]+ s$/gm, "");
    };
    const clean = JSON.stringify(content, null, 2);
    const result = await read(clean);
    assert.match(result, expected);
    for (const [way, save] of Object.entries(SAVINGS)) assert.equal(await read(save(clean)), result, way);

    const lines = clean.split("\n");
    const slip = lines.findLastIndex((line) => line.endsWith(","));
    lines[slip] = lines[slip].slice(0, -1);
    const refusal = await read(SAVINGS["UTF-16 from Notepad"](lines.join("\n")));
    assert.match(refusal, new RegExp(`^2 .*été.json: line ${slip + 2}: .*commas`, "s"));
  });
}

test("a level past a limit is refused for that reason in 192 MiB of memory", async (t) => {
  const folder = temporaryFolder(t);
  const level = (rest) => `{"ball": {}, "scenery": [{"box": [8, 1, 8]}], ${rest}}`;
  const dice = (count) => level(`"props": [${'{"kind":"die"},'.repeat(count)}]`);
  for (const [text, cause] of [
    [level(" ".repeat(16 << 20)), /limit of 16 MiB/],
    [level(`"name": ${"[".repeat(1e6)}`), /limit of 32 deep/],
    [dice(1000001), /limit of 1,000,000 items, such as props/],
    [level('"props": [{"kind": "die", "grid": {"count": [1000, 1000, 1000], "step": [1, 1, 1]}}]'), /limit of 1,000,000 props/],
    [dice(1000000), /too little memory/],
  ]) {
    const file = join(folder, "level.json");
    writeFileSync(file, text);
    const capped = ["-c", 'ulimit -v 196608 && exec "$@"', "sh", join(BIN, "korokoro-sim"), file];
    const { status, stderr } = await run(t, "/bin/sh", capped);
    assert.equal(status, 2, stderr);
    assert.match(stderr, cause);
  }
});
