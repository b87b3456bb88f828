// The extension's entry point: it connects the commands and views to one server.

import * as vscode from "vscode";
import { AssemblyViews } from "./assembly";
import { compile } from "./compile";
import { showError } from "./messages";
import { PassPreviews } from "./passes";
import { type Target, serverCommands, targetIn } from "./protocol";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  // Code lenses name the server's commands, which suit any editor. VS Code has better views for them.
  const server = new Server(context.extensionPath, (command, args, next): unknown => {
    const action = actions.find((each) => each.lens === command);
    return action ? action.run(args[0] as Target).catch(showError) : next(command, args);
  });
  const assembly = new AssemblyViews(server);
  const previews = new PassPreviews(server);
  const actions: { command: string; lens: string; run: (target: Target) => Promise<void> }[] = [
    { command: "spirl.compile", lens: serverCommands.compile, run: compile.bind(undefined, server) },
    { command: "spirl.showAssembly", lens: serverCommands.showAssembly, run: assembly.show.bind(assembly) },
    { command: "spirl.runPass", lens: serverCommands.previewPass, run: previews.run.bind(previews) },
  ];

  context.subscriptions.push(
    server,
    assembly,
    previews,
    showStatus(server),
    ...actions.map(({ command, run }) =>
      vscode.commands.registerCommand(command, () => atCursor(run).catch(showError)),
    ),
    vscode.commands.registerCommand("spirl.applyPass", () => previews.apply().catch(showError)),
    vscode.commands.registerCommand("spirl.restart", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("spirl.server.path")) void server.restart();
      else if (change.affectsConfiguration("spirl")) void server.sendSettings();
    }),
  );
  running = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function atCursor(run: (target: Target) => Promise<void>): Promise<void> {
  const target = targetIn(vscode.window.activeTextEditor);
  if (!target) throw new Error("This command works on the .mlir file in the active editor.");
  await run(target);
}
