// One sitting in VS Code, from a file with mistakes to a binary. Each test starts where the one before ended.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Workbench } from "./workbench.mjs";

const FILE = "scale.mlir";
const code = new Workbench();
const source = () => code.editor(FILE);
const squiggles = (severity) => source().locator(`.squiggly-${severity}`).first();

let hasFailed = false;
function step(name, body) {
  test(name, async () => {
    assert(!hasFailed, "an earlier step failed");
    hasFailed = true;
    await code.pictured(name, () => body(code.page));
    hasFailed = false;
  });
}

before(() => code.open({ files: { [FILE]: readFileSync(`test/${FILE}`) } }));
after(() => code.close());

step("shows a squiggle and the status", async (page) => {
  await squiggles("error").waitFor({ state: "attached" });
  await code.hasStatus("SPIR-V 1.3 · ");
  await code.hasStatus("Float64");
  // VS Code drops its pending request for lenses when the editor loses the focus, so they must come first.
  await code.shows(source(), "Show assembly");
  await code.run("View: Toggle Primary Side Bar Visibility");
  await code.run("Problems: Focus on Problems View");
  await code.shows(page.locator(".markers-panel .monaco-list-row"), "did you mean `%result`?");
});

step("hovers the capabilities", async (page) => {
  await page.mouse.move(...(await code.find(FILE, "spirv.module")), { steps: 3 });
  await code.shows(page.locator(".monaco-hover:visible"), "Float64");
});

step("follows a link in the hover", async (page) => {
  await page.locator(".monaco-hover:visible").getByText("line 7").click();
  await code.hasStatus("Ln 7,");
  await code.run("View: Toggle Panel Visibility");
});

step("refuses to compile a mistake", async () => {
  await code.run("spirl: Compile Module");
  await code.notifies("scale.mlir:18:40");
});

step("applies quick fixes", async () => {
  await code.run("Notifications: Clear All Notifications");
  await code.click(FILE, "%reslt");
  await code.act("%result");
  await code.shows(source(), "%slot, %result");
  await squiggles("error").waitFor({ state: "detached" });
  await code.click(FILE, "bind");
  await code.act("Float64");
  await code.shows(source(), "[Shader, Float64]");
  await squiggles("warning").waitFor({ state: "detached" });
});

step("shows the assembly", async () => {
  // VS Code redraws the lenses a moment after an edit, and loses a click that lands then. A second one does no harm.
  await code.until("the assembly opens", async () => {
    await source().getByText("Show assembly").click();
    await sleep(2000);
    return code.editor("scale.spvasm").isVisible();
  });
  await code.shows(code.editor("scale.spvasm"), "OpCapability Float64");
});

step("updates the assembly after an edit", async (page) => {
  await code.click(FILE, "LocalSize");
  await page.keyboard.press("End");
  await page.keyboard.type("6");
  await code.shows(code.editor("scale.spvasm"), "LocalSize 1 1 16");
});

step("runs the inline action", async () => {
  await code.run("View: Close Editors in Other Groups");
  await code.click(FILE, "FunctionCall");
  await code.act("Inline this call");
  await code.shows(source(), "spirv.FAdd %value, %value");
});

step("previews a pass", async (page) => {
  await code.click(FILE, "%zero");
  await page.keyboard.press("End");
  await page.keyboard.insertText("\n%spare = spirv.Constant 7 : i32");
  await code.run("spirl: Run Pass…");
  await code.pick("Pass to preview", "canonicalize");
  await page.locator(".monaco-diff-editor .line-delete").first().waitFor({ state: "attached" });
});

step("applies the previewed pass", async (page) => {
  await page.locator(".editor-actions").getByLabel("Apply Previewed Pass").click();
  await page.locator(".monaco-diff-editor").waitFor({ state: "detached" });
  await code.shows(source(), "@main()");
  assert.doesNotMatch(await source().innerText(), /%spare/);
});

step("compiles the unsaved text", async () => {
  await code.run("spirl: Compile Module");
  await code.notifies("Wrote scale.spv");
  assert.equal(readFileSync(code.path("scale.spv")).readUInt32LE(), 0x07230203);
});

step("follows spirl.toml and the settings", async () => {
  code.write("spirl.toml", "mlir-version = 15\n");
  await code.hasStatus("MLIR 15");
  await squiggles("error").waitFor({ state: "attached" });
  code.write(".vscode/settings.json", JSON.stringify({ "spirl.mlirVersion": 22 }));
  await code.hasStatus("MLIR 22");
  await squiggles("error").waitFor({ state: "detached" });
});

step("serves an untitled document after a restart", async (page) => {
  await code.run("spirl: Restart Server");
  await code.run("File: New Untitled Text File");
  await code.editor("Untitled-1").waitFor();
  await code.run("Change Language Mode");
  await code.pick("Select Language Mode", "MLIR");
  await code.editor("Untitled-1").click();
  await page.keyboard.type("shader");
  await code.complete("shader");
  await code.hasStatus("SPIR-V 1.3 · Shader · ");
});

step("completes an op's types", async (page) => {
  await page.keyboard.press("Escape");
  // The lenses move the text down when they come.
  await code.shows(code.editor("Untitled-1"), "Show assembly");
  await code.click("Untitled-1", "spirv.func");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.insertText("%id = spirv.mlir.addressof @invocation : ");
  await page.keyboard.type("!");
  await code.complete("!spirv.ptr<vector<3xi32>, Input>");
  await code.shows(code.editor("Untitled-1"), "addressof @invocation : !spirv.ptr<vector<3xi32>, Input>");
});
