import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { allEnded } from "../../base/all-ended.ts";
import { groupBy } from "../../base/group-by.ts";
import { toolVersion } from "../../base/package-root.ts";
import type { PinRequest } from "../../install/hermes/request.ts";
import { CHECKS } from "../../judge/checks/index.ts";
import { conclude } from "../../judge/conclude.ts";
import { sourcesOf } from "../../judge/diagnosis/sources.ts";
import { type Observed, observeCell, observeInSteps } from "../../judge/observe.ts";
import type { Cell, Evidence, RunManifest } from "../../model/evidence.ts";
import type { RunResult } from "../../model/result.ts";
import { RunFolder } from "../../read/run-folder.ts";
import { DEFAULT_OUT } from "../../read/run-store.ts";
import { planCells } from "../../record/plan.ts";
import { chooseIsolation } from "../../record/sandbox/open.ts";
import { type Inputs, trialOf } from "./inputs.ts";
import { publishRun } from "./publish.ts";
import { recordPin } from "./record-pin.ts";
import type { RunOptions } from "./run-options.ts";
import { Sessions } from "./sessions.ts";

export function manifestOf(
  { subject, beside, contract, contractFile, suite, catalog }: Inputs,
  options: RunOptions,
): RunManifest {
  const { seed = 1, repeat = 1, scenarios: filter = [], shard, pinsFile } = options;
  return {
    format: 1,
    toolVersion: toolVersion(),
    seed,
    repeat,
    subject: subject?.record ?? null,
    sources: subject ? sourcesOf(subject.code) : undefined,
    pluginGiven: options.plugin !== undefined,
    beside: beside.map(({ record }) => record),
    contract,
    contractFile,
    contractGiven: options.contract !== undefined,
    pinsFile,
    suite: { digest: suite.digest, scenarios: suite.scenarios.map(({ id, title }) => ({ id, title })) },
    filter,
    shard,
    pins: [],
    knownPins: catalog.pins.map(({ name }) => name),
    cells: [],
  };
}

/** Records each pin, and judges each cell as soon as it has been recorded. `--watch` gives sessions that it keeps. */
export async function recordRun(inputs: Inputs, options: RunOptions, kept?: Sessions): Promise<RunResult> {
  const { requests, place } = inputs;
  const { signal, progress, jobs } = options;
  const manifest = manifestOf(inputs, options);
  const plan = planCells(requests, { ...manifest, scenarios: inputs.selected });
  manifest.cells = plan.flat().map(({ cell }) => cell);
  await chooseIsolation(place.isolation, kept ? undefined : place.notify);

  await using folder = await RunFolder.open(options.out ?? DEFAULT_OUT);
  await using own = kept ? undefined : new Sessions(options);
  const sessions = kept ?? (own as Sessions);
  const cleared = folder.clear();
  const trial = trialOf(inputs);
  const observed = new Map<Cell, Observed>();
  const observe = (cell: Cell): Observed => observed.get(cell) ?? observeCell(folder.dir, manifest, cell, CHECKS);
  const onCell = async (cell: Cell, evidence?: Evidence): Promise<void> => {
    observed.set(cell, evidence ? await observeMeanwhile(evidence) : observe(cell));
    if (evidence && doubtsControl(observe(cell)))
      sessions.controls?.forget({ ...trial, pin: evidence.pin, script: evidence.script });
    progress?.update({ pin: cell.pin, scenario: cell.scenario, done: observed.size, total: manifest.cells.length });
  };
  const recordEach = async (pins: PinRequest[]): Promise<void> => {
    for (const pin of pins) {
      const cells = plan[requests.indexOf(pin)] ?? [];
      const session = await sessions.open(pin, inputs, cells.length);
      manifest.pins.push(session.pin);
      if (session.pin.unavailable === undefined) {
        const surveyed = sessions.survey(session, inputs, signal);
        session.warmUp();
        const [inventory] = await Promise.all([surveyed, cleared]);
        await recordPin(session, { cells, trial, inventory, folder, signal, onCell });
      }
      if (pin.host === "hermes" || pin === pins.at(-1)) await sessions.release(pin);
    }
  };

  // The synthetic pins use the time that real Hermes spends waiting, unless the user has set how much runs at once.
  const hosts = [...groupBy(requests, ({ host }) => host).values()];
  const limit = pLimit(jobs === undefined ? hosts.length : 1);
  await allEnded([cleared, ...hosts.map((pins) => limit(recordEach, pins))]);
  manifest.pins = requests.flatMap(({ name }) => manifest.pins.filter((pin) => pin.name === name));

  signal?.throwIfAborted();
  const result = conclude(manifest, observe, CHECKS);
  publishRun(folder, manifest, result);
  return result;
}

/** The workers wait for this thread, so it answers them between one check and the next. */
async function observeMeanwhile(evidence: Evidence): Promise<Observed> {
  const steps = observeInSteps(evidence, CHECKS);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}

/** Whether the cell could not be judged, or differs from its control. Either may be the control's doing. */
function doubtsControl({ observations }: Observed): boolean {
  return observations.some(({ check, observation }) =>
    observation.outcome === "judged"
      ? observation.gaps.length > 0 && ["interference.tools", "interference.turns"].includes(check.id)
      : observation.outcome === "inconclusive",
  );
}
