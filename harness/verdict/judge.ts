import type { RunManifest } from "../evidence/evidence.ts";
import { conclude } from "./conclude.ts";
import { observeCell } from "./observe.ts";
import type { RunResult } from "./result.ts";

/** Judges a stored run. It needs no Hermes, and reads only the run's folder. */
export function judgeRun(runDir: string, manifest: RunManifest): RunResult {
  return conclude(manifest, (cell) => observeCell(runDir, manifest, cell));
}
