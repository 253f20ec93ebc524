// Reads the game's pictures by itself, so as not to trust the code under test.

import assert from "node:assert/strict";
import { deflateSync, gzipSync, inflateSync } from "node:zlib";

export function decodePng(png) {
  assert.equal(png.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const data = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    chunks.push({ type: png.toString("latin1", at + 4, at + 8), data });
  }
  assert.deepEqual([chunks[0].type, chunks.at(-1).type], ["IHDR", "IEND"]);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const joined = (wanted) => Buffer.concat(chunks.filter(({ type }) => type === wanted).map(({ data }) => data));
  const [stored, palette] = [inflateSync(joined("IDAT")), joined("PLTE")];
  const stride = 1 + (palette.length ? 1 : 3) * width;
  assert.equal(stored.length, height * stride);
  for (let at = 0; at < stored.length; at += stride) assert.equal(stored[at], 0, "rows are not filtered");
  return { width, height, rows: palette.length ? throughPalette(stored, palette, width, height) : stored };
}

function throughPalette(stored, palette, width, height) {
  const rows = Buffer.alloc(height * (1 + 3 * width));
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    from++;
    to++;
    for (let x = 0; x < width; x++, from++) {
      for (let channel = 0; channel < 3; channel++) rows[to++] = palette[3 * stored[from] + channel];
    }
  }
  return rows;
}

/** The share of the pixels in [left, top, right, bottom], in 0..1, that pass `test(r, g, b)`. */
export function shareOf({ width, height, rows }, test, [left, top, right, bottom] = [0, 0, 1, 1]) {
  let [passed, all] = [0, 0];
  for (let y = Math.floor(top * height); y < bottom * height; y++) {
    for (let x = Math.floor(left * width); x < right * width; x++, all++) {
      const at = y * (1 + 3 * width) + 1 + 3 * x;
      passed += test(rows[at], rows[at + 1], rows[at + 2]);
    }
  }
  return passed / all;
}

/** `pixel(x, y)` gives [r, g, b, a]. */
export function encodePng(width, height, pixel) {
  const word = (value) => Buffer.from([24, 16, 8, 0].map((shift) => value >>> shift));
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const zipped = gzipSync(body); // its trailer has the same CRC
    return [word(data.length), body, word(zipped.readUInt32LE(zipped.length - 8))];
  };
  const row = (_, y) => [0, ...Array.from({ length: width }, (__, x) => pixel(x, y)).flat()];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
    ...chunk("IDAT", deflateSync(Buffer.from(Array.from({ length: height }, row).flat()))),
    ...chunk("IEND", Buffer.alloc(0)),
  ]);
}
