// Models as the programs show them, and --props the second time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { BIN, run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { BEADS } from "./checking.js";
import { writeJson } from "./game.js";
import { decodePng, encodePng, shareOf } from "./png.js";
import { isBlue, isRed, puppet } from "./puppet.js";

const sample = (name) => fileURLToPath(new URL(`../unit/samples/models/exports/${name}`, import.meta.url));
const inline = (bytes) => `data:application/octet-stream;base64,${bytes.toString("base64")}`;

/** A square whose picture, a quarter red and then blue, would fit three times across. */
function tiledSquare(sampler) {
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
  const uvs = [0, 0, 3, 0, 0, 1, 3, 1];
  const numbers = Buffer.from(new Float32Array([...corners, ...uvs]).buffer);
  return {
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: 9728, ...sampler }],
    images: [{ uri: inline(encodePng(4, 1, (x) => (x ? [0, 0, 255, 255] : [255, 0, 0, 255]))) }],
    accessors: [0, 48].map((byteOffset) => (
      { bufferView: 0, byteOffset, componentType: 5126, count: 4, type: byteOffset ? "VEC2" : "VEC3" }
    )),
    bufferViews: [{ buffer: 0, byteLength: numbers.length }],
    buffers: [{ byteLength: numbers.length, uri: inline(numbers) }],
  };
}

test("a picture repeats, is mirrored or is clamped, as its sampler says", async (t) => {
  const folder = temporaryFolder(t);
  for (const [wrapS, stripes] of [[10497, 3], [33648, 2], [33071, 1]]) {
    const model = writeJson(folder, "square.gltf", tiledSquare({ wrapS }));
    await run(t, "korokoro-level", ["preview", model, "--heading", 0, "--size", "240x300"], { cwd: folder });
    const picture = decodePng(readFileSync(join(folder, "preview.png")));
    const across = Array.from({ length: 240 }, (_, x) => {
      const column = [x / 240, 0.35, (x + 1) / 240, 0.45];
      return shareOf(picture, isRed, column) > 0.5 ? "r" : shareOf(picture, isBlue, column) > 0.5 ? "b" : "";
    }).join("");
    assert.equal(across.match(/r+b/g).length, stripes, across);
  }
});

test("an SVG logo and a WebP texture are drawn", async (t) => {
  const folder = temporaryFolder(t);
  copyFileSync(sample("flag.webp"), join(folder, "flag.webp"));
  writeFileSync(join(folder, "logo.svg"),
    '<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm">' +
    '<circle cx="17" cy="17" r="16" fill="#f0f"/></svg>');
  const wall = { box: [3, 1, 0.1], at: [0, 0.5, -1.5], texture: "flag.webp" };
  const level = writeJson(folder, "level.json", { ...BEADS, scenery: [...BEADS.scenery, wall] });
  const { stderr } = await run(t, "korokoro-level", ["preview", level, "--logo", "logo.svg"], { cwd: folder });
  assert.doesNotMatch(stderr, /warning/);
  const picture = decodePng(readFileSync(join(folder, "preview.png")));
  assert.ok(shareOf(picture, isBlue) > 0.02, "the flag");
  assert.ok(shareOf(picture, (r, g, b) => r > 180 && g < 40 && b > 180) > 0.001, "the logo");
});

function exhibit(t) {
  const folder = temporaryFolder(t);
  const [props, level] = [join(folder, "props"), writeJson(folder, "beads.json", BEADS)];
  mkdirSync(props);
  const use = (program, ...args) =>
    run(t, program, [...args, "--props", props], { env: { XDG_CACHE_HOME: folder } });
  return { props, level, use, cache: join(folder, "korokoro/models") };
}

test("--props guesses no plural, and names each file that it leaves out", async (t) => {
  const { props, level, use } = exhibit(t);
  writeJson(props, "headphones.gltf", puppet());
  mkdirSync(join(props, "download"));
  for (const name of ["part.stp", "headphones.blend", "download/chair.fbx"]) {
    writeFileSync(join(props, name), "x");
  }
  const options = ["--no-bot", "--set", "stick_ratio=0.00001"];
  const { stdout, stderr } = await use("korokoro-level", "check", level, ...options);
  assert.match(stdout, /\d+ headphones \(from/);
  assert.match(stderr, /part\.stp: STEP cannot be read: export it as STL or glTF; leaving it out/);
  assert.match(stderr, /download: --props does not look inside this folder: move chair\.fbx/);
  assert.doesNotMatch(stderr, /\.blend/);
});

test("--props plays the same round from its cache, and notices a changed file or a spoilt entry", async (t) => {
  const { props, level, use, cache } = exhibit(t);
  for (const name of ["optimize.glb", "post.dae", "red.3mf"]) copyFileSync(sample(name), join(props, name));
  const play = async () => {
    const { stdout, stderr } = await use("korokoro-sim", level, "--bot", "--seconds", 5, "--json");
    return [JSON.parse(stdout).hash, stderr];
  };
  const stamps = () => readdirSync(cache).map((name) => statSync(join(cache, name)).mtimeMs);
  const [first, kept] = [await play(), stamps()];
  assert.match(first[1], /"flag\.png" is missing/);
  assert.deepEqual([await play(), stamps()], [first, kept]);

  for (const name of readdirSync(cache)) {
    writeFileSync(join(cache, name), readFileSync(join(cache, name)).fill(7, 40, 44));
  }
  assert.deepEqual(await play(), first);
  mkdirSync(join(props, "textures"));
  copyFileSync(sample("flag.png"), join(props, "textures/flag.png"));
  assert.deepEqual(await play(), [first[0], ""]);
  copyFileSync(sample("parts.3mf"), join(props, "red.3mf"));
  assert.notEqual((await play())[0], first[0]);
});

test("the reader is confined while it reads", { skip: process.platform !== "linux" }, async (t) => {
  // Its reply is more than a pipe holds, so it waits.
  const picture = join(temporaryFolder(t), "wide.png");
  writeFileSync(picture, encodePng(512, 512, () => [1, 2, 3, 255]));
  const reader = spawn(join(BIN, "korokoro-import"), [picture, "--picture", 512]);
  t.after(() => reader.kill());
  await once(reader.stdout, "readable");
  const filters = (pid) =>
    Number(/Seccomp_filters:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  assert.equal(filters(reader.pid), filters("self") + 1);
});
