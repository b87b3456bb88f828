// A real VS Code with spirl.vsix installed: code-server, shown in a headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Turns a hang into a failure, in milliseconds. */
const PATIENCE = Number(process.env.SPIRL_PATIENCE ?? 300_000);

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "workbench.commandPalette.experimental.enableNaturalLanguageSearch": false,
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class Workbench {
  #root = mkdtempSync(path.join(tmpdir(), "spirl-"));
  #server;
  #browser;
  page;

  /** Opens a workspace that holds `files`, and shows the first. */
  async open({ files, settings = {}, isTrusted = true }) {
    if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
      throw new Error("these tests need a network with only loopback, which editors/test gives them");
    }
    Object.entries(files).forEach(([name, text]) => this.write(name, text));
    this.configure(settings);
    const address = await this.#startServer(isTrusted);
    this.#browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    });
    this.page = await this.#browser.newPage({ serviceWorkers: "block", viewport: { width: 1100, height: 720 } });
    this.page.setDefaultTimeout(PATIENCE);
    const first = Object.keys(files)[0];
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${this.path(first)}`]]);
    await this.page.goto(`http://${address}/?${new URLSearchParams({ folder: this.path("."), payload })}`);
    await this.editor(first).waitFor();
  }

  async close() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      process.kill(-this.#server.pid, "SIGKILL");
      await once(this.#server, "exit");
    }
    rmSync(this.#root, { recursive: true, maxRetries: 10 });
  }

  path(name) {
    return path.join(this.#root, "workspace", name);
  }

  write(name, text) {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Replaces the user's settings. */
  configure(settings) {
    this.write("../data/User/settings.json", JSON.stringify({ ...QUIET, ...settings }));
  }

  editor(name) {
    return this.page.locator(`.monaco-editor[data-uri*="${name}"]`).first();
  }

  /** Waits until an element shows `text`. */
  async shows(locator, text) {
    await locator
      .filter({ hasText: new RegExp(pattern(text)) })
      .first()
      .waitFor();
  }

  async notifies(text) {
    await this.shows(this.page.locator(".notification-list-item"), text);
  }

  async hasStatus(text) {
    await this.shows(this.page.locator(".statusbar-item"), text);
  }

  /** The middle of `word`, where an editor first shows it. */
  async find(name, word) {
    await this.shows(this.editor(name), word);
    return this.editor(name).evaluate((editor, word) => {
      const lines = [...editor.querySelectorAll(".view-line")].sort((a, b) => a.offsetTop - b.offsetTop);
      const line = lines.find((each) => each.textContent.includes(word));
      const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      let offset = line.textContent.indexOf(word) + (word.length >> 1);
      while (offset >= texts.nextNode().length) offset -= texts.currentNode.length;
      const range = new Range();
      range.setStart(texts.currentNode, offset);
      const { x, y, height } = range.getBoundingClientRect();
      return [x, y + height / 2];
    }, word);
  }

  /** Puts the cursor in `word`, and takes the mouse away so that no hover opens. */
  async click(name, word) {
    await this.page.mouse.click(...(await this.find(name, word)));
    await this.page.mouse.move(0, 0);
  }

  async run(command) {
    await this.page.keyboard.press("F1");
    await this.pick("Type the name of a command", command, ">");
  }

  /** Chooses from the quick pick that shows `prompt`. */
  async pick(prompt, label, prefix = "") {
    await this.page.locator(`.quick-input-box input[aria-label^="${prompt}"]`).fill(prefix + label);
    const hasText = new RegExp(`^${pattern(label)}$`);
    await this.page.locator(".quick-input-list .label-name", { hasText }).first().click();
    await this.page.mouse.move(0, 0);
  }

  /** Accepts the suggestion that the editor puts first, which must show `label`. */
  async complete(label) {
    await this.shows(this.page.locator(".suggest-widget.visible .monaco-list-row.focused .label-name"), label);
    await this.page.keyboard.press("Tab");
  }

  /** Applies the code action at the cursor whose title holds `title`. */
  async act(title) {
    const bulb = this.page.locator(".lightBulbWidget:visible, [class*=gutter-lightbulb]").first();
    const action = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title }).first();
    // The bulb lists the actions that it has, which are the last cursor's until the server answers, and nothing on the
    // page tells when that is. Unlike the keyboard's shortcut, a click on it asks nothing and never applies an action.
    await this.until(`the bulb offers ${title}`, async () => {
      await this.page.keyboard.press("Escape");
      await bulb.click();
      await sleep(500);
      return action.isVisible();
    });
    await this.page.mouse.move(0, 0);
    await this.until(`${title} has the focus`, async () => {
      const hasFocus = (await action.getAttribute("class")).includes("focused");
      await this.page.keyboard.press(hasFocus ? "Enter" : "ArrowDown");
      return hasFocus;
    });
  }

  async until(what, condition) {
    for (const deadline = Date.now() + PATIENCE; !(await condition()); await sleep(100)) {
      if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
    }
  }

  /** Runs a test, and leaves a picture of how it ended in screenshots/. */
  async pictured(name, test) {
    try {
      await test();
    } finally {
      await this.page?.screenshot({ path: `screenshots/${name.replace(/\W+/g, "-")}.png` });
    }
  }

  /** Gives the host and port. */
  async #startServer(isTrusted) {
    const [xdg, data, extensions] = ["xdg", "data", "extensions"].map((each) => path.join(this.#root, each));
    const env = {
      ...process.env,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: xdg,
      XDG_DATA_HOME: xdg,
      XDG_CACHE_HOME: xdg,
    };
    const folders = ["--user-data-dir", data, "--extensions-dir", extensions];
    execFileSync("code-server", [...folders, "--install-extension", path.resolve("spirl.vsix")], { env });
    const flags =
      "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy".split(" ");
    if (isTrusted) flags.push("--disable-workspace-trust");
    mkdirSync("screenshots", { recursive: true });
    this.#server = spawn("code-server", [...folders, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", openSync("screenshots/code-server.log", "a")],
    });
    return new Promise((resolve, reject) => {
      this.#server.on("exit", () => reject(new Error("code-server ended")));
      createInterface(this.#server.stdout).on("line", (line) => {
        const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    });
  }
}

/** A regular expression for `text`, whose spaces the editor may draw as other characters. */
function pattern(text) {
  return text.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "\\s");
}

function onPath(program) {
  const found = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(existsSync);
  if (!found) throw new Error(`${program} is not on PATH`);
  return found;
}
