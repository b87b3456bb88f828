// Starts, restarts and stops the language server.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { configuredServer, locateServer } from "./locate";
import { plain } from "./messages";
import { SERVED } from "./protocol";

export class Server implements vscode.Disposable {
  private client: lsp.LanguageClient | undefined;
  /** The last start or stop. Each waits for the one before. */
  private transition = Promise.resolve();
  private readonly log = vscode.window.createOutputChannel("spirl", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server starts or stops, and when it has analysed a document anew. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly extensionPath: string,
    private readonly executeCommand: lsp.Middleware["executeCommand"],
  ) {}

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  async request<P, R>(
    type: lsp.RequestType<P, R, void>,
    params: lsp.RequestParam<P>,
    token?: vscode.CancellationToken,
  ): Promise<R> {
    await this.transition;
    if (!this.client?.isRunning()) throw new Error("The spirl server is not running. Try “spirl: Restart Server”.");
    return this.client.sendRequest(type, params, token);
  }

  async sendSettings(): Promise<void> {
    await this.transition;
    if (!this.client?.isRunning()) return;
    const settings = { spirl: vscode.workspace.getConfiguration("spirl") };
    await this.client.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
  }

  restart(): Promise<void> {
    this.transition = this.stop().then(() => this.start());
    return this.transition;
  }

  stop(): Promise<void> {
    this.transition = this.transition.then(async () => {
      // A server that has crashed or hangs cannot stop cleanly, which must not prevent the next from starting.
      await this.client?.dispose().catch(() => undefined);
      this.client = undefined;
    });
    return this.transition;
  }

  dispose(): void {
    this.changed.dispose();
    this.log.dispose();
  }

  private async start(): Promise<void> {
    const command = locateServer(this.extensionPath);
    if (command) {
      this.client = new lsp.LanguageClient("spirl", "spirl", { command, args: ["lsp"] }, this.options());
      this.client.onDidChangeState(() => {
        this.changed.fire();
      });
      // The client reports its own failure.
      await this.client.start().catch(() => undefined);
      if (this.isRunning) this.client.onNotification(lsp.ShowMessageNotification.type, showMessage);
    } else {
      void explainMissingServer();
    }
    this.changed.fire();
  }

  private options(): lsp.LanguageClientOptions {
    return {
      documentSelector: SERVED,
      outputChannel: this.log,
      initializationOptions: () => vscode.workspace.getConfiguration("spirl"),
      middleware: {
        executeCommand: this.executeCommand,
        handleDiagnostics: (uri, diagnostics, next): void => {
          next(uri, diagnostics);
          this.changed.fire();
        },
      },
    };
  }
}

function showMessage({ type, message }: lsp.ShowMessageParams): void {
  if (type === lsp.MessageType.Error) void vscode.window.showErrorMessage(plain(message));
  else if (type === lsp.MessageType.Warning) void vscode.window.showWarningMessage(plain(message));
  else void vscode.window.showInformationMessage(plain(message));
}

async function explainMissingServer(): Promise<void> {
  const configured = configuredServer();
  const problem = configured ? `There is no spirl server at ${plain(configured)}.` : "No spirl server was found.";
  const remedy = "To get one, run “cargo install --locked --path server” in spirl's source, or set spirl.server.path.";
  if (await vscode.window.showErrorMessage(`${problem} ${remedy}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "spirl.server.path");
  }
}
