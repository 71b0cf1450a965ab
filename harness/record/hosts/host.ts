import type { PinRecord } from "../../model/evidence.ts";
import type { Setup } from "../../model/protocol/child.ts";
import type { ReplyOf } from "../../model/protocol/index.ts";
import type { ScriptTurn } from "../../model/script/dialogue.ts";
import type { Script, ScriptStep } from "../../model/script/script.ts";
import type { Child } from "../worker/child.ts";
import type { Journal } from "../worker/journal.ts";

export type StepOf<Kind extends ScriptStep["kind"]> = Extract<ScriptStep, { kind: Kind }>;

/** Each profile's config.yaml. */
export type Configs = Record<string, Record<string, unknown>>;

export interface HostContext {
  pin: PinRecord;
  script: Script;
  child: Child;
  journal: Journal;
  endpoint: string;
  /** The plugins that each profile enables, by folder name, in load order. */
  enabled: Map<string, string[]>;
  configs: Configs;
  setup: Setup;
}

/** What differs between real Hermes and the synthetic dispatcher. It lives as long as one process. */
export interface Host {
  /** Loads the launch profile's plugins. */
  boot(): Promise<void>;
  turn(turn: ScriptTurn): Promise<void>;
  /** Says whether there was time for all of its dispatches. */
  emit(step: StepOf<"emit">): Promise<boolean>;
  reload(profile: string): Promise<void>;
  unload(profile: string): Promise<void>;
  command(profile: string, name: string, text: string): Promise<ReplyOf<"host.command">>;
  interrupt(session: string): Promise<void>;
  compress(session: string, profile: string): Promise<void>;
  /** Ends a hold. */
  release(step: string): void;
  /** Waits on the clock that the dispatcher's timeouts run on. */
  sleep(ms: number): Promise<void>;
  /** Does work of the harness's own, for which a virtual clock stands still. */
  offTheClock<T>(work: () => Promise<T>): Promise<T>;
}

/** A scenario's process. */
export interface Running {
  child: Child;
  host: Host;
}

export interface HostKind {
  /** Starts the host in a new process. */
  create(context: HostContext): Host;
  /** Why it cannot run a script, if it cannot. */
  refusal(script: Script): string | undefined;
}
