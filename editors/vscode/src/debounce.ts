// Waits for a pause in a burst of events.

import * as vscode from "vscode";

export class Debounce implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly milliseconds: number,
    private readonly action: () => unknown,
  ) {}

  readonly trigger = (): void => {
    this.dispose();
    this.timer = setTimeout(this.action, this.milliseconds);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }
}
