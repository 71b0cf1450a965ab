import { groupBy } from "../../base/group-by.ts";
import type { Cell, RunManifest } from "../../model/evidence.ts";
import type { Problem } from "../../model/problem.ts";
import type { Finding, RunResult } from "../../model/result.ts";
import type { Observed } from "../observe.ts";
import { allowanceFor } from "./allowance.ts";
import { cluesIn } from "./clues.ts";
import { rootsOf } from "./consequences.ts";
import { cellKey, type Failure, failuresOf } from "./failures.ts";
import { lineKey } from "./frames.ts";
import { patternOf } from "./pattern.ts";
import { type CellCalls, peersOf, telltaleReturns } from "./peers.ts";
import { describeProblem } from "./problem.ts";
import { bySeverity } from "./severity.ts";
import { quoted } from "./sources.ts";

const LOSES = "delivery.recorded";
const RETURNED_EARLY =
  "The callback returned at this line for the lost events, and for no recorded one. Record the event before it returns.";

export interface DiagnosedCell {
  cell: Pick<Cell, "pin" | "scenario" | "seed">;
  observed: Pick<Observed, "observations" | "clues">;
}

type Run = Pick<RunManifest, "pins" | "contract" | "sources"> & Pick<RunResult, "lines">;

/** The problems of a result. One that was stored without them gets those that its findings alone show. */
export const problemsOf = (result: RunResult): Problem[] => result.problems ?? diagnose(result, result.findings, []);

/** Groups failures into one problem for each cause, the most serious first. */
export function diagnose(run: Run, findings: readonly Finding[], cells: DiagnosedCell[]): Problem[] {
  const clues = new Map(cells.flatMap(({ observed }) => [...cluesIn(observed).gaps]));
  const remedies = new Map<string, string>(
    cells.flatMap(({ observed }) => observed.observations.map(({ check }) => [check.id, check.remedy])),
  );
  const calls = cells.map(callsOf);
  const failures = failuresOf(findings, (gap) => clues.get(gap));
  const rootOf = rootsOf(failures);
  const consequences = groupBy(
    failures.filter((failure) => rootOf.get(failure) !== failure),
    (failure) => rootOf.get(failure),
  );
  const byCheck = groupBy(
    failures.filter((failure) => rootOf.get(failure) === failure),
    ({ finding, gap }) => `${gap.blame} ${finding.check}`,
  );
  const code = { sources: run.sources ?? {}, lines: run.lines ?? [], usual: linesWithoutLoss(failures, cells) };
  const takenIds = new Set(run.contract.limitations.map(({ id }) => id));
  const problems = [...byCheck.values()].flatMap((ofCheck) => {
    const [
      {
        finding: { check },
      },
    ] = ofCheck;
    const telltale = check === LOSES ? telltaleReturns(peersOf(ofCheck, calls), code.sources) : undefined;
    const earlyReturn = ({ clue: { kind } }: Failure): string | undefined => {
      const line = kind?.returned && lineKey(kind.returned);
      return line && telltale?.has(line) ? line : undefined;
    };
    const remedyOf = (failure: Failure): string =>
      earlyReturn(failure)
        ? RETURNED_EARLY
        : (failure.clue.remedy ?? failure.gap.remedy ?? remedies.get(check) ?? failure.finding.remedy ?? "");
    const byCause = groupBy(ofCheck, (failure) => `${earlyReturn(failure) ?? causeOf(failure)} ${remedyOf(failure)}`);
    return [...byCause.values()].map((roots): Problem => {
      const all = [...roots, ...roots.flatMap((root) => consequences.get(root) ?? [])];
      const returned = roots[0].clue.kind?.returned;
      return {
        ...describeProblem(roots, all, code),
        ...(returned &&
          earlyReturn(roots[0]) && { sites: [{ kind: "returned", frames: [quoted(code.sources, returned)] }] }),
        pattern: patternOf(peersOf(all, calls)),
        remedy: remedyOf(roots[0]),
        declare: allowanceFor(roots, all, run, takenIds),
      };
    });
  });
  return problems.sort(bySeverity);
}

/** What tells two causes of one check's failures apart, besides their remedies. */
function causeOf({ finding, gap, clue: { site } }: Failure): string | undefined {
  if (gap.blame !== "plugin") return gap.cause;
  // What a callback returns means something else for each hook.
  if (finding.check === "interference.returns") return gap.on;
  const innermost = site?.kind === "raised" ? site.frames.at(-1) : undefined;
  return innermost && lineKey(innermost);
}

function linesWithoutLoss(failures: Failure[], cells: DiagnosedCell[]): Set<string> {
  if (!failures.some(({ clue }) => clue.detour)) return new Set();
  const lossy = new Set(failures.flatMap(({ finding }) => (finding.check === LOSES ? cellKey(finding) : [])));
  const whole = cells.filter((each) => !lossy.has(cellKey(each.cell)) && callsOf(each).judged.includes(LOSES));
  const ran = whole.flatMap(({ observed }) => cluesIn(observed).lines.ran);
  return new Set(ran.flatMap(([file, lines]) => lines.map((line) => lineKey({ file, line }))));
}

function callsOf({ cell: { pin, scenario, seed }, observed }: DiagnosedCell): CellCalls {
  const judged = observed.observations.flatMap(({ check, observation }) =>
    observation.outcome === "judged" ? check.id : [],
  );
  return { pin, scenario, seed, judged, calls: cluesIn(observed).calls };
}
