import { distinct, groupBy } from "../base/group-by.ts";
import type { Cell, PinRecord, RunManifest } from "../model/evidence.ts";
import { NO_PACKAGES, NO_PIN } from "../model/evidence.ts";
import { type Finding, type PinResult, type RunResult, VERDICTS } from "../model/result.ts";
import type { Check } from "./checks/check.ts";
import { observeFields } from "./checks/claims/unfilled.ts";
import { mergeMeasured } from "./checks/host/measure.ts";
import { cluesIn } from "./diagnosis/clues.ts";
import { diagnose } from "./diagnosis/diagnose.ts";
import { totalLines } from "./diagnosis/lines.ts";
import { findingsOf } from "./findings.ts";
import { ranWhole, takeInventory } from "./inventory.ts";
import { limitationsFor, limitationsOf } from "./limitations.ts";
import { besideReal, type Observed } from "./observe.ts";
import { reproduceCommand } from "./reproduce.ts";
import { type JudgedCell, limitationFindings } from "./stale.ts";
import { totalCoverage, totalTimings } from "./totals.ts";

/** Applies the limitations to what the checks observed, and says what each pin has earned. */
export function conclude(run: RunManifest, observe: (cell: Cell) => Observed, checks: Check[]): RunResult {
  const { sources, ...manifest } = run;
  const judged = manifest.pins.map((pin) => {
    const cells = manifest.cells
      .filter((cell) => cell.pin === pin.name)
      .map((cell) => ({ cell, observed: besideReal(observe(cell), manifest) }));
    return { cells, ...concludePin(pin, manifest, cells, checks) };
  });
  const cells = judged.flatMap((pin) => pin.cells);
  const findings = judged.flatMap((pin) => pin.findings);
  const ran = cells.map(({ observed }) => cluesIn(observed).lines);
  const lines = manifest.subject ? totalLines(ran, sources) : undefined;
  return {
    ...manifest,
    pins: judged.map(({ result }) => result),
    findings,
    problems: diagnose({ ...run, lines }, findings, cells),
    lines,
  };
}

function concludePin(
  pin: PinRecord,
  manifest: RunManifest,
  cells: JudgedCell[],
  checks: Check[],
): { result: PinResult; findings: Finding[] } {
  const limitations = limitationsFor(pin, limitationsOf(manifest.contract));
  const replayOf = (filter: string[], seed: number): string =>
    reproduceCommand({ ...manifest, pins: [pin], filter, seed, repeat: 1, shard: undefined });
  const checked = cells.flatMap(({ cell, observed }) => {
    const again = replayOf([cell.scenario], cell.seed);
    return observed.observations.map((result) => findingsOf(pin, cell, result, limitations, again));
  });
  const taken = takeInventory(pin, manifest, cells);
  const replay = replayOf(manifest.filter, manifest.seed);
  const wholePin = { pin: pin.name, scenario: "*", seed: manifest.seed, dir: "" };
  const fields = observeFields(
    cells.flatMap(({ observed }) => observed.fields ?? []),
    ranWhole(manifest, cells),
  );
  const findings = [
    ...checked.flatMap((each) => each.findings),
    ...fields.flatMap((result) => findingsOf(pin, wholePin, result, [], replay).findings),
    ...[...taken.findings, ...limitationFindings(pin, manifest, cells, limitations, checks)].map((finding) => ({
      ...finding,
      replay,
    })),
  ];
  const counts = Object.fromEntries(
    VERDICTS.map((verdict) => [verdict, findings.filter((each) => each.verdict === verdict).length]),
  ) as PinResult["counts"];
  const observed = cells.map((each) => each.observed);
  const reasons = obstacles(pin, manifest, cells, counts);
  const earned = counts.limited > 0 ? "certified-with-limitations" : "certified";
  const result: PinResult = {
    ...pin,
    status: counts.fail > 0 ? "failed" : reasons.length > 0 ? "not-certified" : earned,
    reasons,
    counts,
    coverage: totalCoverage(observed.flatMap(({ coverage }) => coverage)),
    registered: distinct(observed.flatMap(({ registered }) => registered)).sort(),
    measured: mergeMeasured(observed.flatMap(({ measured }) => measured)),
    applied: limitations.map((each) => ({
      ...each,
      covered: checked.reduce((sum, { covered }) => sum + (covered.get(each) ?? 0), 0),
    })),
    timings: totalTimings(observed.flatMap(({ timings }) => timings)),
    inventory: taken.inventory,
    unperformed: [...groupBy(cells, ({ cell }) => cell.scenario)].flatMap(([scenario, [{ observed }]]) => {
      const steps = cluesIn(observed).unperformed;
      return steps.length > 0 ? { scenario, steps } : [];
    }),
    shortened: distinct(cells.flatMap(({ cell, observed }) => (observed.shortened ? cell.scenario : []))),
  };
  return { result, findings };
}

/** Why a run with no failure would still certify nothing. */
function obstacles(pin: PinRecord, manifest: RunManifest, cells: JudgedCell[], counts: PinResult["counts"]): string[] {
  const ran = new Set(cells.map(({ cell }) => cell.scenario));
  const { scenarios } = manifest.suite;
  return [
    pin.host === "synthetic" && "only real Hermes certifies",
    pin.unavailable !== undefined && (pin.unavailable.startsWith(NO_PACKAGES) ? NO_PACKAGES : NO_PIN),
    scenarios.some(({ id }) => !ran.has(id)) && `only ${ran.size} of ${scenarios.length} scenarios were run`,
    counts.inconclusive === 0 &&
      cells.some(({ cell, observed }) => !observed.whole && !cell.skipped) &&
      "in some scenarios the plugin did not load, or Hermes did not finish",
    counts.inconclusive > 0 && pin.unavailable === undefined && "some checks were inconclusive",
  ].filter((reason) => reason !== false);
}
