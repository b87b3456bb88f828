// Compiles a module. The server writes the binary and reports the outcome.

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { type Target, serverCommands } from "./protocol";
import type { Server } from "./server";

export async function compile(server: Server, target: Target): Promise<void> {
  let output: vscode.Uri | undefined;
  if (vscode.Uri.parse(target.uri).scheme === "untitled") {
    output = await vscode.window.showSaveDialog({ saveLabel: "Compile", filters: { "SPIR-V": ["spv"] } });
    if (!output) return;
  }
  const params = { command: serverCommands.compile, arguments: [{ ...target, output: output?.toString() }] };
  const progress = { location: vscode.ProgressLocation.Window, title: "Compiling" };
  await vscode.window.withProgress(progress, () => server.request(ExecuteCommandRequest.type, params));
}
