import { derived } from "../../../base/derived.ts";
import type { Evidence, Recording } from "../../../model/evidence.ts";
import { type EventOf, eventsOf } from "../../../model/history.ts";
import type { ScriptCall, ScriptReply } from "../../../model/script/dialogue.ts";
import type { ScriptEmit } from "../../../model/script/emit.ts";
import { flatSteps } from "../../../model/script/script.ts";
import type { EventKind } from "../../../model/vocabulary.ts";
import { wasAnswered } from "../interference/allowed.ts";
import { auxiliaryOf, type RanTurn, ranTools, turnsOf } from "../views.ts";
import { emitEvents } from "./emitted.ts";
import { type NestedCall, nestedCalls } from "./nested.ts";
import { reviewCause } from "./review.ts";

/** Something that happened, by the script and the wire, whether or not any hook told of it. */
export interface Expected {
  kind: EventKind;
  /** The script's id for the call, reply, turn or emit. */
  id: string;
  profile: string;
  process: number;
  /** Its dispatch belongs between these places in the history. */
  from: number;
  to: number;
  sessionId?: string;
  /** What is unusual about it. */
  cause?: string;
  /** A record of it is allowed, and not asked for. */
  optional?: boolean;
  ran?: RanTurn;
  call?: ScriptCall;
  wire?: EventOf<"wire">;
  emit?: ScriptEmit;
  nested?: NestedCall;
}

const END = Number.POSITIVE_INFINITY;

const CALL_CAUSES: Partial<Record<ScriptCall["outcome"], string>> = {
  unknown: "unknown-tool",
  malformed: "malformed-arguments",
  cancelled: "cancelled",
  timeout: "timeout",
};

export function replyCause({ kind, calls }: ScriptReply): string | undefined {
  // In a stream, Hermes takes arguments that are not JSON for a reply that was cut by length.
  if (calls.some(({ outcome }) => outcome === "malformed")) return "malformed-arguments";
  return kind === "length" ? "length" : kind === "cut" ? "cut-stream" : undefined;
}

const isServerError = ({ kind, httpStatus }: ScriptReply): boolean => kind === "error" && httpStatus >= 500;

const refusedCalls = ({ run }: Evidence): Set<unknown> =>
  new Set(eventsOf(run.history, "approval").flatMap(({ call, granted }) => (granted ? [] : call)));

/** In a batch, Hermes tells of a call's end from inside the middleware, which may answer without going there. */
const endsUnseen = (evidence: Evidence, call: ScriptCall): boolean =>
  wasAnswered(evidence, call) &&
  !eventsOf(evidence.run.history, "dispatch").some(
    ({ hook, values }) => hook === "post_tool_call" && values.tool_call_id === call.id,
  );

export const expectedEvents = derived((evidence: Evidence): Expected[] => {
  const sessions = new Set<string>();
  const ofTurns = turnsOf(evidence).flatMap((ran) => {
    const first = !sessions.has(ran.sessionId);
    sessions.add(ran.sessionId);
    return [...(first ? sessionEvents(ran) : []), ...turnEvents(evidence, ran)];
  });
  return [
    ...ofTurns,
    ...nestedCalls(evidence).flatMap(nestedEvents),
    ...auxiliaryEvents(evidence),
    ...emitEvents(evidence),
  ];
});

function inTurn(ran: RanTurn): Omit<Expected, "kind"> {
  const { turn, start, end, sessionId } = ran;
  return {
    id: turn.id,
    profile: turn.profile,
    process: start.process,
    from: start.seq,
    to: end?.seq ?? END,
    sessionId,
    ran,
  };
}

function sessionEvents(ran: RanTurn): Expected[] {
  const base = inTurn(ran);
  const { entry, parentCall } = ran.turn;
  const subagent: EventKind[] = parentCall ? ["subagent.start", "subagent.stop"] : [];
  return [
    { ...base, kind: "session.start" },
    // Only a command that runs one session and leaves has a moment at which the session is surely over.
    { ...base, kind: "session.finalize", to: END, cause: entry, optional: entry !== "chat" && entry !== "oneshot" },
    ...subagent.map((kind) => ({ ...base, kind, from: 0, to: END })),
  ];
}

/** The requests that the script has no reply for: those that the provider refused, and those of an unscripted review. */
function unscriptedRequests({ run }: Evidence, ran: RanTurn): Expected[] {
  const base = inTurn(ran);
  const wires = eventsOf(run.history, "wire").filter(
    ({ turn, seq }) => turn === ran.turn.id && base.from < seq && seq < base.to,
  );
  return wires.flatMap((wire, index): Expected[] => {
    const isRefused = wire.kind === "refused";
    const cause = isRefused ? "hard-error" : wire.kind === "unscripted" && reviewCause(ran);
    if (!cause) return [];
    const request = { ...base, id: `${base.id}.${cause}${index + 1}`, wire, cause, optional: isRefused };
    const kind = isRefused ? "request.error" : "request.end";
    return [
      { ...request, kind: "request.start", from: wires[index - 1]?.seq ?? base.from, to: wire.seq },
      { ...request, kind, from: wire.seq, to: wires[index + 1]?.seq ?? base.to },
    ];
  });
}

function turnEvents(evidence: Evidence, ran: RanTurn): Expected[] {
  const base = inTurn(ran);
  const refused = refusedCalls(evidence);
  const unscripted = unscriptedRequests(evidence, ran);
  const failed = unscripted.some(({ kind }) => kind === "request.error") || ran.requests.at(-1)?.reply.kind === "error";
  const cutShort = ran.end?.interrupted ? "interrupted" : failed ? "hard-error" : undefined;
  const events: Expected[] = [
    { ...base, kind: "turn.start", cause: reviewCause(ran) },
    { ...base, kind: "turn.end", cause: cutShort ?? reviewCause(ran) },
    ...unscripted,
  ];
  for (const [index, { wire, reply }] of ran.requests.entries()) {
    const [before, after] = [ran.requests[index - 1], ran.requests[index + 1]];
    const request = { ...base, id: reply.id, wire };
    const answered = { ...request, from: wire.seq, to: after?.wire.seq ?? base.to };
    const retryCause =
      before?.reply.kind === "cut" ? "cut-stream" : before?.reply.kind === "error" ? "retry" : undefined;
    events.push(
      { ...request, kind: "request.start", from: before?.wire.seq ?? base.from, to: wire.seq, cause: retryCause },
      {
        ...answered,
        kind: reply.kind === "error" || reply.kind === "cut" ? "request.error" : "request.end",
        cause: replyCause(reply) ?? (isServerError(reply) ? "server-error" : reviewCause(ran)),
      },
    );
    for (const call of reply.calls) {
      const cause = refused.has(call.id) ? "refused-by-user" : CALL_CAUSES[call.outcome];
      const tool = { ...answered, id: call.id, call, wire: undefined, to: END, cause };
      events.push({ ...tool, kind: "tool.start" }, { ...tool, kind: "tool.end", optional: endsUnseen(evidence, call) });
      const printed = ranTools(evidence).has(call.id) && !refused.has(call.id);
      if (call.tool === "terminal") events.push({ ...tool, kind: "terminal.output", optional: !printed });
    }
  }
  return events;
}

function nestedEvents(nested: NestedCall): Expected[] {
  const { id, ran, from, to, tool } = nested;
  const base = { ...inTurn(ran), id, from, to, nested, cause: "nested" };
  const output: Expected[] = tool === "terminal" ? [{ ...base, kind: "terminal.output", optional: true }] : [];
  return [{ ...base, kind: "tool.start" }, { ...base, kind: "tool.end" }, ...output];
}

/** Hermes accounts for a summary that the user asks for, and for its other requests, in different ways. */
export function auxiliaryCause({ script }: Evidence, { history }: Recording, { seq }: EventOf<"wire">): string {
  const last = history.findLast(
    (event) => event.seq < seq && (event.type === "step-start" || event.type === "step-end"),
  );
  const compressing =
    last?.type === "step-start" &&
    flatSteps(script.steps).some(({ id, kind }) => id === last.step && kind === "compress");
  return compressing ? "compression" : "auxiliary";
}

function auxiliaryEvents(evidence: Evidence): Expected[] {
  return auxiliaryOf(evidence).requests.flatMap((wire, index) => {
    const ran = turnsOf(evidence).findLast(({ start }) => start.seq < wire.seq);
    const profile = ran?.turn.profile ?? "default";
    const base = {
      id: `auxiliary${index + 1}`,
      profile,
      process: wire.process,
      from: wire.seq,
      to: wire.seq,
      cause: auxiliaryCause(evidence, evidence.run, wire),
      wire,
    };
    return (["request.start", "request.end"] as const).map((kind) => ({ ...base, kind }));
  });
}
