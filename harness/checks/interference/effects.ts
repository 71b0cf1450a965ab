import type { Evidence, Recording } from "../../evidence/evidence.ts";
import { type EventOf, eventsOf } from "../../evidence/history.ts";
import { scriptCalls } from "../../script/script.ts";
import { type Check, derived, type Gap, judged } from "../check.ts";
import { callbacksOf, endOf, ranCalls, ranTurns, registrationsOf, SUBJECT } from "../views.ts";
import { difference, normalise } from "./normalise.ts";

const LATCH_REMEDY =
  "This dispatcher blocks a tool whenever it skips a pre_tool_call callback, as it does while the callback is running for another call. Do not register pre_tool_call on this pin; observe post_tool_call.";
/** Hermes makes these from the session or the time. */
const VOLATILE_FIELDS = ["prompt_cache_key", "metadata", "user"];

/** The callbacks that changed something, as the contract allows. */
const allowedChanges = derived(({ run, contract }: Evidence) =>
  callbacksOf(run).filter((callback) => {
    const changed = endOf(callback)?.detail !== undefined || Boolean(callback.leave?.mutated.length);
    return changed && contract.allow.changes.includes(callback.dispatch.hook);
  }),
);

/** The calls that the dispatcher blocked because it skipped the subject's callback. */
export const skippedGuards = derived(({ run }: Evidence): Set<unknown> => {
  const entered = new Set(callbacksOf(run).map(({ dispatch }) => dispatch));
  const skipped = eventsOf(run.history, "dispatch").filter(
    (each) => each.hook === "pre_tool_call" && each.listeners.includes(SUBJECT) && !entered.has(each),
  );
  return new Set(skipped.map(({ values }) => values.tool_call_id));
});

export function latchAdvice(evidence: Evidence, call: string): Pick<Gap, "cause" | "remedy"> {
  return skippedGuards(evidence).has(call) ? { cause: "overlap", remedy: LATCH_REMEDY } : {};
}

function resultsOf({ history }: Recording): Map<string, string> {
  return new Map(
    eventsOf(history, "wire")
      .toReversed()
      .flatMap(({ toolResults }) => Object.entries(toolResults ?? {})),
  );
}

export const toolsCheck: Check = {
  id: "interference.tools",
  proves: "Every tool call runs, or not, and gives the same result as with no plugin.",
  remedy: "Return None and leave `args` alone. If the plugin is meant to do this, list the hook under `allow.changes`.",
  observe(evidence) {
    const { run, control } = evidence;
    const calls = scriptCalls(evidence.script).filter(({ call }) => !call.guard?.startsWith("contract"));
    if (calls.length === 0) return null;
    const [ran, ranInControl] = [ranCalls(evidence, run), ranCalls(evidence, control)];
    const [results, controlResults] = [resultsOf(run), resultsOf(control)];
    const excused = new Set<unknown>(
      allowedChanges(evidence).map(({ dispatch }) => dispatch.values.tool_call_id ?? dispatch.hook),
    );
    const gaps = calls.flatMap(({ call: { id, tool, outcome }, turn }): Gap[] => {
      if (
        excused.has(id) ||
        excused.has(turn.parentCall) ||
        (tool === "terminal" && excused.has("transform_terminal_output"))
      )
        return [];
      const gap = (seen: string): Gap[] => [{ on: "tool", id, blame: "plugin", seen, ...latchAdvice(evidence, id) }];
      if (ran.has(id) !== ranInControl.has(id))
        return gap(ran.has(id) ? `${tool} ran, and with no plugin it does not` : `${tool} did not run`);
      // What an interrupted command says depends on how far it had come.
      if (outcome === "cancelled") return [];
      const [result, usual] = [normalise(results.get(id) ?? "", run), normalise(controlResults.get(id) ?? "", control)];
      return result === usual ? [] : gap(`${tool} gave ${difference(result, usual)}`);
    });
    return judged("every tool behaved as in the control", [{ on: "tool" }, { on: "tool", cause: "overlap" }], gaps);
  },
};

/** A request by top-level field, without the tool results, which interference.tools compares. */
function comparable(wire: EventOf<"wire">, recording: Recording, ownTools: Set<string>): Map<string, string> {
  const results = new Set(Object.values(wire.toolResults ?? {}));
  const isOwnTool = (item: { name?: string; function?: { name?: string } } | null): boolean =>
    ownTools.has(item?.name ?? item?.function?.name ?? "");
  const fields = Object.entries(JSON.parse(wire.body) as object).filter(([name]) => !VOLATILE_FIELDS.includes(name));
  return new Map(
    fields.map(([name, value]) => {
      if (typeof value === "number") return [name, String(value)];
      const kept = name === "tools" && Array.isArray(value) ? value.filter((tool) => !isOwnTool(tool)) : value;
      return [
        name,
        normalise(
          JSON.stringify(kept, (_, item) => (results.has(item) ? "" : item)),
          recording,
        ),
      ];
    }),
  );
}

export const turnsCheck: Check = {
  id: "interference.turns",
  proves: "Hermes sends the model the same requests, and gives the user the same replies, as with no plugin.",
  remedy: "Return None and change no payload. If the plugin is meant to do this, list the hook under `allow.changes`.",
  observe(evidence) {
    const { run, control } = evidence;
    const usual = ranTurns(evidence, control);
    if (usual.length === 0) return null;
    const seen = ranTurns(evidence, run);
    const requests = new Map(seen.flatMap((turn) => turn.requests.map(({ wire, reply }) => [reply.id, wire] as const)));
    const ends = new Map(seen.map(({ turn, end }) => [turn.id, end]));
    const ownTools = new Set(registrationsOf(run).flatMap(({ kind, name }) => (kind === "tool" ? name : [])));
    const changes = allowedChanges(evidence).map(({ dispatch }) => dispatch);
    // A change to a tool call shows only in its result; any other stays in the session's history.
    const changedSessions = new Set(
      changes.filter(({ values }) => !values.tool_call_id).map(({ values }) => values.session_id),
    );
    const changedCalls = new Set(changes.map(({ values }) => values.tool_call_id));
    const sessions = new Map(seen.map(({ turn, sessionId }) => [turn.id, sessionId]));

    const gaps: Gap[] = [];
    for (const { turn, requests: usualRequests } of usual) {
      if (changedSessions.has(sessions.get(turn.id) ?? "") || (turn.parentCall && changedCalls.has(turn.parentCall)))
        continue;
      const add = (on: string, id: string, text: string): number => gaps.push({ on, id, blame: "plugin", seen: text });
      for (const { wire, reply } of usualRequests) {
        const sent = requests.get(reply.id);
        if (!sent) add("request", reply.id, "the request was never sent");
        if (!sent || sent.body === wire.body) continue;
        const [ours, theirs] = [comparable(sent, run, ownTools), comparable(wire, control, ownTools)];
        const name = [...ours.keys(), ...theirs.keys()].find((field) => ours.get(field) !== theirs.get(field));
        if (name)
          add("request", reply.id, `its ${name} has ${difference(ours.get(name) ?? "", theirs.get(name) ?? "")}`);
      }
      const usualEnd = usual.findLast((each) => each.turn === turn)?.end;
      const [reply, usualReply] = [
        normalise(ends.get(turn.id)?.reply ?? "", run),
        normalise(usualEnd?.reply ?? "", control),
      ];
      if (reply !== usualReply) add("reply", turn.id, `the user got ${difference(reply, usualReply)}`);
    }
    for (const { turn } of eventsOf(run.history, "wire").filter(
      ({ kind, turn }) => kind === "unscripted" && turn && changes.length === 0,
    )) {
      gaps.push({ on: "request", id: turn ?? "", blame: "plugin", seen: "Hermes sent a request more" });
    }
    return judged("requests and replies are those of the control", [{ on: "request" }, { on: "reply" }], gaps);
  },
};
