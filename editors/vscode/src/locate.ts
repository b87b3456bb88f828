// Finds the server's binary.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

const SUFFIX = process.platform === "win32" ? ".exe" : "";

/** The binary that `spirl.server.path` names, or else the bundled one, or else the one on `PATH`. */
export function locateServer(extensionPath: string): string | undefined {
  const configured = configuredServer();
  const candidates = configured
    ? meanings(configured)
    : [path.join(extensionPath, "server", "spirl"), ...onPath("spirl")];
  return candidates.flatMap((each) => [each + SUFFIX, each]).find(isFile);
}

export function configuredServer(): string {
  return vscode.workspace.getConfiguration("spirl").get<string | null>("server.path")?.trim() ?? "";
}

function meanings(configured: string): string[] {
  if (/^~[/\\]/.test(configured)) return [path.join(homedir(), configured.slice(1))];
  if (path.isAbsolute(configured)) return [configured];
  if (path.basename(configured) === configured) return onPath(configured);
  // Even the user's own setting must not run a file out of an untrusted workspace.
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => path.join(folder.uri.fsPath, configured));
}

/** Searched here because Windows would look in the working directory first, which is the workspace. */
function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
