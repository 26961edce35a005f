/** Reads the protocol's JSON Schema from standard input, and prints TypeScript declarations. */

import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const declarations = await compile(await json(process.stdin), "Protocol", {
  bannerComment: "// Generated from the server's types by `make generate`. Do not edit.",
  additionalProperties: false,
  unreachableDefinitions: true,
  maxItems: -1,
  style: { printWidth: 100 },
});
process.stdout.write(declarations);
