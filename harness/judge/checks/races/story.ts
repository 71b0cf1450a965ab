import type { Recording } from "../../../model/evidence.ts";
import type { EventOf } from "../../../model/history.ts";
import { type Leg, OWN_THREADS } from "../../../model/protocol/races.ts";
import { lineOf } from "../../../model/race-events.ts";
import { racedDispatches } from "./raced.ts";

function deed({ party, outcome, visit }: Leg, hasBegun: boolean): string {
  const place = `${lineOf(visit ?? "")}${visit?.endsWith("#2") ? " (on a later pass)" : ""}`;
  if (outcome === "stopped") return `${hasBegun ? "went on and " : ""}was stopped before ${place}`;
  if (outcome === "blocked") return visit ? `had to wait at ${lineOf(visit)}` : "had to wait";
  if (party === OWN_THREADS) return "ran";
  return hasBegun ? "went on to its end" : "ran whole";
}

/** A forced order, in the plugin's own lines. */
export function storyOf(run: Recording, { parties, calls, legs }: EventOf<"race">): string {
  const introduce = (party: string): string => {
    const emits = parties[party];
    if (!emits) return party === OWN_THREADS ? "a thread of the plugin's" : `the ${party}`;
    const hook = calls?.[party] ?? racedDispatches(run).get(emits[0] ?? "")?.hook;
    return `${party} (${emits.length === 1 && hook ? hook : "a session"})`;
  };
  const begun = new Set<string>();
  const clauses = legs
    .filter(({ outcome }) => outcome !== "idle")
    .map((leg) => {
      const hasBegun = begun.has(leg.party);
      begun.add(leg.party);
      return `${hasBegun ? leg.party : introduce(leg.party)} ${deed(leg, hasBegun)}`;
    });
  return clauses.join(", ");
}
