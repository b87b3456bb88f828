// The status bar item: what the module at the cursor needs, and which MLIR release the file is read as.

import * as vscode from "vscode";
import { Debounce } from "./debounce";
import { type Status, requests, targetIn } from "./protocol";
import type { Server } from "./server";

/** The tooltip has the rest. */
const MOST_NAMES = 3;

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "spirl";
  let newest = 0;

  async function refresh(): Promise<void> {
    const turn = ++newest;
    const target = targetIn(vscode.window.activeTextEditor);
    const status = target && (await server.request(requests.status, target).catch(() => undefined));
    if (turn !== newest) return;
    if (status) {
      item.text = summary(status);
      item.tooltip = details(status);
      item.command = { title: "Settings", command: "workbench.action.openSettings", arguments: ["@ext:spirl.spirl"] };
      item.show();
    } else if (target && !server.isRunning) {
      item.text = "$(warning) spirl";
      item.tooltip = "The server is not running. Click to start it.";
      item.command = "spirl.restart";
      item.show();
    } else {
      item.hide();
    }
  }

  const later = new Debounce(100, refresh);
  return vscode.Disposable.from(
    item,
    later,
    server.onDidChange(later.trigger),
    vscode.window.onDidChangeActiveTextEditor(later.trigger),
    vscode.window.onDidChangeTextEditorSelection(later.trigger),
  );
}

function summary({ module, releases, isPinned }: Status): string {
  const release = `${isPinned ? "$(pinned) " : ""}MLIR ${releases}`;
  if (!module) return release;
  const names = [...module.capabilities, ...module.extensions];
  const more = names.length > MOST_NAMES ? ` +${String(names.length - MOST_NAMES)}` : "";
  return [`SPIR-V ${module.version}`, names.slice(0, MOST_NAMES).join(", ") + more, release]
    .filter(Boolean)
    .join(" · ");
}

function details({ module, release, releases, isPinned, targetEnv }: Status): string {
  const list = (names: string[]): string => names.join(", ") || "none";
  const needs = module && [
    `${module.name ?? "This module"} needs SPIR-V ${module.version}`,
    `Capabilities: ${list(module.capabilities)}`,
    `Extensions: ${list(module.extensions)}`,
  ];
  const spelling = isPinned
    ? `Pinned to MLIR ${releases}`
    : `Spelt for MLIR ${releases}, checked as ${String(release)}`;
  return [...(needs ?? []), spelling, `Target environment: ${targetEnv ?? "any"}`].join("\n");
}
