// The rules of docs/architecture.md, which its table of folders is read from.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const walk = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? walk(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`]);

const SOURCES = ["common", "game", "remote", "tools"]
  .flatMap(walk)
  .filter((path) => /\.[ch](pp)?$/.test(path) && !path.startsWith("remote/tests/"))
  .map((path) => ({ path, code: read(path).replace(/\/\/.*/g, "") }));
const LAYERS = [...read("docs/architecture.md").matchAll(/^\| `((?:common|game)\/\w+)` \|/gm)].map(([, name]) => name);

const matches = (code, pattern) => [...code.matchAll(pattern)].map(([, found]) => found);
const folderOf = (path) => path.split("/").slice(0, 2).join("/");
const breaches = (find) => SOURCES.flatMap((file) => find(file).map((found) => `${file.path}: ${found}`));

test("the table lists every folder of code in common/ and game/", () => {
  const folders = SOURCES.map(({ path }) => folderOf(path)).filter((name) => /^(common|game)/.test(name));
  assert.deepEqual([...new Set(folders)].sort(), [...LAYERS].sort());
});

test("a folder uses only those above it, and remote/ nothing of game/", () => {
  const forbidden = ({ path, code }) =>
    matches(code, /#include "([^"/]+)\//g).filter((name) => {
      const used = LAYERS.findIndex((layer) => layer.endsWith(`/${name}`));
      const own = LAYERS.indexOf(folderOf(path));
      const gameless = path.startsWith("remote/") && LAYERS[used]?.startsWith("game/");
      const worldless = path.startsWith("game/gfx/") && used > LAYERS.indexOf("game/physics") && used !== own;
      return name === ".." || gameless || worldless || (own >= 0 && used > own);
    });
  assert.deepEqual(breaches(forbidden), []);
});

test("an internal.h is included only from its own folder", () => {
  const foreign = ({ path, code }) =>
    matches(code, /#include "(.*\/internal\.h)"/g).filter((header) => !path.includes(`/${dirname(header)}/`));
  assert.deepEqual(breaches(foreign), []);
});

test("only common/platform and the client library include the system's headers", () => {
  const language = /^(assert|ctype|errno|float|inttypes|limits|math|std[a-z]+|string|time|wchar)\.h$|^[a-z_]+$/;
  const libraries = new RegExp(
    "^(assimp/|avif/|draco/|librsvg/|nanosvg|simde/|Model/COM/|webp/|zip|bt|Bullet|LinearMath/|cglm/|enet/|epoxy/|fontconfig/|freetype|ft2build|hb|iconv|isa-l|json|libqhull_r/|" +
      "libwebsockets|meshoptimizer|openssl/|png|qrencode|raqm|SDL|sqlite3|stb_|utf8proc|korokoro_client|korokoro_sim)",
  );
  const foreign = ({ path, code }) =>
    /^(common\/platform|remote\/client)\//.test(path)
      ? []
      : matches(code, /#include <(.*)>/g).filter((header) => !language.test(header) && !libraries.test(header));
  assert.deepEqual(breaches(foreign), []);
});

test("only game/gfx calls OpenGL, and none of its headers shows it", () => {
  const calls = ({ path, code }) =>
    /^game\/gfx\/.*\.c$/.test(path) ? [] : matches(code, /\b(gl[A-Z]\w+\(|GL_[A-Z]\w*|GLu?int|epoxy|SDL_GL_[A-Z]\w+\()/g);
  assert.deepEqual(breaches(calls), []);
});

test("no type's name means two things", () => {
  const seen = new Map();
  const repeated = ({ path, code }) =>
    matches(code, /^(?:\}|typedef [^;\n]*[ *}]) ?([A-Z][A-Za-z0-9]*[a-z][A-Za-z0-9]*);/gm).filter((name) => {
      const first = seen.get(name) ?? path;
      seen.set(name, first);
      return dirname(first) !== dirname(path);
    });
  assert.deepEqual(breaches(repeated), []);
  assert.ok(seen.size > 300);
});
