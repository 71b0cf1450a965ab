import { join } from "node:path";
import { removeTree, tempFolder } from "../../base/folders.ts";
import { CHECKS } from "../../judge/checks/index.ts";
import { findingsOf } from "../../judge/findings.ts";
import { limitationsFor, limitationsOf } from "../../judge/limitations.ts";
import { observeEvidence } from "../../judge/observe.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import type { Limitation } from "../../model/limitation.ts";
import type { Scenario } from "../../model/suite.ts";
import { EvidenceFolder, plainFolder } from "../../read/evidence-folder.ts";
import type { Trial } from "../../record/execute.ts";
import { scriptFor } from "../../record/plan.ts";
import type { Session } from "../../record/session.ts";
import type { Target } from "./episodes.ts";

/** A limitation's count and scenarios fit the bundled suite. Here it covers its kind of gap in any workload. */
export const forAnyWorkload = ({ scenarios: _, ...limitation }: Limitation): Limitation => ({
  ...limitation,
  bound: { ...limitation.bound, max: Number.MAX_SAFE_INTEGER },
});

/**
 * That one compares what is declared of the whole suite, as that some request of a kind goes unreported, with one
 * scenario. A request that is newly missed fails a delivery or reconciliation check too.
 */
const CHECKS_OF_ANY_WORKLOAD = CHECKS.filter(({ id }) => id !== "host.requests");

export interface Fault {
  /** The same for gaps that are likely to have one cause. */
  key: string;
  check: string;
  gap: Gap;
}

/** One scenario that has been recorded and judged. */
export interface Attempt {
  scenario: Scenario;
  evidence: Evidence;
  /** Where its evidence is, and the digest of that. */
  dir: string;
  digest: string;
  faults: Fault[];
  /** Why some of it could not be judged. */
  doubt: string | undefined;
}

/** Runs scenarios on one pin. Their evidence lasts as long as this does, unless it is discarded. */
export class Attempts implements Disposable {
  readonly #temp = tempFolder();
  #count = 0;

  constructor(
    private readonly session: Session,
    private readonly trial: Trial,
    private readonly target: Target,
    private readonly seed: number,
  ) {}

  /** Undefined if this plugin or pin has no use for the scenario. */
  async run(scenario: Scenario): Promise<Attempt | undefined> {
    const { session, trial, target, seed } = this;
    const script = scriptFor(scenario, seed, target);
    if (typeof script === "string") return undefined;
    const name = String(++this.#count);
    const [dir, into] = [join(this.#temp.path, name), new EvidenceFolder(plainFolder(this.#temp.path), name)];
    const evidence = { ...(await session.record(script, trial, { into })), pin: target.pin };
    const cell = { pin: target.pin.name, scenario: scenario.id, seed, dir };
    const limitations = limitationsFor(target.pin, limitationsOf(target.contract));
    const findings = observeEvidence(evidence, CHECKS_OF_ANY_WORKLOAD).observations.flatMap(
      (result) => findingsOf(target.pin, cell, result, limitations, "").findings,
    );
    const faults = findings.flatMap(({ verdict, check, gaps = [] }) =>
      verdict === "fail" ? gaps.map((gap) => ({ key: keyOf(check, gap), check, gap })) : [],
    );
    const doubt = findings.find(({ verdict }) => verdict === "inconclusive")?.message;
    return { scenario, evidence, dir, digest: into.digest, faults, doubt };
  }

  discard(attempt: Attempt | undefined): void {
    if (attempt) removeTree(attempt.dir);
  }

  [Symbol.dispose](): void {
    this.#temp[Symbol.dispose]();
  }
}

/** A plugin's mistake tends to show in many hooks and buckets at once. Hermes's limitations are declared hook by hook. */
const keyOf = (check: string, { blame, cause, on }: Gap): string =>
  [check, blame, cause, blame === "hermes" ? on : ""].join(" ");
