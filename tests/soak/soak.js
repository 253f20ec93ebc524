// A long run of the real stand, outside CI: see docs/performance.md.

import { join } from "node:path";
import { parseArgs } from "node:util";

import { findOnPath, runTool } from "../../remote/tests/support/programs.js";
import { Crowd, seededRandom } from "./crowd.js";
import { endure } from "./endurance.js";
import { kill } from "./kills.js";
import { Stand } from "./stand.js";
import { scope } from "./visitors.js";

const DEFAULTS = { rounds: 500, "warm-up": 50, kills: 50, seed: 1 };
const USAGE = Object.entries(DEFAULTS).map(([name, value]) => `[--${name} ${value}]`).join(" ");

function readSettings() {
  try {
    const options = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: "string" }]));
    const given = Object.entries(parseArgs({ options }).values);
    for (const [name, text] of given) {
      if (!/^\d{1,9}$/.test(text)) throw new Error(`--${name} takes a whole number`);
    }
    const settings = { ...DEFAULTS };
    for (const [name, text] of given) settings[name] = Number(text);
    const { rounds, "warm-up": warmUp, kills } = settings;
    if (rounds ? !warmUp || rounds <= warmUp : !kills)
      throw new Error("give more --rounds than a --warm-up of 1 or more, or --rounds 0 with some --kills");
    return { ...settings, warmUp };
  } catch (error) {
    console.error(`${error.message}\nusage: node tests/soak/soak.js ${USAGE}`);
    return process.exit(2);
  }
}

async function checkScores(t, stand, crowd) {
  const query = "SELECT id, diameter_m, picked FROM scores";
  const json = await runTool(t, "sqlite3", ["-json", join(stand.dataFolder, "scores.db"), query]);
  const rows = JSON.parse(json || "[]");
  const kept = new Map(rows.map((row) => [row.id, row]));
  const lost = [...crowd.shown].filter(([id, { diameter_m, picked }]) =>
    !(kept.get(id)?.picked === picked && Math.abs(kept.get(id).diameter_m - diameter_m) < 1e-5));
  const transports = new Set([...crowd.shown.values()].map(({ visitor }) => visitor.transport));
  return [
    `${crowd.shown.size} scores were shown, over ${[...transports].join(", ")}; ` +
      `lost or changed: ${lost.map(([id]) => id).join(", ") || "none"}`,
    crowd.shown.size > 0 && !lost.length,
  ];
}

async function soak(t, settings, findings) {
  findOnPath("sqlite3");
  const stand = await Stand.open(t);
  const crowd = new Crowd(stand, seededRandom(settings.seed));
  try {
    if (settings.rounds) findings.push(...(await endure(stand, crowd, settings)));
    if (settings.kills) findings.push(...(await kill(stand, crowd, seededRandom(~settings.seed), settings)));
  } catch (error) {
    findings.push([error.message, false]);
  }
  await crowd.close();
  const { status } = await stand.program.stop();
  findings.push(
    [`the stand quit with status ${status}`, status === 0],
    [`${crowd.faults.length} faults in codes, tokens, the queue or answers`, !crowd.faults.length],
    await checkScores(t, stand, crowd),
  );
}

const settings = readSettings();
const run = scope();
const findings = [];
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => run.end().then(() => process.exit(1)));
try {
  await soak(run, settings, findings);
} finally {
  await run.end();
}
for (const [line, passed] of findings) console.log(`${passed ? "ok    " : "FAILED"} ${line}`);
process.exit(findings.every(([, passed]) => passed) ? 0 : 1);
