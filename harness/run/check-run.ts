import { InputError } from "../errors.ts";
import type { RunManifest } from "../evidence/evidence.ts";
import { RunFolder } from "../evidence/run-folder.ts";
import { MANIFEST_FILE, readManifest } from "../evidence/run-store.ts";
import { contractSchema } from "../spec/contract.ts";
import { loadPinCatalog } from "../spec/pins-catalog.ts";
import { loadYaml } from "../spec/yaml-file.ts";
import { judgeRun } from "../verdict/judge.ts";
import type { RunResult } from "../verdict/result.ts";
import { publishResult } from "./publish.ts";

export interface CheckOptions {
  contract?: string;
  pinsFile?: string;
}

/** Judges a stored run again, and replaces its results. */
export async function checkRun(dir: string, options: CheckOptions = {}): Promise<RunResult> {
  const manifest = withDeclarations(readManifest(dir), options);
  await using folder = await RunFolder.open(dir);
  const result = judgeRun(dir, manifest);
  publishResult(folder, result);
  return result;
}

function withDeclarations(manifest: RunManifest, { contract, pinsFile }: CheckOptions): RunManifest {
  return manifest;
}
