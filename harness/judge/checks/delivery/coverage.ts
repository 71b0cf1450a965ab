import type { Evidence } from "../../../model/evidence.ts";
import { type Coverage, DELIVERY_BUCKETS } from "../../../model/result.ts";
import { wasShortened } from "../views.ts";
import { type Trace, traceEvents } from "./trace.ts";

export function coverageOf(evidence: Evidence): Coverage[] {
  // How many events a race or a shortened step makes up depends on timing, so only those that fail count.
  const isTimed = ({ expected: { emit } }: Trace): boolean =>
    emit !== undefined && (["race", "two-processes"].includes(emit.cause ?? "") || wasShortened(evidence));
  const isSteady = (trace: Trace): boolean => !isTimed(trace) || trace.bucket === "lost" || trace.bucket === "raised";
  return traceEvents(evidence).map(({ kind, hook, join, traces, duplicated, invented }) => {
    const counted = traces.filter((trace) => trace.counted && isSteady(trace));
    const buckets = DELIVERY_BUCKETS.map((bucket) => [
      bucket,
      counted.filter((trace) => trace.bucket === bucket).length,
    ]);
    return {
      event: kind,
      hook,
      join,
      expected: counted.length,
      buckets: Object.fromEntries(buckets),
      duplicated: duplicated.length,
      invented: invented.length,
    };
  });
}
