import * as z from "zod";
import { LAUNCH_PROFILE } from "../box.ts";
import { profile } from "../dialogue.ts";
import type { Expectation } from "../expectation.ts";
import { RIVALS, type Rival } from "../race-events.ts";
import { NotApplicable } from "../script/not-applicable.ts";
import { ownToolCalls } from "../script/own-calls.ts";
import { rawPayloads } from "../script/raw-payloads.ts";
import { shorthand } from "../shorthand.ts";
import { splitCommand } from "../slash-command.ts";
import { type StepKind, type StepWriter, stepKind } from "./define.ts";

/** The hooks of a session that has one turn, with a request, a tool call and a subagent, in the order that Hermes has. */
export const SESSION_HOOKS = [
  "on_session_start",
  "pre_llm_call",
  "llm_request",
  "pre_api_request",
  "transform_api_error_classification",
  "api_request_error",
  "on_stream_start",
  "on_stream_delta",
  "on_stream_end",
  "post_api_request",
  "tool_request",
  "pre_tool_call",
  "pre_approval_request",
  "post_approval_response",
  "subagent_start",
  "subagent_stop",
  "post_tool_call",
  "transform_tool_result",
  "pre_verify",
  "transform_llm_output",
  "post_llm_call",
  "on_session_end",
  "on_session_finalize",
] as const;

/** What a session that goes well has in the slots that a lone payload leaves empty. */
const SESSION_SLOTS = {
  first_turn: true,
  parent_session: "",
  status_code: 429,
  reason: "rate_limit",
  retryable: true,
  delta: "Some text",
  subagent: "subagent",
  changed: [],
  completed: true,
  failed: false,
  interrupted: false,
  exit_reason: "text_response(finish_reason=stop)",
};
const OWN_SLOTS: Record<string, object> = { subagent_stop: { status: "completed" }, on_stream_end: { error: null } };

export const MAX_PREEMPTIONS = 3;
const MAX_ROUNDS = 10_000;
/** A round of the last three costs a load of the plugin, or a process. */
const DEFAULT_ROUNDS: Record<Rival, number> = {
  session: 2500,
  call: 300,
  threads: 80,
  reload: 40,
  unload: 40,
  own: 300,
  "first-use": 16,
};

const raceSchema = z
  .strictObject({
    against: z.enum(RIVALS).default("session").describe("What runs while a callback is stopped."),
    profile: profile.describe("The profile of the second session."),
    first: z.enum(SESSION_HOOKS).optional().describe("Stop only this hook's callback."),
    second: z
      .enum([...SESSION_HOOKS, "same"])
      .optional()
      .describe("Run only this hook's callback meanwhile."),
    schedule: z
      .array(z.int().min(0))
      .min(1)
      .max(MAX_PREEMPTIONS)
      .optional()
      .describe("One order in place of every line: how many lines the two callbacks run, by turns."),
    random: z
      .strictObject({ preemptions: z.int().min(1).max(MAX_PREEMPTIONS), seed: z.int().min(0).default(1) })
      .optional()
      .describe("Random schedules in place of every line."),
    rounds: z.int().min(1).max(MAX_ROUNDS).optional().describe("The most orders to try."),
  })
  .superRefine(({ against, profile, second, schedule, random }, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
    if (schedule && random) refuse("random", "give `schedule` or `random`, not both");
    if (profile !== LAUNCH_PROFILE && against !== "session") refuse("profile", "this needs `against: session`");
    for (const [key, value] of Object.entries({ second, schedule, random })) {
      if (value && against !== "session" && against !== "call") refuse(key, "this needs `against: session` or `call`");
    }
  });

/** A call of the plugin's own tool or slash command. */
export interface RacedCall {
  kind: "tool" | "command";
  name: string;
  payload: Record<string, unknown>;
  expect?: Expectation;
}

/** Only the calls that the contract gives, since each is made hundreds of times. */
function racedCalls({ contract, inventory, planter, id }: StepWriter): RacedCall[] {
  const tools = ownToolCalls(inventory, contract).flatMap(({ tool, args, expect, unasked }): RacedCall[] => {
    if (unasked) return [];
    const payload = { args: planter.fill(args, { profile: LAUNCH_PROFILE, origin: id }, 0) };
    return [{ kind: "tool", name: tool, payload, expect }];
  });
  const commands = contract.commands.map(({ run }): RacedCall => {
    const { name, words } = splitCommand(run);
    return { kind: "command", name, payload: { text: words.join(" ") } };
  });
  if (tools.length + commands.length === 0)
    throw new NotApplicable("the contract declares no commands, and no examples of tools");
  return [...tools, ...commands];
}

const race = stepKind(shorthand("against", raceSchema), (spec, writer) => {
  const { id, random, planter } = writer;
  const side = (profile: string) => {
    const { usage, payloadOf } = rawPayloads(id, profile, "plain", random, planter);
    const payloads = SESSION_HOOKS.map(
      (hook) => [hook, payloadOf(hook, { ...SESSION_SLOTS, ...OWN_SLOTS[hook] })] as const,
    );
    return { profile, usage, payloads: Object.fromEntries(payloads) };
  };
  const rounds = spec.rounds ?? DEFAULT_ROUNDS[spec.against];
  const sides = { A: side(LAUNCH_PROFILE), B: side(spec.profile) };
  return { ...spec, rounds, sides, ...(spec.against === "own" && { calls: racedCalls(writer) }) };
});

/** Steps that force an order on callbacks that run at once. */
export const racesSteps = { race } satisfies Record<string, StepKind>;

export type RaceStep = { id: string } & ReturnType<typeof race.compile>;
