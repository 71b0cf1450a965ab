import { InputError } from "../base/errors.ts";
import { distinct, groupBy } from "../base/group-by.ts";
import type { Gap } from "../model/gap.ts";
import type { Limitation } from "../model/limitation.ts";
import type { Finding, PinResult, RunResult } from "../model/result.ts";
import { WORST_FIRST } from "../model/result.ts";
import { type BehaviourChange, diffBehaviour, diffToolNames } from "./diff-behaviour.ts";

/**
 * `unproven`: it held, in full or within a limitation, and now nothing shows that it does.
 * `inconclusive`: it was not proven before either, and now it could not be exercised.
 * `declaration`: only its agreement with pins.yaml changed. Whether Hermes got worse is for the behaviour to say.
 */
export type ChangeKind = "new-failure" | "worse" | "unproven" | "inconclusive" | "mended" | "declaration" | "other";

export interface VerdictChange {
  scenario: string;
  check: string;
  kind: ChangeKind;
  /** The worst finding on each side. Absent where the check did not run. */
  before?: Finding;
  after?: Finding;
  /** The gaps of the kinds that came or grew or, where it was mended, that went. */
  gaps: Gap[];
}

export interface PinDiff {
  /** Pin names. Null where the pin ran on the other side only. */
  before: string | null;
  after: string | null;
  verdicts: VerdictChange[];
  behaviour: BehaviourChange[];
  /** Limitations that covered a gap before, and whose checks now all pass. */
  mendedLimitations: string[];
  /** Those of both sides that the changes name. */
  limitations: Limitation[];
  regressed: boolean;
}

export interface RunDiff {
  pins: PinDiff[];
  /** What differs between the runs apart from their results. */
  notes: string[];
  regressed: boolean;
}

const REGRESSIONS: ChangeKind[] = ["new-failure", "worse", "unproven"];

export const isRegression = (change: VerdictChange) => REGRESSIONS.includes(change.kind);

/** Pins are paired by name. Two runs of one pin each are compared whatever the names, as are the two `pins` given. */
export function diffRuns(before: RunResult, after: RunResult, pins?: [before: string, after: string]): RunDiff {
  const diffs = pairs(before, after, pins).map(([a, b]) => diffSides(sideOf(before, a), sideOf(after, b)));
  const differs = (what: string, of: (result: RunResult) => unknown) =>
    JSON.stringify(of(before)) === JSON.stringify(of(after)) ? [] : [what];
  return {
    pins: diffs,
    notes: [
      ...differs("plugin", (result) => result.subject?.digest),
      ...differs("plugins beside it", (result) => result.beside.map(({ digest }) => digest)),
      ...differs("contract", (result) => result.contract),
      ...differs("suite", (result) => result.suite.digest),
      ...differs("choice of scenarios", (result) => [result.filter, result.shard]),
      ...differs("seed", (result) => result.seed),
    ],
    regressed: diffs.some((diff) => diff.regressed),
  };
}

type Pair = [PinResult | undefined, PinResult | undefined];

function pairs(before: RunResult, after: RunResult, chosen?: [string, string]): Pair[] {
  const find = (result: RunResult, name: string) => result.pins.find((pin) => pin.name === name);
  const need = (result: RunResult, name: string) => {
    const pin = find(result, name);
    if (pin) return pin;
    throw new InputError(`no pin named ${name} in that run, which has ${result.pins.map((p) => p.name).join(", ")}`);
  };
  if (chosen) return [[need(before, chosen[0]), need(after, chosen[1])]];
  const [a, b] = [before.pins[0], after.pins[0]];
  // A synthetic run must not stand in for a real one unasked.
  if (before.pins.length === 1 && after.pins.length === 1 && a?.host === b?.host) return [[a, b]];
  const names = distinct([...before.pins, ...after.pins].map((pin) => pin.name));
  return names.map((name) => [find(before, name), find(after, name)]);
}

/** One pin of a run, or a stored baseline. */
export interface Side {
  pin: Pick<PinResult, "name" | "measured" | "renamedTools"> | undefined;
  limitations: Limitation[];
  findings: Finding[];
}

export function sideOf(result: RunResult, pin: PinResult | undefined): Side {
  const findings = result.findings.filter((finding) => finding.pin === pin?.name);
  return { pin, limitations: pin?.applied ?? [], findings };
}

type ByCheck = Map<string, Finding[]>;

function byCheck({ findings }: Side): ByCheck {
  const worstFirst = findings.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  return groupBy(worstFirst, ({ scenario, check }) => JSON.stringify([scenario, check]));
}

export function diffSides(before: Side, after: Side): PinDiff {
  const [earlier, later] = [byCheck(before), byCheck(after)];
  const verdicts = distinct([...earlier.keys(), ...later.keys()])
    .sort()
    .flatMap((key): VerdictChange[] => {
      const [was, is] = [earlier.get(key) ?? [], later.get(key) ?? []];
      const [scenario, check] = JSON.parse(key) as [string, string];
      const [did, does] = [was.flatMap(withoutDeclarations), is.flatMap(withoutDeclarations)];
      const kind = classify(did, does) ?? (classify(was, is) && "declaration");
      const gaps = kind === "mended" ? grownGaps(does, did) : grownGaps(did, does);
      return kind ? [{ scenario, check, kind, before: was[0], after: is[0], gaps }] : [];
    });
  const behaviour =
    before.pin && after.pin
      ? [
          ...diffBehaviour(before.pin.measured, after.pin.measured),
          ...diffToolNames(before.pin.renamedTools, after.pin.renamedTools),
        ]
      : [];
  const mended = mendedLimitations(earlier, later);
  const named = new Set([
    ...mended,
    ...verdicts.flatMap((change) => (change.kind === "mended" ? change.before : change.after)?.limitations ?? []),
  ]);
  return {
    before: before.pin?.name ?? null,
    after: after.pin?.name ?? null,
    verdicts,
    behaviour,
    mendedLimitations: mended,
    limitations: [...groupBy([...after.limitations, ...before.limitations], ({ id }) => id)].flatMap(([id, [first]]) =>
      named.has(id) ? first : [],
    ),
    regressed: verdicts.some(isRegression) || behaviour.some((change) => change.effect === "worse"),
  };
}

/** The finding as it would be if pins.yaml declared just what was measured. */
function withoutDeclarations(finding: Finding): Finding[] {
  if (finding.check === "host.limitations") return [];
  const gaps = finding.gaps?.filter(({ declare }) => !(declare && "pins" in declare));
  if (gaps?.length === finding.gaps?.length) return [finding];
  return [{ ...finding, gaps, verdict: gaps?.length ? finding.verdict : "pass" }];
}

function classify(before: Finding[], after: Finding[]): ChangeKind | null {
  const [was, is] = [before[0]?.verdict, after[0]?.verdict];
  if (was === is) return (is === "fail" || is === "limited") && grew(before, after) ? "worse" : null;
  if (is === "fail") return "new-failure";
  if (is === "pass") return was === "fail" || was === "limited" ? "mended" : "other";
  if (is === "limited") return was === "pass" ? "worse" : "other";
  if (was === "pass" || was === "limited") return "unproven";
  return is === "inconclusive" ? "inconclusive" : "other";
}

/** Whether a check that did not hold now has a new kind of gap or, beyond any limitation's bound, more of them. */
function grew(before: Finding[], after: Finding[]): boolean {
  const gapless = (findings: Finding[]) =>
    findings.flatMap(({ gaps, limitations }) => (gaps?.length ? [] : (limitations ?? ["no gaps"])));
  return grownGaps(before, after).length > 0 || gapless(after).some((name) => !gapless(before).includes(name));
}

const kindOfGap = ({ on, cause, blame }: Gap): string => `${on} ${cause} ${blame}`;

function grownGaps(before: Finding[], after: Finding[]): Gap[] {
  const kinds = (findings: Finding[]) =>
    groupBy(
      findings.flatMap(({ gaps = [] }) => gaps),
      kindOfGap,
    );
  const known = kinds(before);
  const bounded = after[0]?.verdict === "limited";
  return [...kinds(after)].flatMap(([kind, gaps]) =>
    (bounded ? 1 : gaps.length) > (known.get(kind)?.length ?? 0) ? gaps : [],
  );
}

function mendedLimitations(before: ByCheck, after: ByCheck): string[] {
  const used = (checks: ByCheck) =>
    [...checks].flatMap(([key, findings]) =>
      findings.flatMap(({ verdict, limitations = [] }) =>
        verdict === "limited" ? limitations.map((id) => ({ id, key })) : [],
      ),
    );
  const still = new Set(used(after).map(({ id }) => id));
  const holds = ({ key }: { key: string }) => ["pass", "limited"].includes(after.get(key)?.[0]?.verdict ?? "");
  return [...groupBy(used(before), ({ id }) => id)]
    .filter(([id, places]) => !still.has(id) && places.every(holds))
    .map(([id]) => id)
    .sort();
}
