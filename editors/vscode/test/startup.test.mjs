// Which server the extension starts.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Workbench } from "./workbench.mjs";

const files = {
  "scale.mlir": readFileSync("test/scale.mlir"),
  ".vscode/settings.json": JSON.stringify({ "spirl.server.path": "tools/spirl" }),
};

function startup(name, options, body) {
  test(name, async (context) => {
    const code = new Workbench();
    context.after(() => code.close());
    await code.pictured(name, () => code.open({ files, ...options }).then(() => body(code)));
  });
}

startup("says how to get a missing server", {}, async (code) => {
  await code.notifies("There is no spirl server at tools/spirl. To get one");
  code.write(".vscode/settings.json", "{}");
  await code.hasStatus("SPIR-V 1.3");
});

startup("ignores the server that an untrusted workspace names", { isTrusted: false }, async (code) => {
  await code.hasStatus("Restricted Mode");
  await code.hasStatus("SPIR-V 1.3");
});
