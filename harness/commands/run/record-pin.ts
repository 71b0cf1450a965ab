import pLimit from "p-limit";
import { allEnded } from "../../base/all-ended.ts";
import { InputError, messageOf } from "../../base/errors.ts";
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
  onCell(cell: Cell, evidence?: Evidence): void;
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
  const scripted = ({ cell, scenario }: PlannedCell) => {
    const script = scriptFor(scenario, cell.seed, { pin: session.pin, contract: trial.contract, inventory });
    if (typeof script !== "string") return { cell, script };
    cell.skipped = script;
    onCell(cell);
    return [];
  };
  // Entry points go first, before the workers have imported Hermes. Then the longest, so that none ends alone.
  const jobs = cells
    .flatMap(scripted)
    .sort(
      (a, b) =>
        Number(depthFor(a.script) === "hermes") - Number(depthFor(b.script) === "hermes") ||
        lengthOf(b.script) - lengthOf(a.script),
    );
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
    onCell(cell, evidence);
  };
  // Enough to keep each worker's next job waiting. A cell that has begun holds its control in memory.
  const limit = pLimit(2 * session.workers);
  await allEnded(jobs.map((job) => limit(record, job)));
}
