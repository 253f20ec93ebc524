// A small animated model, and where things are in a picture of it.

import { shareOf } from "./png.js";

const FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

export const [isRed, isGreen, isBlue] = [0, 1, 2].map(
  (channel) => (...rgb) => rgb.every((value, index) => (index === channel ? value > 120 : value < 70)),
);

/** From -1, where all that passes `test` is in the picture's left half, to 1. */
export function sideOf(picture, test) {
  const [left, right] = [shareOf(picture, test, [0, 0, 0.5, 1]), shareOf(picture, test, [0.5, 0, 1, 1])];
  return (right - left) / (right + left);
}

/**
 * As glTF: a red cube, "low", under another, "high", each `side` metres. The clips "left" and "right"
 * slide both four sides that way in a second.
 */
export function puppet({ side = 0.1, highColor = [0, 0, 1] } = {}) {
  const corner = (index) => [1, 2, 4].map((bit) => (index & bit ? side / 2 : -side / 2));
  const arrays = [
    ["VEC3", FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap(corner))],
    ["SCALAR", [0, 1]],
    ...[-4, 4].flatMap((reach) => [0.5, 1.5].map((y) => ["VEC3", [0, y * side, 0, reach * side, y * side, 0]])),
  ];
  const bytes = arrays.map(([, values]) => Buffer.from(new Float32Array(values).buffer));
  const clip = (name, first) => ({
    name,
    samplers: [0, 1].map((node) => ({ input: 1, output: first + node })),
    channels: [0, 1].map((node) => ({ sampler: node, target: { node, path: "translation" } })),
  });
  const limits = [{ min: corner(0), max: corner(7) }, { min: [0], max: [1] }];
  return {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: ["low", "high"].map((name, mesh) => ({ name, mesh, translation: [0, (mesh + 0.5) * side, 0] })),
    meshes: [0, 1].map((material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] })),
    materials: [[1, 0, 0], highColor].map((color) => ({ pbrMetallicRoughness: { baseColorFactor: [...color, 1] } })),
    animations: [clip("left", 2), clip("right", 4)],
    accessors: arrays.map(([type, values], bufferView) => (
      { bufferView, type, componentType: 5126, count: values.length / (type === "VEC3" ? 3 : 1), ...limits[bufferView] }
    )),
    bufferViews: bytes.map(({ length }, buffer) => ({ buffer, byteLength: length })),
    buffers: bytes.map((data) => (
      { byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }
    )),
  };
}
