import { derived } from "../../base/derived.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Evidence, Recording } from "../../model/evidence.ts";
import { type EventOf, eventsOf } from "../../model/history.ts";
import { toolsIn } from "../../model/offered-tools.ts";
import type { ScriptCall, ScriptReply, ScriptTurn } from "../../model/script/dialogue.ts";
import { flatSteps, type ScriptStep, scriptCalls } from "../../model/script/script.ts";

export const SUBJECT = "subject";

/** One call of one of the plugin's callbacks. */
export interface Callback {
  dispatch: EventOf<"dispatch">;
  enter: EventOf<"enter">;
  /** Undefined if it never came back. */
  leave: EventOf<"leave"> | undefined;
  awaited: EventOf<"awaited"> | undefined;
}

export const callbacksOf = derived(({ history }: Recording): Callback[] => {
  const dispatches = new Map(eventsOf(history, "dispatch").map((event) => [event.id, event]));
  const leaves = new Map(eventsOf(history, "leave").map((event) => [event.enter, event]));
  const awaits = new Map(eventsOf(history, "awaited").map((event) => [event.enter, event]));
  return eventsOf(history, "enter").flatMap((enter) => {
    const dispatch = dispatches.get(enter.dispatch);
    return dispatch && enter.plugin === SUBJECT
      ? { dispatch, enter, leave: leaves.get(enter.id), awaited: awaits.get(enter.id) }
      : [];
  });
});

/** How a callback ended, after any await. */
export const endOf = ({ leave, awaited }: Callback): Pick<EventOf<"leave">, "outcome" | "detail"> | undefined =>
  awaited ?? leave;

export const registrationsOf = derived(({ history }: Recording) =>
  eventsOf(history, "register").filter(({ plugin }) => plugin === SUBJECT),
);

/** The hooks and middleware that the plugin registered. */
export const hooksOf = derived(
  (recording: Recording) =>
    new Set(
      registrationsOf(recording).flatMap(({ kind, name }) => (kind === "hook" || kind === "middleware" ? name : [])),
    ),
);

/** Each load of the plugin, with what it registered then. A plugin need not register the same each time. */
export const generationsOf = derived((recording: Recording) => {
  const begun = eventsOf(recording.history, "loading").filter(({ plugin }) => plugin === SUBJECT);
  const loadOf = ({ seq, profile }: EventOf<"register">) => lastLoad(begun, { seq, profile });
  const byLoad = groupBy(registrationsOf(recording), loadOf);
  const ends = eventsOf(recording.history, "load").filter(({ plugin }) => plugin === SUBJECT);
  // Two sessions may each load a provider at once. What both register then counts for the later load.
  const isOvertaken = ({ seq, process, profile }: EventOf<"loading">, next?: EventOf<"loading">): boolean =>
    next?.process === process && next.profile === profile && !ends.some((end) => seq < end.seq && end.seq < next.seq);
  return begun
    .filter((loading, index) => byLoad.has(loading) || !isOvertaken(loading, begun[index + 1]))
    .map((loading) => ({ ...loading, registered: byLoad.get(loading) ?? [] }));
});

/** The load that serves a profile at a place in the history: its own, or one that the profiles share. */
export function lastLoad<Load extends EventOf<"loading">>(
  loads: Load[],
  at: { seq: number; profile: string },
): Load | undefined {
  const earlier = loads.filter(({ seq }) => seq < at.seq);
  const current = earlier.filter(({ process }) => process === earlier.at(-1)?.process);
  return current.findLast(({ profile }) => profile === at.profile) ?? current.at(-1);
}

/** A turn as it ran. Hermes may run a subagent's twice. */
export interface RanTurn {
  turn: ScriptTurn;
  start: EventOf<"turn-start">;
  end: EventOf<"turn-end"> | undefined;
  sessionId: string;
  requests: { wire: EventOf<"wire">; reply: ScriptReply }[];
}

export function ranTurns({ script }: Evidence, { history }: Recording): RanTurn[] {
  const turns = new Map(script.turns.map((turn) => [turn.id, turn]));
  const replies = new Map(script.turns.flatMap((turn) => turn.replies.map((reply) => [reply.id, reply] as const)));
  const bySession = new Map<string, RanTurn>();
  const byTurn = new Map<string, RanTurn>();
  const ran: RanTurn[] = [];
  for (const event of history) {
    if (event.type === "turn-start") {
      const turn = event.turn === null ? bySession.get(event.sessionId)?.turn : turns.get(event.turn);
      if (!turn) continue;
      const one: RanTurn = { turn, start: event, end: undefined, sessionId: event.sessionId, requests: [] };
      ran.push(one);
      bySession.set(event.sessionId, one);
      byTurn.set(turn.id, one);
    } else if (event.type === "turn-end") {
      const one = bySession.get(event.sessionId) ?? byTurn.get(event.turn ?? "");
      if (one) one.end = event;
    } else if (event.type === "wire" && event.kind === "scripted") {
      const reply = replies.get(event.reply ?? "");
      if (reply) byTurn.get(event.turn ?? "")?.requests.push({ wire: event, reply });
    }
  }
  return ran;
}

export const turnsOf = derived((evidence: Evidence) => ranTurns(evidence, evidence.run));

/** The auxiliary requests that Hermes made. Any beyond the control's number are the plugin's own. */
export const auxiliaryOf = derived(({ run, control }: Evidence) => {
  const [ours, theirs] = [run, control].map(({ history }) =>
    eventsOf(history, "wire").filter(({ kind }) => kind === "auxiliary"),
  );
  return { requests: (ours ?? []).slice(0, theirs?.length), mixed: (ours?.length ?? 0) > (theirs?.length ?? 0) };
});

/** The calls whose tool ran, by its handler having been reached or by the file that it makes. */
export function ranCalls(evidence: Evidence, recording: Recording): Set<string> {
  const files = new Set(recording.files.map(({ path }) => path));
  const byEffect = scriptCalls(evidence.script).filter(({ call }) => call.effect && files.has(call.effect));
  return new Set([
    ...eventsOf(recording.history, "executed").flatMap(({ call }) => call ?? []),
    ...byEffect.map(({ call }) => call.id),
  ]);
}

export const ranTools = derived((evidence: Evidence) => ranCalls(evidence, evidence.run));

/** The calls that the model asked for, in the run. */
export const askedCalls = derived((evidence: Evidence): { call: ScriptCall; ran: RanTurn; seq: number }[] =>
  turnsOf(evidence).flatMap((ran) =>
    ran.requests.flatMap(({ wire, reply }) => reply.calls.map((call) => ({ call, ran, seq: wire.seq }))),
  ),
);

export interface RanStep {
  step: ScriptStep;
  from: number;
  to: number;
  outcome: EventOf<"step-end">["outcome"] | undefined;
}

export const stepsOf = derived(({ script, run }: Evidence): RanStep[] => {
  const starts = new Map(eventsOf(run.history, "step-start").map((event) => [event.step, event.seq]));
  const ends = new Map(eventsOf(run.history, "step-end").map((event) => [event.step, event]));
  return flatSteps(script.steps).flatMap((step) => {
    const [from, end] = [starts.get(step.id), ends.get(step.id)];
    return from === undefined ? [] : { step, from, to: end?.seq ?? Number.POSITIVE_INFINITY, outcome: end?.outcome };
  });
});

export const wasShortened = derived((evidence: Evidence) =>
  stepsOf(evidence).some(({ outcome }) => outcome === "shortened"),
);

const reloadsOf = derived((evidence: Evidence) => stepsOf(evidence).filter(({ step }) => step.kind === "reload"));

export function duringReload(evidence: Evidence, seq: number): boolean {
  return reloadsOf(evidence).some(({ from, to }) => from < seq && seq < to);
}

/** Where in the history the plugin's storage was broken. */
export const storageFaultAt = derived(
  (evidence: Evidence): number =>
    stepsOf(evidence).find(
      ({ step, outcome }) =>
        step.kind === "fault" && outcome === "done" && step.fault !== "torn-line" && step.fault !== "aged-ledger",
    )?.from ?? Number.POSITIVE_INFINITY,
);

export const mappingsOf = ({ contract }: Evidence) => contract.ledgers.flatMap(({ records }) => records);

/** What a dispatch was about, for a finding. */
export function aboutOf({ emit, values, id }: EventOf<"dispatch">): string {
  return (
    emit ?? String(values.tool_call_id || values.api_request_id || values.child_session_id || values.session_id || id)
  );
}

export const offeredTools = derived(({ body }: EventOf<"wire">) => new Set(toolsIn(body)));

/** The places in the history of those events that there are. */
export const placesOf = (...events: ({ seq: number } | undefined)[]): number[] =>
  events.flatMap((event) => event?.seq ?? []);

/** Each tool's result as the model first got it, by call id. */
export function resultsOf({ history }: Recording): Map<string, string> {
  return new Map(
    eventsOf(history, "wire")
      .toReversed()
      .flatMap(({ toolResults }) => Object.entries(toolResults ?? {})),
  );
}
