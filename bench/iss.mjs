// Decide one puzzle from standard input with the ISS clone named as the first argument.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const load = (path) => import(pathToFileURL(resolve(process.argv[2], path)));
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");

const text = readFileSync(0, "utf8");
const query = /^https?:/.test(text) ? new URL(text.trim()).searchParams.get("q") : text;
const constraint = SudokuParser.parseText(query);
const started = performance.now();
const found = SudokuBuilder.build(constraint).countSolutions(2);
// Wall time: node's CPU time also counts its compiler's threads, which would flatter us.
const seconds = (performance.now() - started) / 1000;
console.log(JSON.stringify({ status: ["none", "unique", "multiple"][Math.min(found, 2)], seconds }));
