// What spirl adds to the Language Server Protocol. docs/editors.md describes each part.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

/** A document, or a part of it. */
export interface Target {
  uri: string;
  range?: lsp.Range;
}

export interface Status {
  release: number;
  releases: string;
  isPinned: boolean;
  targetEnv: string | null;
  module: { name: string | null; version: string; capabilities: string[]; extensions: string[] } | null;
}

export interface Pass {
  name: string;
  summary: string;
  hasEffect: boolean;
}

export interface PassResult {
  edits: lsp.TextEdit[];
  /** Why the pass skipped an op, or failed. */
  notes: string[];
}

export const requests = {
  status: new lsp.RequestType<Target, Status, void>("spirl/status"),
  passes: new lsp.RequestType<Target, Pass[], void>("spirl/passes"),
  runPass: new lsp.RequestType<Target & { pass: string }, PassResult, void>("spirl/runPass"),
  assembly: new lsp.RequestType<Target, string, void>("spirl/assembly"),
};

export const serverCommands = {
  compile: "spirl.module.compile",
  showAssembly: "spirl.module.showAssembly",
  previewPass: "spirl.module.previewPass",
};

/** The schemes of the documents that the server is told about. */
export const SERVED = ["file", "untitled"].map((scheme) => ({ scheme, language: "mlir" }));

/** The editor's selection, if the server knows its document. */
export function targetIn(editor: vscode.TextEditor | undefined): Target | undefined {
  if (!editor || !vscode.languages.match(SERVED, editor.document)) return undefined;
  const { start, end } = editor.selection;
  const range = lsp.Range.create(start.line, start.character, end.line, end.character);
  return { uri: editor.document.uri.toString(), range };
}
