import type { ScriptEmit } from "../../model/script/emit.ts";
import { asSent } from "../hosts/emit-command.ts";
import type { StepTools } from "./performer.ts";

function replayed({ id, hook, sessionId, turnId, callId, requestId, firstTurn }: ScriptEmit) {
  const ids = { session_id: sessionId, turn_id: turnId, tool_call_id: callId, api_request_id: requestId };
  return { id, hook, own: { ...ids, is_first_turn: firstTurn } };
}

/** The arguments of `life.replay` for all of a step's dispatches. */
export function replayOf(
  { id, profile, templates }: { id: string; profile: string; templates: Record<string, object> },
  { pin, script, worker }: StepTools,
) {
  const texts = Object.entries(templates).map(
    ([hook, payload]) => [hook, JSON.stringify(asSent(pin, worker.endpoint, hook, payload))] as const,
  );
  const emits = script.emits.filter((emit) => emit.id.startsWith(`${id}.`)).map(replayed);
  return { profile, templates: Object.fromEntries(texts), emits };
}
