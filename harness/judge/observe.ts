import { messageOf } from "../base/errors.ts";
import { distinct } from "../base/group-by.ts";
import { type Cell, type Evidence, type RunManifest, whyUnavailable } from "../model/evidence.ts";
import type { Use } from "../model/inventory.ts";
import type { Coverage } from "../model/result.ts";
import { AlteredEvidence, readEvidence, verifyFiles } from "../read/evidence-folder.ts";
import {
  type Check,
  type CheckResult,
  inconclusive,
  type Observation,
  type Precondition,
  skipped,
} from "./checks/check.ts";
import { type FieldUse, fieldUses } from "./checks/claims/unfilled.ts";
import { coverageOf } from "./checks/delivery/coverage.ts";
import { type Measured, measure } from "./checks/host/measure.ts";
import { misfitOf, syntheticLacks } from "./checks/host/misfit.ts";
import { stoppedEarly, unplayed } from "./checks/host/script.ts";
import { RUN_CHECKS } from "./checks/index.ts";
import { callbacksThatWrote } from "./checks/interference/callbacks.ts";
import { usesOf } from "./checks/inventory/uses.ts";
import { loadsOf, refusedBrokenStorage } from "./checks/load/index.ts";
import { withOrders } from "./checks/races/with-order.ts";
import { callbacksOf, registrationsOf, wasShortened } from "./checks/views.ts";
import { type Clues, cluesOf } from "./diagnosis/clues.ts";
import { fromOutside } from "./out-of-process.ts";

/** What the checks make of one cell, before any limitation is applied. */
export interface Observed {
  observations: CheckResult[];
  /** False when the scenario was skipped or did not run to its end. */
  whole: boolean;
  shortened?: boolean;
  coverage: Coverage[];
  registered: string[];
  uses: Use[];
  fields?: FieldUse[];
  /** False for evidence of the first release, which watched only callbacks. */
  recordsCalls: boolean;
  /** The synthetic host lacks something that the plugin needs. */
  needsRealHermes?: boolean;
  measured: Measured[];
  /** What diagnosis keeps of the evidence. */
  clues?: Clues;
  timings: { hook: string; wallMs: number; wrote: boolean }[];
}

const NOTHING: Observed = {
  observations: [],
  whole: false,
  coverage: [],
  registered: [],
  uses: [],
  recordsCalls: false,
  measured: [],
  timings: [],
};

const only = (observation: Observation): Observed => ({
  ...NOTHING,
  observations: [{ check: RUN_CHECKS.scenario, observation }],
});

export function observeCell(runDir: string, manifest: RunManifest, cell: Cell, checks: Check[]): Observed {
  const unavailable = manifest.pins.find(({ name }) => name === cell.pin)?.unavailable;
  if (cell.skipped !== undefined) return only(skipped(cell.skipped));
  if (unavailable !== undefined) return only(inconclusive(whyUnavailable(unavailable)));
  if (cell.error !== undefined) return only(inconclusive(cell.error));
  try {
    const evidence = readEvidence(runDir, manifest, cell);
    verifyFiles(evidence);
    return observeEvidence(evidence, checks);
  } catch (error) {
    if (error instanceof AlteredEvidence) return only(inconclusive(error.message));
    throw error;
  }
}

export function observeEvidence(evidence: Evidence, checks: Check[]): Observed {
  const steps = observeInSteps(evidence, checks);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Pauses after each check, for a caller that has other work to keep going. */
export function* observeInSteps(evidence: Evidence, checks: Check[]): Generator<void, Observed> {
  try {
    const observed = yield* observeWhole(evidence, checks);
    return { ...observed, clues: cluesOf(evidence, observed.observations) };
  } catch (error) {
    return only(inconclusive(`the evidence could not be judged: ${messageOf(error)}`));
  }
}

function* observeWhole(evidence: Evidence, checks: Check[]): Generator<void, Observed> {
  const misfit = misfitOf(evidence);
  if (misfit) return only(inconclusive(`the harness does not fit this pin: ${misfit}`));
  const problem = unplayed(evidence);
  if (problem) return only(inconclusive(`with no plugin, ${problem}`, "hermes"));
  const lacking = syntheticLacks(evidence);
  if (lacking) {
    const reason = `the plugin needs ${lacking}, which the synthetic host does not offer; run it on real Hermes`;
    return { ...only(inconclusive(reason)), needsRealHermes: true };
  }

  const registered = distinct(registrationsOf(evidence.run).map(({ kind, name }) => (name ? `${kind}:${name}` : kind)));
  const offers = { registered, uses: usesOf(evidence), recordsCalls: evidence.script.unasked !== undefined };
  const without = (lacking: Precondition): Check[] => checks.filter(({ needs }) => needs && !needs.includes(lacking));
  const finished = stoppedEarly(evidence.run) === undefined;
  if (finished && refusedBrokenStorage(evidence)) {
    const observations = yield* observeWith(evidence, without("working-storage"));
    return { ...NOTHING, observations, whole: true, ...offers };
  }
  if (!finished || loadsOf(evidence).some(({ error }) => error !== null)) {
    // A plugin that crashed or never loaded has been shown to do wrong, but never to do right.
    const all = yield* observeWith(evidence, without("whole-run"));
    return { ...NOTHING, observations: all.filter(({ observation }) => isTrouble(observation)), ...offers };
  }

  const observations = yield* observeWith(evidence, checks);
  const wrote = callbacksThatWrote(evidence);
  const timings = callbacksOf(evidence.run).flatMap(({ dispatch, enter, leave }) =>
    leave && !dispatch.emit ? { hook: dispatch.hook, wallMs: leave.wallMs, wrote: wrote.has(enter.id) } : [],
  );
  const measured = evidence.subject === null ? [measure(evidence)] : [];
  return {
    observations,
    whole: true,
    shortened: wasShortened(evidence),
    fields: fieldUses(evidence),
    coverage: coverageOf(evidence),
    ...offers,
    measured,
    timings,
  };
}

/** What the synthetic host cannot play is only skipped in a run that has real Hermes to play it. */
export function besideReal(observed: Observed, { pins }: RunManifest): Observed {
  const [first] = observed.observations;
  const isExcused = observed.needsRealHermes && pins.some(({ host }) => host === "hermes");
  return isExcused && first?.observation.outcome === "inconclusive"
    ? { ...only(skipped(first.observation.reason)), whole: true }
    : observed;
}

const isTrouble = (seen: Observation): boolean =>
  seen.outcome === "judged" ? seen.gaps.length > 0 : seen.outcome === "inconclusive";

function attempt(check: Check, evidence: Evidence): Observation | null {
  try {
    return check.observe(evidence);
  } catch (error) {
    return inconclusive(`the check could not be made: ${messageOf(error)}`);
  }
}

function* observeWith(evidence: Evidence, checks: Check[]): Generator<void, CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const observation = fromOutside(check, attempt(check, evidence), evidence);
    if (observation?.outcome === "judged") observation.gaps = withOrders(evidence, observation.gaps);
    // The probe does nothing, so whatever comes of loading it is Hermes's doing.
    if (evidence.subject === null && observation?.outcome === "judged") {
      for (const gap of observation.gaps) gap.blame = "hermes";
    }
    if (observation) results.push({ check, observation: compact(observation) });
    yield;
  }
  return results;
}

function compact(observation: Observation): Observation {
  if (observation.outcome !== "judged") return observation;
  if (observation.exercised.length === 0) return inconclusive("the check saw no trigger");
  return {
    ...observation,
    exercised: [...new Map(observation.exercised.map((each) => [`${each.on} ${each.cause}`, each])).values()],
  };
}
