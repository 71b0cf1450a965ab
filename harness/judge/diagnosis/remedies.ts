import { derived } from "../../base/derived.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { type RecordedTrace, recordedTraces } from "../checks/delivery/trace.ts";
import { endOf } from "../checks/views.ts";
import type { Behind } from "./behind.ts";

const SWAPPED =
  "These records hold each other's values. Calls can end in any order, so pair a start with its end by `tool_call_id`.";
const LET_THROUGH =
  'The callback returned None for this call. Check its condition, in every session and subagent, and return `{"action": "block", "message": "..."}`.';

const OF_VALUES = /^claims\.(status|sizes|timings|fingerprints)$/;

/** What a record says, and what Hermes told its callback. */
const VALUES: ((trace: RecordedTrace) => [said: unknown, told: unknown])[] = [
  ({ record, dispatch }) => [record.fields.status, dispatch?.values.status],
  ({ record, dispatch }) => [record.fields.result_bytes, dispatch?.bytes.result],
];

/** The events whose wrong values would all be right in another order. */
const swappedIn = derived((evidence: Evidence): Set<string> => {
  const ends = recordedTraces(evidence).filter(({ expected }) => expected.kind === "tool.end");
  const swapped = VALUES.flatMap((valuesOf) => {
    const wrong = ends.filter((trace) => {
      const [said, told] = valuesOf(trace);
      return said !== undefined && told !== undefined && said !== told;
    });
    const [said, told] = [0, 1].map((side) => String(wrong.map((trace) => valuesOf(trace)[side]).sort()));
    return said === told ? wrong : [];
  });
  return new Set(swapped.map(({ expected }) => expected.id));
});

/** A remedy for a cause that the check does not look at, in place of its general one. */
export function remedyFor(evidence: Evidence, check: string, gap: Gap, { callbacks }: Behind): string | undefined {
  if (gap.blame !== "plugin" || gap.remedy) return undefined;
  if (OF_VALUES.test(check)) return swappedIn(evidence).has(gap.id) ? SWAPPED : undefined;
  const ends = check === "guard.blocks" ? callbacks.map(endOf) : [];
  const saidNothing = ends.length > 0 && ends.every((end) => end?.outcome === "returned" && end.detail === undefined);
  return saidNothing ? LET_THROUGH : undefined;
}
