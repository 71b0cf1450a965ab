import type { RunResult } from "../../model/result.ts";
import { loadInputs } from "./inputs.ts";
import type { RunOptions } from "./run-options.ts";

export type { RunOptions };

/** Records a run into `out`, judges it, and writes `result.json` and the compatibility document there. */
export async function runSuite(options: RunOptions): Promise<RunResult> {
  const inputs = await loadInputs(options);
  if (!inputs.subject) options.progress?.note("No plugin was named, so Hermes alone is tested.");
  // Bad input is refused before the rest of the program is loaded.
  const { recordRun } = await import("./record-run.ts");
  return recordRun(inputs, options);
}
