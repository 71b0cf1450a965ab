import type { Behaviour } from "./behaviour.ts";
import type { PinRecord, RunManifest } from "./evidence.ts";
import type { Blame, Gap, Remedy } from "./gap.ts";
import type { ItemResult } from "./inventory.ts";
import type { Limitation } from "./limitation.ts";
import type { Problem } from "./problem.ts";

export const VERDICTS = ["pass", "limited", "fail", "inconclusive", "skipped"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const WORST_FIRST: readonly Verdict[] = ["fail", "inconclusive", "limited", "pass", "skipped"];

export interface Finding extends Remedy {
  pin: string;
  /** `*` for a finding about the whole pin, such as a stale limitation. */
  scenario: string;
  check: string;
  verdict: Verdict;
  /** Absent on a pass or a skip. */
  blame?: Blame;
  message: string;
  seed?: number;
  expected?: string;
  /** The command that runs this scenario again. */
  replay?: string;
  gaps?: Gap[];
  /** Ids of the limitations that cover it, or that it is about. */
  limitations?: string[];
}

export const DELIVERY_BUCKETS = ["recorded", "never-emitted", "suppressed", "raised", "dropped", "lost"] as const;
export type DeliveryBucket = (typeof DELIVERY_BUCKETS)[number];

/** How ledger records were tied to events, strongest first. `callback`: no ledger, so arrival at the callback counts. */
export type JoinStrength = "id" | "hashed-id" | "ordinal" | "count" | "callback";

export interface Coverage {
  event: string;
  hook: string;
  join: JoinStrength;
  expected: number;
  /** They add up to `expected`. */
  buckets: Record<DeliveryBucket, number>;
  duplicated: number;
  invented: number;
}

export interface CallbackTiming {
  hook: string;
  calls: number;
  p50Ms: number;
  p99Ms: number;
  /** Calls that wrote to disk. */
  diskCalls: number;
}

export interface PinResult extends PinRecord {
  /** Only the whole suite on real Hermes certifies. */
  status: "certified" | "certified-with-limitations" | "failed" | "not-certified";
  /** For `not-certified`: why, in words. */
  reasons: string[];
  counts: Record<Verdict, number>;
  coverage: Coverage[];
  registered: string[];
  measured: Behaviour;
  /** The limitations that apply to this pin, with the number of gaps that each covered. */
  applied: (Limitation & { owner: "hermes" | "plugin"; covered: number })[];
  /** Not the same from run to run, so no published document holds them. */
  timings: CallbackTiming[];
  /** All that the plugin registers or declares, and what came of calling it. */
  inventory?: ItemResult[];
  /** The scenarios with a step that this pin cannot perform. Whatever else held in them, they do not count as passed. */
  unperformed?: { scenario: string; steps: string[] }[];
  /** The scenarios whose burst or long life ended early, because the plugin's callbacks are slow. */
  shortened?: string[];
}

/** The statements of one of the plugin's files, by their first lines. One that was never imported has neither list. */
export interface FileLines {
  file: string;
  ran: number[];
  missed: number[];
  imported: boolean;
}

/** `result.json`. */
export interface RunResult extends Omit<RunManifest, "pins" | "sources"> {
  pins: PinResult[];
  findings: Finding[];
  /** The failures by cause, the most serious first. */
  problems?: Problem[];
  /** Which of the plugin's lines ran, on any pin. */
  lines?: FileLines[];
}
