import { derived } from "../../../base/derived.ts";
import type { Evidence } from "../../../model/evidence.ts";
import { CONTEXT_METHODS } from "../../../model/hermes.ts";
import { eventsOf } from "../../../model/history.ts";
import type { ScriptCall } from "../../../model/script/dialogue.ts";
import { nestsCalls } from "../../../model/script/nested.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { type OwnCall, ownCallsOf } from "../inventory/calls.ts";
import { callbacksOf, endOf, ranTools, registrationsOf } from "../views.ts";

export const ALL_CHANGED = "the plugin changed all of it, as its contract allows";

/** The callbacks that changed something, as the contract allows. */
export const allowedChanges = derived(({ run, contract }: Evidence) =>
  callbacksOf(run).filter((callback) => {
    const changed = endOf(callback)?.detail !== undefined || Boolean(callback.leave?.mutated.length);
    return changed && contract.allow.changes.includes(callback.dispatch.hook);
  }),
);

const pathOf = ({ argumentsText }: ScriptCall): string | undefined => /"path":"[^"]+"/.exec(argumentsText)?.[0];

/** The calls that go otherwise only because the plugin stopped an earlier one, as it may: one on the same file, or one that an interrupt would have skipped. */
export const afterBlocks = derived((evidence: Evidence): Set<string> => {
  const changed = new Set(allowedChanges(evidence).map(({ dispatch }) => dispatch.values.tool_call_id));
  const calls = scriptCalls(evidence.script);
  const later = calls.flatMap(({ call, turn }, index) => {
    if (ranTools(evidence).has(call.id) || !(changed.has(call.id) || call.guard === "contract-blocks")) return [];
    const follows = (other: (typeof calls)[number]): boolean =>
      (call.outcome === "cancelled" && other.turn === turn) ||
      (pathOf(call) !== undefined && pathOf(other.call) === pathOf(call));
    return calls.slice(index + (call.outcome === "cancelled" ? 0 : 1)).filter(follows);
  });
  return new Set(later.map(({ call }) => call.id));
});

/** Whether the plugin changed a call from this hook, as it may. */
export const wasChanged = (evidence: Evidence, { id }: ScriptCall, hook: string): boolean =>
  allowedChanges(evidence).some(({ dispatch }) => dispatch.hook === hook && dispatch.values.tool_call_id === id);

/** Whether the plugin's middleware answered a call in place of the tool, as it may. */
export const wasAnswered = (evidence: Evidence, call: ScriptCall): boolean =>
  !ranTools(evidence).has(call.id) && wasChanged(evidence, call, "tool_execution");

/** Whether an allowed change before `seq`, to a call or to one that its script made, may have decided how it ended. */
export function wasSteered(evidence: Evidence, call: ScriptCall, seq: number): boolean {
  const touches = ({ tool_call_id: id, tool_name: tool }: Record<string, unknown>): boolean =>
    id ? id === call.id : tool !== undefined && nestsCalls(call);
  return (
    afterBlocks(evidence).has(call.id) ||
    allowedChanges(evidence).some(({ dispatch }) => dispatch.seq < seq && touches(dispatch.values))
  );
}

/** The turns that ended because the provider refused a request, which inventory.requests reports. */
export const refusedTurns = derived(
  ({ run }: Evidence) =>
    new Set(eventsOf(run.history, "wire").flatMap(({ kind, turn }) => (kind === "refused" ? turn : []))),
);

/** Whether the plugin added to the conversation, or shortened it, as its kind exists to do. */
export function shapesContext(evidence: Evidence): boolean {
  const didShape = ({ call: { method = "" }, end }: OwnCall): boolean =>
    CONTEXT_METHODS.includes(method) && end?.detail !== "" && end?.outcome === "returned";
  return (
    ownCallsOf(evidence).some(didShape) ||
    registrationsOf(evidence.run).some(({ kind }) => kind === "system_prompt_section")
  );
}

/** A message has no session yet when it is changed or dropped, and what follows in any session may depend on it. */
export const changedMessages = (evidence: Evidence): boolean =>
  allowedChanges(evidence).some(({ dispatch }) => dispatch.hook === "pre_gateway_dispatch");
