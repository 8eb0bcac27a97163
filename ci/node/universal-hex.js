// universal-hex.js FILE: prints each board's id and Intel HEX, as the micro:bit Foundation's reader
// takes them from a Universal Hex.

import { readFileSync } from "node:fs";
import reader from "@microbit/microbit-universal-hex";

console.log(JSON.stringify(reader.separateUniversalHex(readFileSync(process.argv[2], "ascii"))));
