import { racedDispatches } from "../../judge/checks/races/raced.ts";
import { roundsBehind } from "../../judge/checks/races/with-order.ts";
import { eventsOf } from "../../model/history.ts";
import { flatSteps } from "../../model/script/script.ts";
import type { Attempt, Fault } from "./attempts.ts";
import type { Workload } from "./scenario-text.ts";

const MAX_CANDIDATES = 4;

/** Workloads of one round each, one of which is likely to have caused a fault that came of a race. */
export function singleOrders({ evidence: { run, script } }: Attempt, { gap }: Fault): Workload[] {
  const named = eventsOf(run.history, "race").filter(({ seq }) => gap.events?.includes(seq));
  return (roundsBehind(run, gap) ?? named).slice(0, MAX_CANDIDATES).flatMap(({ step: id, parties, legs }) => {
    const step = flatSteps(script.steps).find((each) => each.id === id);
    if (step?.kind !== "race" || (step.against !== "session" && step.against !== "call")) return [];
    const [first, second] = [parties.A, parties.B].map((emits) => racedDispatches(run).get(emits?.[0] ?? "")?.hook);
    const schedule = legs
      .slice(0, legs.findLastIndex(({ outcome }) => outcome === "stopped") + 1)
      .map(({ lines }) => lines);
    const rival = {
      ...(step.against === "call" && { against: "call" }),
      ...(step.profile !== "default" && { profile: step.profile }),
    };
    // The fewest preemptions come first.
    return schedule.map((_, index): Workload => {
      const steps = [{ race: { ...rival, first, second, schedule: schedule.slice(0, index + 1) } }];
      return { api: "chat", episodes: [{ kind: "one order", steps }] };
    });
  });
}
