// Every text that the code asks for is in every catalogue.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

import * as phone from "../../remote/web/english.js";
import * as phoneAtStand from "../../remote/web/stand-english.js";
import { lengthText } from "../../remote/web/text.js";

const at = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(at(path), "utf8");
const sources = (folders, ending) =>
  folders.flatMap((folder) => readdirSync(at(folder)).filter((name) => name.endsWith(ending)).map((name) => read(`${folder}/${name}`)));
const literals = (texts, pattern) => texts.flatMap((text) => [...text.matchAll(pattern)].map(([, found]) => JSON.parse(`"${found}"`)));
const after = (start) => new RegExp(`${start}\\s*"((?:[^"\\\\\\n]|\\\\.)+)"`, "g");

const C_FOLDERS = ["game/play", "game/play/lobby", "game/planner/hints", "game/view/ui", "game/stand", "game/stand/screens", "remote/app", "remote/mock"];
const operatorPage = read("game/stand/pages/web/operator.html").replace(/<noscript>.*/, "");
const WANTED = {
  "": literals(sources(C_FOLDERS, ".c"), after(String.raw`(?:SAY\((?:page,)?|\bLINE\(|i18n_text\(|i18n_plural\(|\b(?:say|offer)\(&?sheet, \w+,)`)),
  phone: [phone.WORDS, phone.WARNINGS, phoneAtStand.WORDS].flatMap(Object.values).flat(),
  pages: [
    ...literals(sources(["game/stand/pages/web"], ".js"), after(String.raw`\bsay(?:Count)?\(`)),
    ...literals([read("game/stand/pages/web/words.js")], after(String.raw`\n  \w+:`)),
    ...literals([operatorPage], after("aria-label=")),
    ...[...operatorPage.matchAll(/>([^<]+)</g)].map(([, text]) => text.trim().replace(/\s+/g, " ")),
  ],
};
const needsNoWords = (text) => !/[a-z]{2}/.test(text.replace("Wi-Fi", ""));

for (const file of readdirSync(at("common/i18n")).filter((name) => name.endsWith(".po"))) {
  test(`${file} has every text`, () => {
    const entries = read(`common/i18n/${file}`).matchAll(/^(?:msgctxt "(\w+)"\n)?msgid (".*")\n(?:msgid_plural.*\n)?msgstr\S* "[^"]/gm);
    const has = new Set([...entries].map(([, context = "", english]) => `${context}: ${JSON.parse(english)}`));
    for (const [context, texts] of Object.entries(WANTED)) {
      assert.ok(texts.length > 100, context);
      assert.deepEqual(texts.filter((text) => !needsNoWords(text) && !has.has(`${context}: ${text}`)), []);
    }
  });
}

test("the pages write a size as the window does", () => {
  assert.deepEqual([0.2496, 0.35, 0.99999, 12.3].map(lengthText), ["24.9 cm", "35.0 cm", "99.9 cm", "12.30 m"]);
});
