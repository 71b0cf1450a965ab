import type { FileExpectation } from "../expectation.ts";
import type { TopicStep } from "../steps/index.ts";
import type { ApiFormat, Companion, PayloadShape, StorageFault } from "../vocabulary.ts";
import type { Canary, Content } from "./canary.ts";
import type { ScriptCall, ScriptReply, ScriptTurn } from "./dialogue.ts";
import type { ScriptEmit } from "./emit.ts";
import type { ScriptUser } from "./user.ts";

/** A scenario made concrete by a seed: every id, canary and token count that the run will use. */
export interface Script {
  scenario: string;
  title: string;
  seed: number;
  api: ApiFormat;
  /** The first is the launch profile. */
  profiles: ScriptProfile[];
  /** `order` says whether the companion is loaded before or after the plugin. */
  companions: { name: Companion; order: "before" | "after" }[];
  /** Merged into each profile's config.yaml. */
  config: Record<string, unknown>;
  /** Merged last into a control's. */
  controlConfig?: Record<string, unknown>;
  steps: ScriptStep[];
  /** Every turn, subagents' included. */
  turns: ScriptTurn[];
  emits: ScriptEmit[];
  /** Replies for requests that carry no tools, used in rotation. Each has its own token counts. */
  auxiliary: ScriptReply[];
  canaries: Canary[];
  contents: Content[];
  /** What the homes and the environment hold beforehand. The first release had none. */
  user?: ScriptUser;
  /** Whether it is also run with other content. */
  otherContent?: boolean;
  /** Whether a step starts Hermes by its own command line. */
  startsHermes?: boolean;
  /** Whether sessions are offered all of the plugin's tools. */
  offersOwnTools?: boolean;
  /** The toolsets of the plugin's tools that it calls, by tool. */
  ownTools?: Record<string, string>;
  /** The items, as KIND:NAME or KIND, that it calls with no example. */
  unasked?: string[];
  expectFiles?: Record<string, FileExpectation>;
  /** Written before the run, by box path. */
  files: { path: string; text: string }[];
}

export interface ScriptProfile {
  name: string;
  /** Box path of its Hermes home. */
  home: string;
  /** Whether it enables the plugin. */
  subject: boolean;
  apiKey: string;
}

export type ScriptStep = { id: string } & (
  | { kind: "turn"; turn: string }
  | { kind: "parallel"; branches: ScriptStep[][] }
  /**
   * Arms a hold on the next callback of `plugin` for `hook`, after its body has run. With `at: "dispatch"` it stops the
   * dispatch before any callback; the hook `register` stops a load before `register()`. It ends at a `release`, or
   * when `others` more dispatches of the hook have ended.
   */
  | { kind: "hold"; hook: string; plugin: string; at: "callback" | "dispatch"; call?: string; others?: number }
  | { kind: "held" }
  | { kind: "release"; afterMs: number }
  | { kind: "reload"; profile: string }
  | { kind: "unload"; profile: string }
  | {
      kind: "emit";
      emits: string[];
      hook: string;
      profile: string;
      shape: PayloadShape;
      payload: Record<string, unknown>;
      content: string[];
    }
  | { kind: "command"; profile: string; run: string; expect: string[] }
  /** Interrupts a session, by its id, once one of its tools is running. */
  | { kind: "interrupt"; session: string }
  /** Has Hermes summarise a session's history, by an auxiliary request. */
  | { kind: "compress"; session: string; profile: string }
  | { kind: "fault"; fault: StorageFault }
  /** Both end the process. A later step starts a new one on the same homes. */
  | { kind: "exit" }
  | { kind: "kill" }
  | TopicStep
);

export function scriptCalls(script: Script): { turn: ScriptTurn; reply: ScriptReply; call: ScriptCall }[] {
  return script.turns.flatMap((turn) =>
    turn.replies.flatMap((reply) => reply.calls.map((call) => ({ turn, reply, call }))),
  );
}

export function flatSteps(steps: ScriptStep[]): ScriptStep[] {
  return steps.flatMap((step) => (step.kind === "parallel" ? [step, ...step.branches.flatMap(flatSteps)] : [step]));
}
