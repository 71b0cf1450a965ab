import { join } from "node:path";
import { UnavailableError } from "../../../base/errors.ts";
import { groupBy } from "../../../base/group-by.ts";
import { someOf } from "../../../base/text.ts";
import { parsePinRequests } from "../../../install/hermes/request.ts";
import { type Measured, mergeMeasured } from "../../../judge/checks/host/measure.ts";
import { CHECKS } from "../../../judge/checks/index.ts";
import { conclude } from "../../../judge/conclude.ts";
import { type Observed, observeCell } from "../../../judge/observe.ts";
import type { Behaviour } from "../../../model/behaviour.ts";
import type { Cell, PinRecord, RunManifest } from "../../../model/evidence.ts";
import type { Limitation } from "../../../model/limitation.ts";
import { mergeBehaviour, type PinCatalog } from "../../../model/pins-catalog.ts";
import type { RunResult } from "../../../model/result.ts";
import { readManifest } from "../../../read/run-store.ts";
import { runOrResume, type SharedOptions, unplayed } from "./runs.ts";

/** Some of what Hermes gets wrong, such as a call's status or the tokens in a hook, shows only in a ledger. */
const OBSERVER = "builtin:observer";
export const OBSERVER_DIR = "observer";

/** A recorded run, which can be judged under any limitations without reading its evidence again. */
export interface ObservedRun {
  dir: string;
  manifest: RunManifest;
  observed: Map<Cell, Observed>;
}

export interface Measurement {
  /** With its behaviour as it was measured. */
  pin: PinRecord;
  /** What each scenario showed. */
  measured: Map<string, Measured>;
  alone: ObservedRun;
  observer: ObservedRun;
}

/** Runs the suite on one pin with no plugin, and then with the observer. It stops where the harness does not fit. */
export async function measurePin(
  name: string,
  catalog: PinCatalog,
  out: string,
  shared: SharedOptions,
): Promise<Measurement> {
  const run = { catalog, pins: [name], isRejudged: true };
  refuseMisfit(name, await runOrResume({ ...run, out, label: `Hermes ${name} with no plugin` }, shared), out);
  const observerOut = join(out, OBSERVER_DIR);
  const withObserver = { ...run, out: observerOut, plugin: OBSERVER, label: `Hermes ${name} with the observer` };
  refuseMisfit(name, await runOrResume(withObserver, shared), observerOut);

  const manifest = readManifest(out);
  const measured = new Map(
    manifest.cells.flatMap((cell) =>
      observeCell(out, manifest, cell, []).measured.map((one) => [cell.scenario, one] as const),
    ),
  );
  const [entry] = parsePinRequests([name], catalog).flatMap((request) => ("entry" in request ? request.entry : []));
  const behaviour = asMeasured(entry?.behaviour ?? {}, [...measured.values()]);
  const alone = observeRun(out, behaviour);
  return { pin: alone.manifest.pins[0] as PinRecord, measured, alone, observer: observeRun(observerOut, behaviour) };
}

function refuseMisfit(name: string, result: RunResult, out: string): void {
  const unavailable = result.pins[0]?.unavailable;
  if (unavailable !== undefined) throw new UnavailableError(`${name} could not be installed: ${unavailable}`);
  const causes = [...groupBy(unplayed(result), ({ message }) => message)].map(([message, findings]) => {
    const scenarios = findings.map(({ scenario }) => scenario);
    return `\n  ${someOf(scenarios, 3)}: ${message}`;
  });
  if (causes.length === 0) return;
  throw new UnavailableError(
    `some scenarios could not be played on ${name}, so no entry was written. The evidence is in ${out}${causes.join("")}`,
  );
}

/** What no scenario showed stays as it was declared. */
function asMeasured(declared: Behaviour, all: Measured[]): Behaviour {
  const shown: Behaviour = JSON.parse(JSON.stringify(mergeMeasured(all)));
  for (const key of ["unobserved", "unaccounted"] as const) {
    const untried = declared[key]?.filter((kind) => all.every((one) => !(kind in one[key]))) ?? [];
    if (shown[key]) shown[key] = [...shown[key], ...untried].sort();
  }
  return mergeBehaviour(declared, shown);
}

function observeRun(dir: string, behaviour: Behaviour): ObservedRun {
  const stored = readManifest(dir);
  const manifest = { ...stored, pins: stored.pins.map((pin) => ({ ...pin, behaviour })) };
  const observed = new Map(manifest.cells.map((cell) => [cell, observeCell(dir, manifest, cell, CHECKS)]));
  return { dir, manifest, observed };
}

export const manifestUnder = ({ manifest }: ObservedRun, limitations: Limitation[]): RunManifest => ({
  ...manifest,
  pins: manifest.pins.map((pin) => ({ ...pin, limitations })),
});

export const judgeUnder = (run: ObservedRun, limitations: Limitation[]): RunResult =>
  conclude(manifestUnder(run, limitations), (cell) => run.observed.get(cell) as Observed, CHECKS);
