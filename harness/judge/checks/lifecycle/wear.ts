import { groupBy } from "../../../base/group-by.ts";
import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { bytesPerTurn, growingTables } from "../../../model/growth.ts";
import { type EventOf, eventsOf } from "../../../model/history.ts";
import { budgetsOf } from "../../../model/promises.ts";
import { type Check, inconclusive, judged, skipped } from "../check.ts";
import { type Callback, callbacksOf, placesOf, stepsOf } from "../views.ts";

const UNHEARD = "the plugin listens to none of the hooks of a turn";
/** Caches and a busy machine change what a call costs, but not by this much. */
const SLOWDOWN = { times: 2.5, eachHalf: 1.35 };
const MIN_RISE = { ms: 1, bytes: 32 * 1024 };

/** Each `wear` step that ran, with the callbacks that it caused. */
function wornBy(evidence: Evidence): { id: string; longSession: string; cutShort: boolean; callbacks: Callback[] }[] {
  return stepsOf(evidence).flatMap(({ step, from, to, outcome }) =>
    step.kind === "wear"
      ? {
          id: step.id,
          longSession: step.longSession,
          cutShort: outcome === "timeout",
          callbacks: callbacksOf(evidence.run).filter(({ enter }) => from < enter.seq && enter.seq < to),
        }
      : [],
  );
}

function grewMost(heaps: EventOf<"heap">[]): string | undefined {
  const [before = {}, after = {}] = [heaps[0]?.byType, heaps.at(-1)?.byType];
  const growth = (type: string): number => (after[type] ?? 0) - (before[type] ?? 0);
  return Object.keys(after).sort((a, b) => growth(b) - growth(a))[0];
}

const kibibytes = (bytes: number): string => `${Math.round(bytes / 1024)} KiB`;

export const memoryCheck: Check = {
  id: "lifecycle.memory",
  proves: "Over a long session and many short ones, the plugin's memory stops growing.",
  remedy:
    "Forget a session at `on_session_finalize`, and bound each cache and buffer. If it is bounded further out, raise `promises.memory_per_turn_bytes`.",
  observe(evidence) {
    const worn = wornBy(evidence);
    if (worn.length === 0 || evidence.subject === null) return null;
    if (worn.some(({ cutShort }) => cutShort))
      return inconclusive("it grew so slow, or started so many threads, that the turns were cut short", "plugin");
    const { promises } = evidence.contract;
    const budget = budgetsOf(promises).memory_per_turn_bytes;
    const measured = worn.flatMap(({ id, callbacks }) => {
      const heaps = eventsOf(evidence.run.history, "heap").filter(({ step }) => step === id);
      const growth = bytesPerTurn(heaps);
      return growth === undefined || callbacks.length === 0 ? [] : { heaps, growth };
    });
    if (measured.length === 0) return skipped(UNHEARD);
    const gaps = measured.flatMap(({ heaps, growth }): Gap[] => {
      const [turns, tables] = [heaps.at(-1)?.turns, growingTables(heaps)];
      const gap = (id: string, seen: string): Gap => ({
        on: "memory",
        id,
        blame: "plugin",
        seen,
        events: placesOf(...heaps),
      });
      const endless = tables.map(({ name, entries, place: { file, line } }) =>
        gap(name, `${name} has ${entries} entries after ${turns} turns, and no line removes one (${file}:${line})`),
      );
      const seen = `after ${turns} turns it still grows by ${kibibytes(growth)} a turn, mostly in ${grewMost(heaps)} objects`;
      if (growth > budget) return [gap("memory", seen), ...endless];
      // The default budget is room for a cache that is still filling. Only the contract's own is room for a leak.
      return promises.memory_per_turn_bytes === undefined ? endless : [];
    });
    return judged(`memory grew by at most ${budget} bytes a turn`, [{ on: "memory" }], gaps);
  },
};

/** Disturbances only ever add to a cost, so the cheaper calls say most. */
function lowerQuartile(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 2] ?? 0;
}

/** What all the plugin's callbacks for a dispatch cost at first and at last, if that rose steadily and by enough. */
function riseOf(dispatches: Callback[][], costOf: (callback: Callback) => number, least: number) {
  const costs = dispatches.map((all) => all.reduce((sum, callback) => sum + costOf(callback), 0));
  const at = (part: number): number => {
    const start = Math.floor(costs.length * part);
    return lowerQuartile(costs.slice(start, start + Math.ceil(costs.length / 20)));
  };
  const [first, middle, last] = [at(0), at(0.45), at(0.95)];
  // Work on a bounded store gets dearer too, until the store is full.
  const isSteady = middle > SLOWDOWN.eachHalf * first && last > SLOWDOWN.eachHalf * middle;
  return isSteady && last > SLOWDOWN.times * first && last - first > least ? { first, last } : undefined;
}

export const slowdownCheck: Check = {
  id: "lifecycle.slowdown",
  proves: "A new session costs a callback no more at the end of a long life than at its start.",
  remedy: "Append, and look up by an index. Do not read, search or write again all that came before.",
  observe(evidence) {
    const worn = wornBy(evidence);
    if (worn.length === 0 || evidence.subject === null) return null;
    // To save a session's document again at each turn is fair, since the next session starts cheap.
    const hooks = worn.flatMap(({ callbacks, longSession }) => {
      const short = callbacks.filter(({ dispatch }) => dispatch.values.session_id !== longSession);
      return [...groupBy(short, ({ dispatch }) => dispatch.hook)];
    });
    if (hooks.length === 0) return skipped(UNHEARD);
    const reads = new Map(eventsOf(evidence.run.history, "callback-read").map(({ enter, bytes }) => [enter, bytes]));
    const gaps = hooks.flatMap(([on, callbacks]): Gap[] => {
      const dispatches = [...groupBy(callbacks, ({ dispatch }) => dispatch).values()];
      const cpu = riseOf(dispatches, ({ leave }) => leave?.cpuMs ?? 0, MIN_RISE.ms);
      const read = riseOf(dispatches, ({ enter }) => reads.get(enter.id) ?? 0, MIN_RISE.bytes);
      const rise = cpu
        ? `it took ${cpu.first.toFixed(2)} ms of CPU at first, and ${cpu.last.toFixed(2)} ms`
        : read && `it read ${kibibytes(read.first)} at first, and ${kibibytes(read.last)}`;
      const { dispatch, enter, leave } = callbacks.at(-1) as Callback;
      const seen = `${rise} after ${dispatches.length} sessions`;
      return rise ? [{ on, id: on, blame: "plugin", seen, events: placesOf(dispatch, enter, leave) }] : [];
    });
    return judged(
      "no callback got dearer",
      hooks.map(([on]) => ({ on })),
      gaps,
    );
  },
};
