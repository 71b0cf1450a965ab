import { derived } from "../../base/derived.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { eventsOf } from "../../model/history.ts";
import type { Site, SourceLine } from "../../model/problem.ts";
import { readLedger } from "../../read/ledger/read.ts";
import { type Trace, traceEvents } from "../checks/delivery/trace.ts";
import { callbacksOf, storageFaultAt } from "../checks/views.ts";
import type { Behind } from "./behind.ts";
import { lineKey } from "./frames.ts";
import { quoted, type Sources } from "./sources.ts";

/** How a callback that lost an event went another way than those before it. */
export interface Detour {
  /** The lines that ran for the first time since the last event that was recorded, in order. */
  newLines: SourceLine[];
  /** How far it got, if it never came to the ledger, as the other callbacks of its hook did. */
  stoppedAt?: SourceLine;
  /** The storage was broken, so that only a handler of errors bears on the loss. */
  faulted: boolean;
}

const detoursOf = derived((evidence: Evidence): Map<string, Detour> => {
  const { history } = evidence.run;
  const traces = traceEvents(evidence).flatMap((stream) => (stream.mapping ? stream.traces : []));
  const traceOf = new Map(traces.flatMap((trace) => trace.callbacks.map(({ enter }) => [enter.id, trace] as const)));
  const ledgers = new Set(readLedger(evidence).records.map(({ file }) => file));
  const wrote = new Set(eventsOf(history, "access").flatMap(({ target, enter }) => (ledgers.has(target) ? enter : [])));
  const own = new Set(callbacksOf(evidence.run).map(({ enter }) => enter.id));
  const [ran, detours, lastRecorded] = [new Set<string>(), new Map<string, Detour>(), new Map<string, string>()];
  let newLines: SourceLine[] = [];
  let latest: SourceLine | undefined;
  for (const event of history) {
    if (event.type === "enter") latest = undefined;
    if (event.type === "load") newLines = [];
    if (event.type === "lines") {
      const lines = Object.entries(event.ran).flatMap(([file, numbers]) => numbers.map((line) => ({ file, line })));
      newLines.push(...lines.filter((line) => !ran.has(lineKey(line))));
      for (const line of lines) ran.add(lineKey(line));
      latest = lines.at(-1);
    }
    if (event.type !== "leave" || !own.has(event.enter)) continue;
    const trace: Trace | undefined = traceOf.get(event.enter);
    if (trace?.bucket === "recorded") lastRecorded.set(trace.hook, event.enter);
    const faulted = event.seq > storageFaultAt(evidence);
    if (trace?.bucket === "lost" && (faulted || lastRecorded.size > 0)) {
      const stopped = wrote.has(lastRecorded.get(trace.hook) ?? "") && !wrote.has(event.enter);
      detours.set(event.enter, { newLines, faulted, stoppedAt: stopped ? latest : undefined });
    }
    // A count of drops that is too low covers the first losses, in which the handler first ran.
    if (trace?.bucket !== "dropped") newLines = [];
  }
  return detours;
});

export function detourOf(evidence: Evidence, gap: Gap, { callbacks: [callback] }: Behind): Detour | undefined {
  const detour = callback && detoursOf(evidence).get(callback.enter.id);
  // A loss with a remedy of its own may have come later, as by a kill, whatever way the callback went.
  return detour && gap.remedy && !detour.faulted ? { ...detour, newLines: [] } : detour;
}

/**
 * A handler of errors, or a return under a condition, that first ran for a lost event. Else where its callback stopped.
 * `usual` are the lines that also ran in a scenario with no loss.
 */
export function wayOutOf({ newLines, stoppedAt, faulted }: Detour, sources: Sources, usual: Set<string>): Site[] {
  const wayOut = newLines.find((place) => {
    const [condition = "", statement] = quoted(sources, place).code ?? [];
    return statement !== undefined && (!faulted || condition.startsWith("except")) && !usual.has(lineKey(place));
  });
  if (wayOut) return [{ kind: "left", frames: [wayOut] }];
  return stoppedAt ? [{ kind: "reached", frames: [stoppedAt] }] : [];
}
