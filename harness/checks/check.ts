import type { Evidence } from "../evidence/evidence.ts";
import type { CheckId } from "../spec/vocabulary.ts";

export type Blame = "plugin" | "hermes" | "harness";

/** A pure function from evidence to an observation. It knows no scenario, plugin or version by name. */
export interface Check {
  id: CheckId;
  /** What a pass proves, as one sentence. A failure shows it as what was expected. */
  proves: string;
  /** What to do about a failure. */
  remedy: string;
  /** Null when the scenario has nothing of the kind, as a reload check has in a scenario with no reload. */
  observe(evidence: Evidence): Observation | null;
}

export type Observation =
  | { outcome: "skipped"; reason: string }
  | { outcome: "inconclusive"; reason: string; blame: Blame }
  /** It held if there are no gaps. `exercised` is never empty: with no trigger, a check is skipped or inconclusive. */
  | { outcome: "judged"; summary: string; exercised: Trigger[]; gaps: Gap[] };

/** What limitations are matched against. */
export interface Trigger {
  /** A hook, token bucket, content class or resource. */
  on: string;
  /** The circumstance, in kebab case, such as `unknown-tool` or `overlap`. */
  cause?: string;
}

/** One thing that did not hold. */
export interface Gap extends Trigger {
  /** The call, request, session or file concerned. */
  id: string;
  blame: Blame;
  /** What was seen, as one clause. */
  seen: string;
  /** Replaces the check's own remedy. */
  remedy?: string;
}

export const skipped = (reason: string): Observation => ({ outcome: "skipped", reason });

export const inconclusive = (reason: string, blame: Blame = "harness"): Observation => ({
  outcome: "inconclusive",
  reason,
  blame,
});

export const judged = (summary: string, exercised: Trigger[], gaps: Gap[]): Observation => ({
  outcome: "judged",
  summary,
  exercised,
  gaps,
});

/** Computes a view of the evidence once, however many checks ask for it. */
export function derived<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const cache = new WeakMap<Key, T>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as T;
  };
}
