import { CHECKS } from "../../judge/checks/index.ts";
import { conclude } from "../../judge/conclude.ts";
import { observeEvidence } from "../../judge/observe.ts";
import type { Cell, Evidence } from "../../model/evidence.ts";
import type { Inventory } from "../../model/inventory.ts";
import type { RunResult } from "../../model/result.ts";
import { lengthOf, type PlannedCell, planCells, scriptFor } from "../../record/plan.ts";
import { stillOffers } from "../../record/survey.ts";
import { type Inputs, trialOf } from "./inputs.ts";
import { manifestOf } from "./record-run.ts";
import type { RunOptions } from "./run-options.ts";
import type { Sessions } from "./sessions.ts";

/** More than these would keep the whole run waiting. */
const MAX_RETRIED = 2;

/** Gives the results of the quickest cells that failed last time, one by one. None of it is kept. */
export async function* retryFailures(
  inputs: Inputs,
  options: RunOptions,
  sessions: Sessions,
  failedLast: (cell: Cell) => boolean,
): AsyncGenerator<[Cell, RunResult]> {
  const { requests, contract } = inputs;
  const { signal } = options;
  const manifest = manifestOf(inputs, options);
  const plan = planCells(requests, { ...manifest, scenarios: inputs.selected });
  const index = plan.findIndex((cells) => cells.some(({ cell }) => failedLast(cell)));
  const [pin, cells] = [requests[index], plan[index]];
  if (!pin || !cells) return;
  const session = await sessions.open(pin, inputs, cells.length);
  if (session.pin.unavailable !== undefined) return;

  const survey = (): Promise<Inventory> => sessions.survey(session, inputs, signal);
  // Few edits change what a plugin offers, so the last survey serves until a recording shows that one has.
  let inventory = sessions.lastInventory(session, inputs) ?? (await survey());
  const scriptOf = ({ cell, scenario }: PlannedCell) =>
    scriptFor(scenario, cell.seed, { pin: session.pin, contract, inventory });
  const record = async (planned: PlannedCell): Promise<Evidence | undefined> => {
    const script = scriptOf(planned);
    // The whole run reports whatever keeps a cell from being recorded.
    return typeof script === "string"
      ? undefined
      : session.record(script, trialOf(inputs), { signal }).catch(() => void signal?.throwIfAborted());
  };

  const quickest = cells
    .filter(({ cell }) => failedLast(cell))
    .flatMap((planned) => {
      const script = scriptOf(planned);
      return typeof script === "string" ? [] : { planned, length: lengthOf(script) };
    })
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_RETRIED);
  for (const { planned } of quickest) {
    let evidence = await record(planned);
    if (evidence && !stillOffers(evidence.run, inventory)) {
      inventory = await survey();
      evidence = await record(planned);
    }
    if (!evidence) continue;
    const observed = observeEvidence(evidence, CHECKS);
    yield [planned.cell, conclude({ ...manifest, pins: [session.pin], cells: [planned.cell] }, () => observed, CHECKS)];
  }
}
