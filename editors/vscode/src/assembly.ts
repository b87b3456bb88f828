// The SPIR-V assembly of the module at the cursor, beside its source and following every edit.

import * as vscode from "vscode";
import { Debounce } from "./debounce";
import { type Target, requests, targetIn } from "./protocol";
import type { Server } from "./server";

const SCHEME = "spirl-assembly";

export class AssemblyViews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** Where the cursor last was, by the URI of the source. */
  private readonly targets = new Map<string, Target>();
  /** The compilation under way for each source, which a newer one cancels. */
  private readonly running = new Map<string, vscode.CancellationTokenSource>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const later = new Debounce(250, () => {
      this.refreshVisible();
    });
    this.subscriptions = vscode.Disposable.from(
      later,
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      server.onDidChange(later.trigger),
      vscode.window.onDidChangeVisibleTextEditors(later.trigger),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        const target = targetIn(textEditor);
        const before = target && this.targets.get(target.uri);
        if (!before || before.range?.start.line === target.range?.start.line) return;
        this.targets.set(target.uri, target);
        later.trigger();
      }),
    );
  }

  async show(target: Target): Promise<void> {
    this.targets.set(target.uri, target);
    const path = vscode.Uri.parse(target.uri).path.replace(/(\.mlir)?$/, ".spvasm");
    const document = await vscode.workspace.openTextDocument(
      vscode.Uri.from({ scheme: SCHEME, path, query: target.uri }),
    );
    await vscode.languages.setTextDocumentLanguage(document, "spirl-assembly");
    await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  async provideTextDocumentContent({ query: uri }: vscode.Uri): Promise<string | undefined> {
    const cancellation = new vscode.CancellationTokenSource();
    this.running.get(uri)?.cancel();
    this.running.set(uri, cancellation);
    try {
      return await this.server.request(requests.assembly, this.targets.get(uri) ?? { uri }, cancellation.token);
    } catch (error) {
      return cancellation.token.isCancellationRequested ? undefined : `; ${(error as Error).message}\n`;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refreshVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (document.uri.scheme === SCHEME) this.changed.fire(document.uri);
    }
  }
}
