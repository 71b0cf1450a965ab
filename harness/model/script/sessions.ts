import type { StepWriter } from "../steps/define.ts";
import type { ScriptEmit } from "./emit.ts";
import { rawPayloads } from "./raw-payloads.ts";

const TURN_HOOKS = [
  "pre_llm_call",
  "llm_request",
  "pre_api_request",
  "post_api_request",
  "tool_request",
  "pre_tool_call",
  "post_tool_call",
  "transform_tool_result",
  "transform_llm_output",
  "post_llm_call",
  "on_session_end",
];
const SESSION_HOOKS = ["on_session_start", ...TURN_HOOKS, "on_session_finalize"];
/** Content gets an everyday size, so that keeping it shows. */
const FILLER = " plain filler text.".repeat(160);

/** Writes turns as raw dispatches, of the hooks that the plugin listens to. They share one payload for each hook. */
export function sessionWriter(profile: string, cause: string, { id, random, planter, inventory }: StepWriter) {
  const isHeard = (hook: string): boolean =>
    inventory.items.length === 0 || inventory.items.some(({ name }) => name === hook);
  const { usage, content, payloadOf } = rawPayloads(id, profile, "plain", random, planter);
  const slots = {
    prompt: content.prompt + FILLER,
    reply: content.reply + FILLER,
    result: JSON.stringify({ content: content.output + FILLER }),
    completed: true,
    interrupted: false,
    failed: false,
    exit_reason: "text_response(finish_reason=stop)",
    first_turn: false,
    parent_session: "",
  };
  const templates = Object.fromEntries(SESSION_HOOKS.map((hook) => [hook, payloadOf(hook, slots)]));
  const stem = random.word(8);
  const longSession = `session_${stem}`;
  const emits: ScriptEmit[] = [];
  const emit = (hooks: string[], sessionId: string, turn: number): void => {
    for (const hook of hooks.filter(isHeard)) {
      const own = (name: string, argument: string) =>
        argument in (templates[hook] ?? {}) ? `${name}_${stem}_${turn}` : undefined;
      emits.push({
        id: `${id}.${emits.length + 1}`,
        hook,
        profile,
        shape: "plain",
        burst: true,
        cause,
        sessionId,
        ...(hook === "pre_llm_call" && { firstTurn: turn === 1 || sessionId !== longSession }),
        turnId: own("turn", "turn_id"),
        callId: own("call", "tool_call_id"),
        requestId: own("request", "api_request_id"),
        ...(hook === "post_api_request" && { usage }),
      });
    }
  };
  return {
    templates,
    emits,
    longSession,
    /** Turn 1 starts the long session. */
    longTurn: (turn: number) => emit(turn === 1 ? ["on_session_start", ...TURN_HOOKS] : TURN_HOOKS, longSession, turn),
    wholeSession: (turn: number) => emit(SESSION_HOOKS, `${longSession}_${turn}`, turn),
  };
}
