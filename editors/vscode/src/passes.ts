// Runs a pass of the user's choice, shows its result as a diff, and applies it on request.

import * as vscode from "vscode";
import { TextDocument } from "vscode-languageserver-textdocument";
import type * as lsp from "vscode-languageclient/node";
import { plain } from "./messages";
import { type Pass, type Target, requests } from "./protocol";
import type { Server } from "./server";

const SCHEME = "spirl-preview";

interface Preview {
  uri: vscode.Uri;
  text: string;
  source: vscode.TextDocument;
  /** The version of `source` that `edits` are for. */
  version: number;
  edits: lsp.TextEdit[];
}

export class PassPreviews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** There is one at a time. */
  private preview: Preview | undefined;
  private count = 0;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

  constructor(private readonly server: Server) {}

  async run(target: Target): Promise<void> {
    const source = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
    const choices = this.server.request(requests.passes, target).then(asChoices);
    const choice = await vscode.window.showQuickPick(choices, {
      placeHolder: "Pass to preview",
      matchOnDescription: true,
    });
    if (!choice) return;

    const [pass, version, before] = [choice.label, source.version, source.getText()];
    const { edits, notes } = await this.server.request(requests.runPass, { ...target, pass });
    const remarks = plain(notes.map((note) => ` ${note}.`).join(""));
    if (edits.length === 0) {
      void vscode.window.showInformationMessage(`${pass} changes nothing.${remarks}`);
      return;
    }

    await this.close();
    const text = TextDocument.applyEdits(TextDocument.create(target.uri, "mlir", version, before), edits);
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${String(++this.count)}/${pass}.mlir` });
    this.preview = { uri, text, source, version, edits };
    await vscode.commands.executeCommand("vscode.diff", source.uri, uri, `Preview of ${pass}`);
    void vscode.window.showInformationMessage(`Apply ${pass}?${remarks}`, "Apply").then((answer) => {
      if (answer && this.preview?.uri === uri) void vscode.commands.executeCommand("spirl.applyPass");
    });
  }

  async apply(): Promise<void> {
    if (!this.preview) return;
    const { source, version, edits } = this.preview;
    if (source.isClosed || source.version !== version) {
      throw new Error("The file has changed since this preview. Run the pass again.");
    }
    const change = new vscode.WorkspaceEdit();
    for (const {
      range: { start, end },
      newText,
    } of edits) {
      change.replace(source.uri, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    if (!(await vscode.workspace.applyEdit(change))) throw new Error("The file could not be edited.");
    await vscode.window.showTextDocument(source, { preview: false });
    await this.close();
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return uri.path === this.preview?.uri.path ? this.preview.text : undefined;
  }

  dispose(): void {
    this.registration.dispose();
  }

  private async close(): Promise<void> {
    this.preview = undefined;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME),
    );
  }
}

function asChoices(passes: Pass[]): vscode.QuickPickItem[] {
  const group = (label: string, hasEffect: boolean): vscode.QuickPickItem[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...passes
      .filter((pass) => pass.hasEffect === hasEffect)
      .map((pass) => ({ label: pass.name, description: pass.summary })),
  ];
  return [...group("changes something", true), ...group("changes nothing", false)];
}
