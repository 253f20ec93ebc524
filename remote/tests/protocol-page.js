// docs/protocol.md, for the tests of its tables and examples.

import { readFileSync } from "node:fs";

export const PAGE = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");

/** Each message's {type, name, fields: [[name, type]], example}, by name. */
export const MESSAGES = Object.fromEntries(
  [...PAGE.matchAll(/^### (\d+) ([A-Z]+)\n(.*?)^```wire\n(.*?)^```/gms)].map(([, type, name, table, example]) => {
    const fields = [...table.matchAll(/^\| `(\w+)` \| `([^`]+)` \|/gm)].map((row) => row.slice(1));
    return [name, { type: Number(type), name, fields, example }];
  }),
);

/** The bytes of an example: its hexadecimal, without comments. */
export const bytesOf = (example) => Buffer.from(example.replace(/#.*|\s/g, ""), "hex");
