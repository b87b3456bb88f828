// The TextMate grammar, run by the library that VS Code runs it with. Its scopes are those that the server's semantic
// tokens map to, so that colours stay as they are when those arrive.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: oniguruma,
  loadGrammar: async () => JSON.parse(readFileSync("syntaxes/mlir.json", "utf8")),
}).loadGrammar("source.spirl");

/** The pieces of a line whose innermost scope starts with `scope`. */
function pieces(scope, line) {
  const tokens = grammar.tokenizeLine(line, textmate.INITIAL).tokens;
  return tokens
    .filter((each) => each.scopes.at(-1).startsWith(scope))
    .map((each) => line.slice(each.startIndex, each.endIndex));
}

test("ops of any dialect, release and form", () => {
  const line = `module { %0 = spirv.GL.Sqrt %x spv.Return "spirv.IAdd"(%a) {spirv.target_env = #spirv.vce<v1.0>, func = 1}`;
  assert.deepEqual(pieces("entity.name.function", line), ["module", "spirv.GL.Sqrt", "spv.Return", '"spirv.IAdd"']);
  assert.deepEqual(pieces("entity.other.attribute-name", line), ["spirv.target_env", "func"]);
});

test("types, also within shapes", () => {
  const line = "!spirv.ptr<vector<4xf32>, Input>, memref<?x8xui8>, tensor<0xf32>, index, i1x, 0xFF";
  assert.deepEqual(pieces("entity.name.type", line), [
    "!spirv.ptr",
    "vector",
    "f32",
    "memref",
    "ui8",
    "tensor",
    "f32",
    "index",
  ]);
  assert.deepEqual(pieces("constant.numeric", line), ["4x", "?x8x", "0x", "0xFF"]);
});

test("names", () => {
  const line = `^bb1(%a.b: i32, %0#1) @main @"two words"`;
  assert.deepEqual(pieces("variable", line), ["%a.b", "%0#1"]);
  assert.deepEqual(pieces("entity.name", line), ["^bb1", "i32", "@main", '@"two words"']);
});

test("comments and strings hide each other", () => {
  assert.deepEqual(pieces("comment", `"a // b" // "c"`), [`// "c"`]);
});

test("an unclosed string ends with its line", () => {
  assert.equal(grammar.tokenizeLine(`spirv.func @f() "No`, textmate.INITIAL).ruleStack.depth, 1);
});
