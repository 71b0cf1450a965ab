// Installs the locked packages where they are missing or out of date, so that a fresh clone needs no other step.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
const installed = packagesIn("node_modules/.package-lock.json");
const isCurrent = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);
if (!isCurrent) {
  const command = existsSync("node_modules") ? ["install", "--no-save"] : ["ci"];
  // Its output goes to stderr, which leaves stdout to the command that follows.
  const { status } = spawnSync("npm", [...command, "--include=dev", "--no-audit", "--no-fund"], {
    stdio: ["ignore", 2, 2],
  });
  process.exitCode = status ?? 1;
}
