// The snippets, with their defaults, make a shader that compiles.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const unused = new Map(
  Object.values(JSON.parse(readFileSync("snippets.json", "utf8"))).map((each) => [each.prefix, each]),
);

function expand(prefix, atCursor = "") {
  const text = unused.get(prefix).body.join("\n");
  unused.delete(prefix);
  return text.replace("$0", atCursor).replace(/\$\{\d:([^}]*)\}|\$\d/g, "$1");
}

test("all snippets together compile for Vulkan", () => {
  const constants =
    "%condition = spirv.Constant true\n%start = spirv.Constant 0 : i32\n%end = spirv.Constant 9 : i32\n";
  const shader = expand("shader", constants + expand("for", expand("if")));
  const input = shader.replace(/\}$/, [expand("buffer"), expand("function"), "}"].join("\n"));
  assert.deepEqual([...unused.keys()], []);
  const command = ["compile", "-", "--emit=asm", "--target-env=vulkan1.1"];
  assert.match(execFileSync(process.env.SPIRL_SERVER, command, { input, encoding: "utf8" }), /OpLoopMerge/);
});
