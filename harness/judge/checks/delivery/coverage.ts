import type { Evidence } from "../../../model/evidence.ts";
import { type Coverage, DELIVERY_BUCKETS } from "../../../model/result.ts";
import { type Trace, traceEvents } from "./trace.ts";

/** How many events a race of threads or of processes makes up depends on timing, so only those that fail count. */
const isSteady = ({ expected, bucket }: Trace): boolean =>
  !["race", "two-processes"].includes(expected.emit?.cause ?? "") || bucket === "lost" || bucket === "raised";

export function coverageOf(evidence: Evidence): Coverage[] {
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
