import { derived } from "../../../base/derived.ts";
import { groupBy } from "../../../base/group-by.ts";
import type { Evidence } from "../../../model/evidence.ts";
import type { EventOf } from "../../../model/history.ts";
import type { LedgerRecord } from "../../../model/ledger-record.ts";
import type { DeliveryBucket, JoinStrength } from "../../../model/result.ts";
import { readLedger } from "../../../read/ledger/read.ts";
import { type Callback, callbacksOf, duringReload, endOf, placesOf } from "../views.ts";
import {
  mayBeLost,
  neverLoaded,
  overlapped,
  sideBySide,
  underStress,
  wasEnabled,
  wasListening,
} from "./circumstances.ts";
import { dispatchesFor } from "./dispatches.ts";
import { type Expected, expectedEvents } from "./expected.ts";
import { join } from "./join.ts";
import { type Stream, streamsOf } from "./streams.ts";

/** One event's way from the script to the ledger. */
export interface Trace {
  expected: Expected;
  hook: string;
  dispatch: EventOf<"dispatch"> | undefined;
  /** How many times Hermes told of it. */
  emitted: number;
  callbacks: Callback[];
  record: LedgerRecord | undefined;
  bucket: DeliveryBucket;
  /** What was unusual about it or its dispatch. */
  cause: string | undefined;
  /** False when the script or the contract asks for no record of it. It then counts in no bucket. */
  counted: boolean;
}

/** The places in the history that a finding about it points to. */
export const eventsOfTrace = ({ dispatch, expected, callbacks }: Trace): number[] =>
  placesOf(dispatch ?? { seq: expected.from }, ...callbacks.flatMap(({ enter, leave }) => [enter, leave]));

export interface TracedStream extends Stream {
  join: JoinStrength;
  traces: Trace[];
  duplicated: LedgerRecord[];
  invented: LedgerRecord[];
}

/** Puts every expected event in exactly one bucket, for each ledger mapping and each registered hook. */
export const traceEvents = derived((evidence: Evidence): TracedStream[] => {
  const byKind = groupBy(expectedEvents(evidence), ({ kind }) => kind);
  const callbacks = groupBy(callbacksOf(evidence.run), ({ dispatch }) => dispatch);
  const streams = streamsOf(evidence).map((stream): TracedStream => {
    const traces = (byKind.get(stream.kind) ?? [])
      .filter(stream.covers)
      .map((expected) => follow(evidence, stream, expected, callbacks));
    if (!stream.mapping) return { ...stream, join: "callback", traces, duplicated: [], invented: [] };

    // Records with no id could be of any event, so if some are missing, they are those that may be.
    const isShort = stream.records.length < traces.filter(({ callbacks }) => callbacks.length > 0).length;
    const isOwed = (trace: Trace): boolean => trace.counted && !(isShort && isExcused(evidence, trace));
    const rank = (trace: Trace): number =>
      trace.callbacks.length === 0 ? 3 : trace.bucket === "raised" ? 2 : isOwed(trace) ? 0 : 1;
    const likeliest = traces
      .map((trace) => ({ trace, rank: rank(trace), seq: trace.dispatch?.seq ?? 0 }))
      .sort((a, b) => a.rank - b.rank || a.seq - b.seq)
      .map(({ trace }) => trace);
    // When Hermes tells of an event twice, a second record of it has a cause.
    const repeats = traces.flatMap((trace) => Array.from({ length: trace.emitted - 1 }, () => ({ ...trace })));
    const { strength, records, duplicated, invented } = join(
      stream.kind,
      stream.mapping,
      [...likeliest, ...repeats],
      stream.records,
    );
    for (const trace of traces) {
      trace.record = records.get(trace);
      if (trace.record) trace.bucket = "recorded";
      else if (trace.dispatch && trace.callbacks.length > 0) {
        // A ledger may keep one start for a request that was sent again.
        trace.counted &&= trace.expected.cause !== "retry" && !isExcused(evidence, trace);
      }
    }
    return { ...stream, join: strength, traces, duplicated, invented };
  });
  markDrops(evidence, streams);
  return streams;
});

const isExcused = (evidence: Evidence, { expected, dispatch }: Trace): boolean =>
  dispatch !== undefined && mayBeLost(evidence, expected, dispatch);

/** Follows an event as far as the callback. */
function follow(
  evidence: Evidence,
  { hook, mapping }: Stream,
  expected: Expected,
  byDispatch: Map<EventOf<"dispatch">, Callback[]>,
): Trace {
  const dispatches = dispatchesFor(evidence, expected, hook);
  const [dispatch] = dispatches;
  const callbacks = (dispatch && byDispatch.get(dispatch)) ?? [];
  const seq = dispatch?.seq ?? Math.max(expected.from, expected.ran?.start.seq ?? 0);
  const absent = neverLoaded(evidence) ? "not-loaded" : duringReload(evidence, seq) ? "reload-window" : undefined;
  const met = ({ id }: EventOf<"dispatch">): boolean =>
    overlapped(evidence).has(id) || (callbacks.length === 0 && sideBySide(evidence).has(id));
  const overlap = dispatch && met(dispatch) ? "overlap" : undefined;

  let bucket: DeliveryBucket = mapping ? "lost" : "recorded";
  if (callbacks.some((callback) => endOf(callback)?.outcome === "raised")) bucket = "raised";
  else if (callbacks.length > 0)
    bucket = callbacks.some((callback) => endOf(callback)?.outcome === "awaitable") ? "lost" : bucket;
  else if (absent) bucket = "suppressed";
  else if (!wasListening(evidence, hook, expected, seq)) bucket = "lost";
  else bucket = dispatch ? "suppressed" : "never-emitted";

  return {
    expected,
    hook,
    dispatch,
    emitted: dispatches.length,
    callbacks,
    record: undefined,
    bucket,
    cause: absent ?? (bucket === "suppressed" ? overlap : expected.cause) ?? overlap ?? expected.cause,
    counted: !expected.optional && wasEnabled(evidence, expected, seq) && isKept(mapping, expected, dispatch),
  };
}

/** A ledger of violations keeps only the calls that have certain outcomes. One kept by session needs to be told which. */
function isKept(mapping: Stream["mapping"], { call }: Expected, dispatch: Trace["dispatch"]): boolean {
  if (mapping?.fields.session && !mapping.fields.call && call === undefined && dispatch?.values.session_id === "")
    return false;
  const outcome = dispatch?.values.status ?? (call?.guard === "contract-blocks" ? "blocked" : call?.outcome);
  return mapping?.only?.some((kept) => kept === outcome) ?? true;
}

export function reportedDrops(evidence: Evidence): number {
  return readLedger(evidence).records.reduce(
    (sum, { event, fields }) => sum + (event === "drop" ? (fields.dropped ?? 1) : 0),
    0,
  );
}

/** The callbacks that reached the plugin and left no record. One may have been meant to give several. */
export function unrecordedCallbacks(streams: TracedStream[]): Trace[][] {
  const missing = streams.flatMap(({ traces, mapping, ledger }) =>
    traces
      .filter((trace) => mapping && trace.bucket !== "recorded" && trace.callbacks.length > 0)
      .map((trace) => ({ trace, ledger })),
  );
  const groups = groupBy(missing, ({ trace, ledger }) => `${ledger} ${trace.dispatch?.id}`);
  return [...groups.values()].map((group) => group.map(({ trace }) => trace));
}

/** A drop report is a bare count, so it is spent first on the losses that a drop would best explain. */
function markDrops(evidence: Evidence, streams: TracedStream[]): void {
  const lost = unrecordedCallbacks(streams).filter(([trace]) => trace?.bucket === "lost" && trace.counted);
  const calm = ([trace]: Trace[]): number => Number(!trace || !underStress(evidence, trace.expected));
  for (const traces of lost.sort((a, b) => calm(a) - calm(b)).slice(0, Math.max(0, reportedDrops(evidence)))) {
    for (const trace of traces) trace.bucket = "dropped";
  }
}

/** Every event that has a record, whether or not one was asked for. */
export const recordedTraces = derived((evidence: Evidence) =>
  traceEvents(evidence).flatMap(({ traces, join }) =>
    traces.flatMap((trace) => (trace.record ? { ...trace, record: trace.record, join } : [])),
  ),
);
export type RecordedTrace = ReturnType<typeof recordedTraces>[number];
