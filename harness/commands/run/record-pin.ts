import pLimit from "p-limit";
import { allEnded } from "../../base/all-ended.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Cell, Evidence } from "../../model/evidence.ts";
import type { Inventory } from "../../model/inventory.ts";
import type { Script } from "../../model/script/script.ts";
import { EvidenceFolder } from "../../read/evidence-folder.ts";
import type { RunFolder } from "../../read/run-folder.ts";
import { depthFor, type Trial } from "../../record/execute.ts";
import { lengthOf, type PlannedCell, scriptFor } from "../../record/plan.ts";
import type { Session } from "../../record/session.ts";

export interface RecordOptions {
  cells: PlannedCell[];
  trial: Trial;
  inventory: Inventory;
  folder: RunFolder;
  signal: AbortSignal | undefined;
  /** Called when a cell has been recorded, skipped, or given its `error`. */
  onCell(cell: Cell, evidence?: Evidence): Promise<void>;
}

interface Job {
  cell: Cell;
  script: Script;
}

/** Records each cell of one pin into the run's folder. */
export async function recordPin(
  session: Session,
  { cells, trial, inventory, folder, signal, onCell }: RecordOptions,
): Promise<void> {
  const jobs: Job[] = [];
  for (const { cell, scenario } of cells) {
    const script = scriptFor(scenario, cell.seed, { pin: session.pin, contract: trial.contract, inventory });
    if (typeof script === "string") {
      cell.skipped = script;
      await onCell(cell);
    } else jobs.push({ cell, script });
  }
  const record = async ({ cell, script }: Job): Promise<void> => {
    signal?.throwIfAborted();
    const into = new EvidenceFolder(folder, cell.dir);
    const evidence = await session.record(script, trial, { into, signal }).catch((error) => {
      signal?.throwIfAborted();
      if (error instanceof InputError || "syscall" in error) throw error;
      cell.error = messageOf(error);
      return undefined;
    });
    if (evidence) cell.digest = into.digest;
    await onCell(cell, evidence);
  };
  // Enough to keep each worker's next job waiting. A cell that has begun holds its control in memory.
  const limit = pLimit(2 * session.workers);
  await allEnded(inOrder(jobs).map((job) => limit(record, job)));
}

/**
 * The longest go first, so that none ends alone. Entry points go before the workers import Hermes, and after one job
 * for the worker that the survey has made import it.
 */
function inOrder(jobs: Job[]): Job[] {
  const byDepth = groupBy(
    jobs.toSorted((a, b) => lengthOf(b.script) - lengthOf(a.script)),
    ({ script }) => depthFor(script),
  );
  const turns = byDepth.get("hermes") ?? [];
  return [...turns.slice(0, 1), ...(byDepth.get("libraries") ?? []), ...turns.slice(1)];
}
