// Builds spirl.vsix for this platform, with the server inside. SPIRL_SERVER may name a server that is already built.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

/** @returns {string} The path of the binary. */
function buildServer() {
  const command = ["build", "--release", "--locked", "--bin=spirl", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", command, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
  const lines = messages.toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

mkdirSync("server", { recursive: true });
copyFileSync(process.env.SPIRL_SERVER ?? buildServer(), `server/spirl${process.platform === "win32" ? ".exe" : ""}`);

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

await createVSIX({
  packagePath: "spirl.vsix",
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
