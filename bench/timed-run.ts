import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import { tempFolder } from "../harness/base/folders.ts";
import { packagePath } from "../harness/base/package-root.ts";
import { readResult } from "../harness/read/stored-result.ts";

export const COMMAND = packagePath("dist", "cli.cjs");

export const ISOLATION = ["--isolation", process.env.HERMES_CERTIFY_ISOLATION ?? "process"];

export function build(): void {
  execFileSync(process.execPath, [packagePath("scripts", "build.mjs")], { stdio: "inherit" });
}

/** Wall time of the built command, from its start to its exit. A run with a failure is no measure of anything. */
export async function timedRun(...args: string[]): Promise<{ seconds: number; bytes: number; verdicts: string }> {
  using out = tempFolder();
  const start = performance.now();
  await execa(process.execPath, [COMMAND, "run", ...args, "--out", out.path]);
  const seconds = (performance.now() - start) / 1000;
  const { findings } = readResult(out.path).result;
  return {
    seconds,
    bytes: globSync("**", { cwd: out.path, dot: true, absolute: true }).reduce(
      (sum, file) => sum + statSync(file).size,
      0,
    ),
    verdicts: findings.map(({ scenario, check, verdict }) => `${scenario} ${check} ${verdict}`).join("\n"),
  };
}
