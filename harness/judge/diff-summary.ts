import { distinct, groupBy } from "../base/group-by.ts";
import { someOf } from "../base/text.ts";
import type { Gap } from "../model/gap.ts";
import { isRegression, type PinDiff, type VerdictChange } from "./diff.ts";
import type { BehaviourChange } from "./diff-behaviour.ts";
import { withinBound } from "./limitations.ts";

export const EFFECTS = ["worse", "inconclusive", "better", "other"] as const;
export type Effect = (typeof EFFECTS)[number];

/** One thing that changed, however many checks and scenarios showed it. */
export interface Change {
  effect: Effect;
  message: string;
  checks: string[];
  scenarios: string[];
  replay?: string;
}

/** A changed verdict or one of its gaps, with the change that it is a sign of. */
interface Sign {
  key: string;
  effect: Effect;
  message: string;
  verdict?: VerdictChange;
}

/** Each change of a pin once, the worse ones first. */
export function summarise(diff: PinDiff): Change[] {
  const behaviour = behaviourSigns(diff.behaviour);
  const mended = diff.mendedLimitations.map((id) => mendedSign(diff, id));
  const signs = [...behaviour.values(), ...mended, ...diff.verdicts.flatMap((each) => signsOf(each, diff, behaviour))];
  const changes = [...groupBy(signs, ({ key }) => key).values()].map((group): Change => {
    const verdicts = group.flatMap(({ verdict }) => verdict ?? []);
    const effect = EFFECTS.find((one) => group.some((sign) => sign.effect === one)) ?? "other";
    const shown = verdicts.filter(({ after }) => after);
    return {
      effect,
      message: group[0].message,
      checks: distinct((shown.length > 0 ? shown : verdicts).map(({ check }) => check)),
      scenarios: distinct(verdicts.map(({ scenario }) => scenario)),
      replay: effect === "worse" || effect === "inconclusive" ? shown[0]?.after?.replay : undefined,
    };
  });
  return changes.sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
}

function behaviourSigns(changes: BehaviourChange[]): Map<BehaviourChange, Sign> {
  const groups = groupBy(changes, ({ shared, message }) => shared?.clause ?? message);
  return new Map(
    [...groups].flatMap(([key, group]) => {
      const [{ effect, message }] = group;
      const hooks = group.map(({ shared }) => shared?.hook).join(", ");
      const sign = {
        key,
        effect,
        message: group.length > 1 ? `hooks ${hooks} ${key.replace(/^is /, "are ")}` : message,
      };
      return group.map((change) => [change, sign] as const);
    }),
  );
}

function mendedSign({ limitations }: PinDiff, id: string): Sign {
  const reason = limitations.find((each) => each.id === id)?.reason;
  return {
    key: `mended ${id}`,
    effect: "better",
    message: `the limitation ${id} is fixed${reason ? `. It said: ${reason}` : ""}`,
  };
}

function mendedSigns({ check, before, gaps: [gap] }: VerdictChange, diff: PinDiff): Sign[] {
  const gone = (key: string, what = ""): Sign => ({ key, effect: "better", message: `no longer so: ${what}` });
  const ids = before?.verdict === "limited" ? (before.limitations ?? []) : [];
  const signs = ids.flatMap((id) => {
    if (diff.mendedLimitations.includes(id)) return mendedSign(diff, id);
    const reason = diff.limitations.find((each) => each.id === id)?.reason;
    return reason ? gone(`mended ${id}`, reason) : [];
  });
  return signs.length > 0 ? signs : [gone(`mended ${check} ${gap?.cause}`, gap ? describeGap(gap) : before?.message)];
}

function signsOf(verdict: VerdictChange, diff: PinDiff, behaviour: Map<BehaviourChange, Sign>): Sign[] {
  const { kind, before, after, gaps } = verdict;
  const step = `${before?.verdict ?? "not run"} -> ${after?.verdict ?? "not run"}`;
  if (kind === "declaration") {
    const isTold = diff.behaviour.length + diff.mendedLimitations.length > 0;
    const message = `the same behaviour is held to another entry of pins.yaml: ${step}`;
    return isTold ? [] : [{ key: message, effect: "other", message, verdict }];
  }
  const skip = diff.verdicts.find(
    (each) => each.scenario === verdict.scenario && each.check === "host.scenario" && each.after?.verdict === "skipped",
  );
  if (skip) {
    const message = `now skipped: ${skip.after?.message}`;
    return [{ key: message, effect: isRegression(verdict) ? "worse" : "other", message, verdict }];
  }
  if (kind === "other") return [{ key: step, effect: "other", message: step, verdict }];
  if (kind === "mended") return mendedSigns(verdict, diff).map((sign) => ({ ...sign, verdict }));
  const effect = isRegression(verdict) ? "worse" : "inconclusive";
  if (!after) {
    // A scenario that could not be played, or a plugin that did not load, takes every other check with it.
    const cause = diff.verdicts.find(
      (other) => other.scenario === verdict.scenario && ["fail", "inconclusive"].includes(other.after?.verdict ?? ""),
    );
    const [sign] = cause ? signsOf(cause, diff, behaviour) : [];
    return [{ ...(sign ?? { key: "not run", message: "held before, and did not run now" }), effect, verdict }];
  }
  if (gaps.length === 0 && after.verdict === "fail" && after.gaps?.length && after.limitations) {
    // The gaps that are left over need not be the new ones.
    const message = `more gaps than the limitation ${after.limitations.join(", ")} allows`;
    return [{ key: message, effect, message, verdict }];
  }
  if (gaps.length === 0) return [{ key: after.message, effect, message: `${step}: ${after.message}`, verdict }];
  return gaps.map((gap) => ({ ...gapSign(gap, verdict, diff, behaviour), effect, verdict }));
}

function gapSign(
  gap: Gap,
  { check, after, gaps }: VerdictChange,
  { limitations }: PinDiff,
  behaviour: Map<BehaviourChange, Sign>,
): Pick<Sign, "key" | "message"> {
  const { on, cause, blame } = gap;
  const explained = [...behaviour].find(
    ([{ effect, explains }]) =>
      effect === "worse" && explains && (explains.on ?? on) === on && (explains.cause ?? cause) === cause,
  );
  if (explained && blame === "hermes") return explained[1];
  const covering = after?.verdict === "limited" ? after.limitations : [];
  const limitation = limitations.find((each) => covering?.includes(each.id) && withinBound(each, gap));
  const isSilence = blame === "hermes" && (check === "host.hooks" || check.startsWith("delivery."));
  const key = `${blame} ${cause ?? (isSilence ? on : check)}`;
  const others = distinct(gaps.filter((each) => each.cause === cause && each.on !== on).map((each) => each.on));
  const also = others.length > 0 && (cause || !isSilence) ? `; likewise ${someOf(others, 5)}` : "";
  return { key, message: limitation?.reason ?? describeGap(gap) + also };
}

export function describeGap({ seen, on, cause }: Gap): string {
  return `${seen.includes(on) ? "" : `${on}: `}${seen}${cause ? ` (${cause})` : ""}`;
}
