import { mergeMeasured } from "../../../judge/checks/host/measure.ts";
import { CHECKS } from "../../../judge/checks/index.ts";
import { diffSides, isRegression, type PinDiff, type VerdictChange } from "../../../judge/diff.ts";
import type { Baseline } from "../../../model/baseline.ts";
import type { Behaviour } from "../../../model/behaviour.ts";
import type { CatalogPin } from "../../../model/pins-catalog.ts";
import type { Finding } from "../../../model/result.ts";
import { findingsIn, hermesPart, measuredIn, scenarioDigest } from "./baseline.ts";
import { judgeUnder, type Measurement } from "./measurement.ts";

/** Gaps of this cause come and go with the order in which threads happen to run. */
export const BY_CHANCE = "overlap";

export interface Comparison {
  diff: PinDiff;
  /** The scenarios and checks that ran, and that the baseline lacks or has in another form. */
  uncompared: string[];
}

export const isComparable = (baseline: Baseline, scenario: string): boolean =>
  baseline.scenarios[scenario] === scenarioDigest(scenario);

/** Compares what both measured, with the new pin held to the limitations of the old. */
export function compare(from: CatalogPin, baseline: Baseline, measurement: Measurement): Comparison {
  const { name, limitations } = from;
  const ran = measurement.alone.manifest.cells.map(({ scenario }) => scenario);
  const shared = new Set(ran.filter((id) => isComparable(baseline, id)));
  const checks = CHECKS.map(({ id }): string => id);
  const oneSided = [...checks, ...baseline.checks].filter((id) => checks.includes(id) !== baseline.checks.includes(id));
  const common = (findings: Finding[]) =>
    findings.filter(({ scenario, check }) => shared.has(scenario) && !oneSided.includes(check));
  const judged = (run: "alone" | "observer") => common(judgeUnder(measurement[run], limitations).findings);
  const [before, after] = combine(
    [common(findingsIn(baseline, "alone")), judged("alone")],
    [common(findingsIn(baseline, "observer")), hermesPart(judged("observer"))],
  );
  const [was, is] = behaviours(baseline, measurement, shared);
  const diff = diffSides(
    { pin: { name, measured: was, renamedTools: baseline.renamedTools }, limitations, findings: before },
    { pin: { ...measurement.pin, measured: is }, limitations, findings: after },
  );
  const verdicts = diff.verdicts.filter(
    (change) => !isChance(change, before, after) && !lostItsLimitation(change) && wasJudged(change),
  );
  const regressed = verdicts.some(isRegression) || diff.behaviour.some(({ effect }) => effect === "worse");
  const uncompared = [...ran.filter((id) => !shared.has(id)), ...oneSided.filter((id) => checks.includes(id))];
  return { diff: { ...diff, verdicts, regressed }, uncompared };
}

type Both<T> = [before: T, after: T];

/** The observer listens to fewer hooks than the probe, and not to the same on every pin. It speaks where that cannot. */
function combine(alone: Both<Finding[]>, observer: Both<Finding[]>): Both<Finding[]> {
  const place = ({ scenario, check }: Finding) => `${scenario} ${check}`;
  const withGaps = (both: Both<Finding[]>) => both.flat().filter(({ gaps }) => gaps?.length);
  const ofProbe = new Set(withGaps(alone).map(({ check }) => check));
  const judged = observer.map((side) => new Set(side.map(place)));
  const taken = new Set(
    withGaps(observer)
      .filter((each) => !ofProbe.has(each.check) && judged.every((side) => side.has(place(each))))
      .map(place),
  );
  const side = (index: 0 | 1) => [
    ...alone[index].filter((each) => !taken.has(place(each))),
    ...observer[index].filter((each) => taken.has(place(each))),
  ];
  return [side(0), side(1)];
}

/** As the shared scenarios alone show them, and less any part that could not yet be measured for the baseline. */
function behaviours(baseline: Baseline, { measured }: Measurement, shared: Set<string>): Both<Behaviour> {
  const now = [...measured].filter(([id]) => shared.has(id));
  const known = new Set(baseline.measured.map(({ part }) => part));
  const after = Object.entries(mergeMeasured(now.map(([, one]) => one))).filter(([part]) => known.has(part));
  return [mergeMeasured(now.map(([id, shape]) => measuredIn(baseline, id, shape))), Object.fromEntries(after)];
}

const wasJudged = ({ before, after }: VerdictChange): boolean =>
  [before, after].some((finding) => finding && finding.verdict !== "skipped");

/** The same gaps, past no bound: pins.yaml has changed since the baseline was made, and Hermes has not. */
const lostItsLimitation = ({ before, after, gaps }: VerdictChange): boolean =>
  before?.verdict === "limited" && after?.verdict === "fail" && gaps.length === 0 && !after.limitations;

/** Whether it is only that overlaps which both pins suppress fell in other scenarios this time. */
export function isChance({ gaps }: VerdictChange, ...sides: Finding[][]): boolean {
  const suppresses = (findings: Finding[], on: string) =>
    findings.some((finding) => finding.gaps?.some((gap) => gap.on === on && gap.cause === BY_CHANCE));
  return (
    gaps.length > 0 && gaps.every(({ on, cause }) => cause === BY_CHANCE && sides.every((side) => suppresses(side, on)))
  );
}
