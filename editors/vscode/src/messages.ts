// Notifications. VS Code turns `[text](command:...)` in one into a link, and a file's text must not become that.

import * as vscode from "vscode";

export function plain(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
}
