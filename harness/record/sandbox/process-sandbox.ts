import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { removeTree, tempFolder } from "../../base/folders.ts";
import { type Job, killGroup, runTool } from "../../base/programs.ts";
import { DRIVER_DIR, NO_DOWNLOADS, workerEnvironment } from "./runtime.ts";
import type { Sandbox, WorkerProcess } from "./sandbox.ts";
import { grace, tailOf, Workers } from "./workers.ts";

export async function openProcessSandbox(python: string, packagesDir: string | undefined, job: Job): Promise<Sandbox> {
  const temp = tempFolder();
  // A copy is compiled once for all workers, and leaves no bytecode in the installed package.
  const driver = join(temp.path, "driver");
  try {
    cpSync(DRIVER_DIR, driver, { recursive: true, filter: (path) => basename(path) !== "__pycache__" });
    await runTool(python, ["-I", "-m", "compileall", "-q", driver], {
      ...job,
      env: workerEnvironment(dirname(python)),
    });
  } catch (error) {
    temp[Symbol.dispose]();
    throw error;
  }
  const workers = new Workers();
  return {
    isolation: "process",
    packagesDir,
    startWorker: () => workers.add(() => startWorker(python, driver, mkdtempSync(`${temp.path}/`))),
    async [Symbol.asyncDispose]() {
      using _temp = temp;
      await workers.close();
    },
  };
}

async function startWorker(python: string, driver: string, scratch: string): Promise<WorkerProcess> {
  // In a group of its own, so that Ctrl-C reaches only the harness.
  const child = spawn(python, ["-I", join(driver, "worker.py"), scratch, join(dirname(driver), "memo")], {
    cwd: scratch,
    env: { ...workerEnvironment(dirname(python)), ...NO_DOWNLOADS },
    detached: true,
  });
  const exited = new Promise((resolve) => child.once("exit", resolve)).then(() => killGroup(child.pid));
  await once(child, "spawn");
  // A worker's death shows as the end of its output.
  child.stdin.on("error", () => {});
  return {
    input: child.stdin,
    output: child.stdout,
    diagnostics: tailOf(child.stderr),
    async [Symbol.asyncDispose]() {
      child.stdin.destroy();
      child.stdout.resume();
      await grace(exited);
      child.kill("SIGKILL");
      await exited;
      child.stdout.destroy();
      child.stderr.destroy();
      removeTree(scratch);
    },
  };
}
