import { distinct, groupBy } from "../../../base/group-by.ts";
import { clip, oneLine, plural } from "../../../base/text.ts";
import { RUN_CHECKS } from "../../../judge/checks/index.ts";
import { describeGap } from "../../../judge/diff-summary.ts";
import { freshId, isUnread, mayBeLimited } from "../../../judge/limitation-drafts.ts";
import type { Gap } from "../../../model/gap.ts";
import type { Limitation } from "../../../model/limitation.ts";
import { BY_CHANCE } from "./compare.ts";
import { judgeUnder, type Measurement, type ObservedRun } from "./measurement.ts";

/** What shows in more scenarios than this is no matter of one circumstance, and would show in a user's own too. */
const MOST_LISTED_SCENARIOS = 5;
const REASON_LENGTH = 300;
const LEDGER_CHECK = "reconcile.ledger";
/** The observer keeps the buckets. Other ledgers keep these too, which are wrong whenever a bucket in them is. */
const TOTALS = ["prompt_tokens", "total_tokens", "cost_usd"];
const EMITTED_CHECK = "delivery.emitted";
/** Neither run has middleware. Where Hermes passes by one of these hooks, it passes by the middleware beside it too. */
const MIDDLEWARE_BESIDE: Record<string, string[]> = {
  pre_api_request: ["llm_request", "llm_execution"],
  pre_tool_call: ["tool_request"],
};

/**
 * The limitations that the pin does not need: those that are stale with no plugin and, after the whole suite, those
 * that the old pin met and this one does not.
 */
export function fixedLimitations({ alone, observer }: Measurement, declared: Limitation[], mended: string[]): string[] {
  const results = [alone, observer].map((run) => judgeUnder(run, declared));
  const stale = (results[0]?.findings ?? []).flatMap(({ check, limitations = [] }) =>
    check === RUN_CHECKS.hermesLimitations.id ? limitations : [],
  );
  const isMet = (id: string) =>
    results.some(({ pins }) => pins[0]?.applied.some((each) => each.id === id && each.covered > 0));
  const isWhole = alone.manifest.cells.length === alone.manifest.suite.scenarios.length;
  return distinct([...stale, ...(isWhole ? mended.filter((id) => !isMet(id)) : [])]).sort();
}

type Seen = Gap & { scenario: string; check: string; run: ObservedRun };

/** The narrowest limitations that cover what Hermes did beyond `kept`. */
export function newLimitations(
  { pin, alone, observer }: Measurement,
  kept: Limitation[],
  taken: string[],
): Limitation[] {
  const coverable = [alone, observer].flatMap((run) =>
    judgeUnder(run, kept).findings.flatMap((finding): Seen[] => {
      const { verdict, blame, scenario, check, gaps = [] } = finding;
      // Even a failure to load may be declared where it has a circumstance, such as a second profile.
      const mayBeDeclared = mayBeLimited(finding) || gaps.every((gap) => gap.cause && !isUnread(gap));
      const isHermes = verdict === "fail" && blame === "hermes";
      return isHermes && mayBeDeclared ? gaps.map((gap) => ({ ...gap, scenario, check, run })) : [];
    }),
  );
  // One with no cause fits every gap, so it comes after those that have one.
  const ordered = coverable.toSorted((a, b) => Number(!a.cause) - Number(!b.cause));
  const ids = new Set(taken);
  return [...groupBy(ordered, ({ cause, check }) => cause ?? check.replace(".", "-"))].map(([stem, gaps]) =>
    limitationOf(freshId(`${pin.name}-${stem}`, ids), pin.name, gaps),
  );
}

function limitationOf(id: string, pin: string, gaps: [Seen, ...Seen[]]): Limitation {
  // The plainest example: a race's gap also tells the whole order of its threads.
  const first = gaps.reduce((best, gap) => (2 * gap.seen.length < best.seen.length ? gap : best));
  const all = (key: "scenario" | "check") => distinct(gaps.map((gap) => gap[key])).sort();
  const scenarios = all("scenario");
  const isInTotals = gaps.some(({ check, on }) => check === LEDGER_CHECK && on !== "reasoning_tokens");
  const measured = distinct(gaps.flatMap(withItsLikes)).sort();
  const on = distinct([...measured, ...gaps.flatMap(middlewareOf), ...(isInTotals ? TOTALS : [])]);
  const places = groupBy(gaps, ({ run, scenario, check }) => `${run.dir} ${scenario} ${check}`);
  const where =
    scenarios.length > 1 ? `${plural(scenarios.length, "scenario")}, such as ${first.scenario}` : first.scenario;
  const isListed = scenarios.length <= MOST_LISTED_SCENARIOS && first.cause === undefined;
  return {
    id,
    reason: clip(oneLine(`Measured in ${where}: ${describeGap(first)}.`), REASON_LENGTH),
    pins: [pin],
    checks: all("check"),
    ...(isListed && { scenarios }),
    bound: {
      on,
      ...(first.cause && { causes: [first.cause] }),
      max: Math.max(...[...places.values()].map((here) => boundOf(here, on))),
    },
  };
}

/** Only in a named circumstance: a hook that is simply gone says nothing of the middleware. */
const middlewareOf = ({ check, cause, on }: Seen): string[] =>
  (check === EMITTED_CHECK && cause && MIDDLEWARE_BESIDE[on]) || [];

/** Which of a circumstance's gaps pass an older limitation's bound depends on the plugin, so all of them are named. */
function withItsLikes({ run, scenario, check, cause, on }: Seen): string[] {
  const here = [...run.observed].flatMap(([cell, { observations }]) =>
    cell.scenario === scenario ? observations : [],
  );
  const gaps = here.flatMap((each) =>
    each.check.id === check && each.observation.outcome === "judged" ? each.observation.gaps : [],
  );
  return [on, ...gaps.flatMap((gap) => (cause && gap.cause === cause && gap.blame === "hermes" ? gap.on : []))];
}

/** The most gaps that one check could find in one scenario, whatever the timing and whichever totals a ledger keeps. */
function boundOf(gaps: [Seen, ...Seen[]], on: string[]): number {
  const [{ run, scenario, check, cause }] = gaps;
  const coverage = [...run.observed].flatMap(([cell, observed]) =>
    cell.scenario === scenario ? observed.coverage : [],
  );
  const events = (hooks: string[]) =>
    cause === BY_CHANCE ? coverage.reduce((sum, row) => sum + (hooks.includes(row.hook) ? row.expected : 0), 0) : 0;
  if (check !== LEDGER_CHECK) return Math.max(gaps.length + gaps.flatMap(middlewareOf).length, events(on));
  const requests = Math.max(distinct(gaps.map(({ id }) => id)).length, events(["post_api_request"]));
  return requests * on.filter((name) => /_(tokens|usd)$/.test(name)).length;
}
