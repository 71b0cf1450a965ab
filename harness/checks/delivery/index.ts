import type { Evidence } from "../../evidence/evidence.ts";
import { eventsOf } from "../../evidence/history.ts";
import { readLedger } from "../../evidence/ledger/read.ts";
import type { LedgerRecord } from "../../evidence/ledger-record.ts";
import { distinct } from "../../group-by.ts";
import { EVENT_HOOKS } from "../../spec/vocabulary.ts";
import { type Check, type Gap, inconclusive, judged, type Observation, skipped } from "../check.ts";
import { aboutOf, callbacksOf, endOf, hooksOf, stepsOf } from "../views.ts";
import { overlapped, underStress } from "./circumstances.ts";
import { type Trace, traceEvents } from "./trace.ts";

export const NO_LEDGER = "the contract declares no ledger";
const NO_EVENTS = "nothing in this scenario is for the plugin's hooks";

const counted = (evidence: Evidence): Trace[] =>
  traceEvents(evidence).flatMap(({ traces }) => traces.filter((trace) => trace.counted));
const placeOf = ({ file, index }: Pick<LedgerRecord, "file"> & { index?: number }): string =>
  index ? `${file}:${index}` : file;

/** Judges traces, of which two ledgers may share one dispatch. */
function judgeTraces(
  summary: string,
  traces: Trace[],
  gapOf: (trace: Trace) => Pick<Gap, "blame" | "seen"> | false,
): Observation {
  if (traces.length === 0) return skipped(NO_EVENTS);
  const gaps = new Map<string, Gap>();
  for (const trace of traces) {
    const found = gapOf(trace);
    const { hook: on, cause, expected } = trace;
    if (found)
      gaps.set(`${on} ${expected.id} ${expected.from} ${found.seen}`, { on, cause, id: expected.id, ...found });
  }
  return judged(
    summary,
    traces.map(({ hook, cause }) => ({ on: hook, cause })),
    [...gaps.values()],
  );
}

/** A hook other than the usual one is the plugin's own choice, and so are the events that it does not tell of. */
export function blameForSilence({ hook, expected, cause }: Trace): Gap["blame"] {
  return hook === EVENT_HOOKS[expected.kind] ||
    hook.startsWith("llm_") ||
    hook === "tool_request" ||
    cause === undefined
    ? "hermes"
    : "plugin";
}

const emitted: Check = {
  id: "delivery.emitted",
  proves: "Hermes emits one hook for every session, turn, request, tool call and subagent that the plugin listens for.",
  remedy: "A plugin cannot see this event. Report it to Hermes, and declare it as a limitation in pins.yaml.",
  observe: (evidence) =>
    judgeTraces(
      "Hermes emitted every expected event once",
      counted(evidence).filter(
        ({ hook, dispatch, bucket }) => hooksOf(evidence.run).has(hook) && (dispatch || bucket !== "suppressed"),
      ),
      (trace) => {
        if (trace.emitted > 1) return { blame: "hermes", seen: `Hermes emitted ${trace.hook} ${trace.emitted} times` };
        return (
          trace.bucket === "never-emitted" && {
            blame: blameForSilence(trace),
            seen: `Hermes never emitted ${trace.hook}`,
          }
        );
      },
    ),
};

const dispatched: Check = {
  id: "delivery.dispatched",
  proves: "Every event that Hermes emits reaches the plugin's callback, even while another call of it is running.",
  remedy:
    "The dispatcher skipped the callback, which no plugin can count. Use another Hermes, or declare it in pins.yaml.",
  observe(evidence) {
    const traces = counted(evidence).filter(({ callbacks, bucket }) => callbacks.length > 0 || bucket === "suppressed");
    const observation = judgeTraces("every emitted event reached the callback", traces, ({ bucket, hook }) => {
      return bucket === "suppressed" && { blame: "hermes", seen: `the dispatcher suppressed ${hook}` };
    });
    const missed = missedOverlap(evidence);
    const clean = observation.outcome !== "judged" || observation.gaps.length === 0;
    return clean && missed
      ? inconclusive(`a ${missed} callback was held, but no other call of it came meanwhile`)
      : observation;
  },
};

/** A hook whose callback was held to force an overlap that did not come. */
function missedOverlap(evidence: Evidence): string | undefined {
  const dispatches = eventsOf(evidence.run.history, "dispatch");
  const held = new Set(eventsOf(evidence.run.history, "held").map(({ step }) => step));
  return stepsOf(evidence)
    .flatMap(({ step }) =>
      step.kind === "hold" && step.at === "callback" && step.plugin === "subject" && held.has(step.id) ? step.hook : [],
    )
    .find(
      (hook) =>
        hook !== "register" && !dispatches.some((each) => each.hook === hook && overlapped(evidence).has(each.id)),
    );
}

/** Why an event that Hermes delivered, or would have, has no record. */
export function lossOf(evidence: Evidence, { bucket, expected, hook, callbacks }: Trace): string | undefined {
  if (bucket === "raised") return `the ${hook} callback raised, and there is no ${expected.kind} record`;
  if (bucket === "dropped" && !underStress(evidence, expected))
    return `${expected.kind} was dropped and reported, under no stress`;
  if (bucket !== "lost") return undefined;
  return callbacks.length > 0
    ? `${expected.kind} was lost silently`
    : `there is no ${expected.kind} record, and no ${hook} callback`;
}

const recorded: Check = {
  id: "delivery.recorded",
  proves: "Every event that reaches the plugin is in its ledger, or, under a burst or a fault, is reported as dropped.",
  remedy: "Write the record before the turn ends, since `hermes -z` runs no exit handlers, and count what you drop.",
  observe(evidence) {
    if (evidence.subject === null) return null;
    if (evidence.contract.ledgers.length === 0) return skipped(NO_LEDGER);
    const streams = traceEvents(evidence).filter(({ mapping }) => mapping);
    const traces = streams
      .flatMap((stream) => stream.traces)
      .filter(({ counted, bucket }) => counted && bucket !== "never-emitted" && bucket !== "suppressed");
    const dropped = traces.filter(({ bucket }) => bucket === "dropped").length;
    const joins = distinct(streams.map(({ join }) => join)).join(", ");
    return judgeTraces(
      `${traces.length - dropped} recorded and ${dropped} reported as dropped; joined by ${joins}`,
      traces,
      (trace) => {
        const seen = lossOf(evidence, trace);
        return seen !== undefined && { blame: "plugin", seen };
      },
    );
  },
};

const unique: Check = {
  id: "delivery.unique",
  proves: "Every record has a cause of its own: none is written twice, and none is invented.",
  remedy:
    "Write one record per event, under the id that the hook gave. After a reload, the old code must stop writing.",
  observe(evidence) {
    const streams = traceEvents(evidence).filter(({ records }) => records.length > 0);
    if (streams.length === 0) return null;
    const gaps = streams.flatMap((stream) =>
      (["duplicated", "invented"] as const).flatMap((cause) =>
        stream[cause].map((record): Gap => {
          const { call, request, child_session, turn, session } = record.fields;
          const id = call ?? request ?? child_session ?? turn ?? session ?? placeOf(record);
          return {
            on: stream.hook,
            cause,
            id,
            blame: "plugin",
            seen: `the ${stream.kind} record at ${placeOf(record)} is ${cause}`,
          };
        }),
      ),
    );
    const exercised = streams.flatMap(({ hook }) => ["duplicated", "invented"].map((cause) => ({ on: hook, cause })));
    return judged("no record is duplicated or invented", exercised, gaps);
  },
};

const readable: Check = {
  id: "delivery.readable",
  proves: "Every record in the ledger can be read. Only a kill may leave a torn last line.",
  remedy:
    "Write each record whole, as strict JSON, under one lock. After a restart, begin on a new line or in a new file.",
  observe(evidence) {
    const { records, problems } = readLedger(evidence);
    if (records.length + problems.length === 0) return null;
    const killed = eventsOf(evidence.run.history, "exit").some(({ how }) => how === "kill");
    const bad = problems.filter(({ kind }) => kind === "malformed" || (kind === "torn" && !killed));
    const gaps = bad.map(
      (problem): Gap => ({ on: "ledger", id: placeOf(problem), blame: "plugin", seen: problem.message }),
    );
    return judged("every record could be read", [{ on: "ledger" }], gaps);
  },
};

const awaited: Check = {
  id: "delivery.awaited",
  proves: "The body of every async callback runs.",
  remedy: "This Hermes does not await callbacks. Register a plain function.",
  observe(evidence) {
    const calls = callbacksOf(evidence.run).filter(({ leave }) => leave?.outcome === "awaitable");
    if (calls.length === 0) return null;
    const gaps = calls
      .filter((callback) => endOf(callback)?.outcome === "awaitable")
      .map(
        ({ dispatch }): Gap => ({
          on: dispatch.hook,
          id: aboutOf(dispatch),
          blame: "plugin",
          seen: `the async ${dispatch.hook} callback never ran`,
        }),
      );
    return judged(
      "every async callback ran",
      calls.map(({ dispatch }) => ({ on: dispatch.hook })),
      gaps,
    );
  },
};

/** What could not be read might hold anything, so a check of the ledger can then neither pass nor fail. */
export function onWholeLedger(check: Check): Check {
  const observe: Check["observe"] = (evidence) => {
    const unread = readLedger(evidence).problems.find(({ kind }) => kind === "unreadable");
    const observation = check.observe(evidence);
    return unread && observation
      ? inconclusive(`${placeOf(unread)} could not be read: ${unread.message}`, "plugin")
      : observation;
  };
  return { ...check, observe };
}

export const deliveryChecks: Check[] = [
  emitted,
  dispatched,
  ...[recorded, unique, readable].map(onWholeLedger),
  awaited,
];
