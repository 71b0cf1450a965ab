import type { Evidence } from "../../../model/evidence.ts";
import { type Coverage, DELIVERY_BUCKETS } from "../../../model/result.ts";
import { type Trace, traceEvents } from "./trace.ts";

/** How many events a race makes up depends on the timing of the plugin's threads, so only those that it fails count. */
const isSteady = ({ expected, bucket }: Trace): boolean =>
  expected.emit?.cause !== "race" || bucket === "lost" || bucket === "raised";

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
