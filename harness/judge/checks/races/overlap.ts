import { eventsOf } from "../../../model/history.ts";
import { flatSteps } from "../../../model/script/script.ts";
import { type Check, inconclusive, judged, skipped } from "../check.ts";
import { refusedTurns } from "../interference/allowed.ts";
import { stepsOf, turnsOf } from "../views.ts";

export const overlapCheck: Check = {
  id: "delivery.overlap",
  proves: "Where a scenario holds one session while another runs, the two were under way at once.",
  remedy: "Hold a hook that the turn fires, with `at: dispatch`, so that the overlap does not depend on the plugin.",
  observe(evidence) {
    const forcing = stepsOf(evidence).filter(({ step }) => {
      const branches = step.kind === "parallel" ? step.branches : [];
      const has = (kind: string) => branches.filter((steps) => steps.some((each) => each.kind === kind)).length;
      return has("held") > 0 && has("turn") > 1;
    });
    if (forcing.length === 0) return null;
    const turns = turnsOf(evidence).filter(({ turn }) => !turn.parentCall);
    const holds = eventsOf(evidence.run.history, "held");
    const overlaps = forcing.filter(({ from, to }) => {
      const inside = turns.filter(({ start }) => from < start.seq && start.seq < to);
      const [first, second] = inside;
      const wasHeld = holds.some(({ seq }) => from < seq && seq < to);
      return wasHeld && second && second.start.seq < (first?.end?.seq ?? Number.POSITIVE_INFINITY);
    });
    if (overlaps.length > 0) return judged(`sessions overlapped ${overlaps.length} times`, [{ on: "session" }], []);
    if (refusedTurns(evidence).size > 0)
      return inconclusive("the sessions did not overlap, since the provider refused their requests", "plugin");
    return flatSteps(evidence.script.steps).some((step) => step.kind === "hold" && step.at === "dispatch")
      ? inconclusive("the sessions ran one after the other, since Hermes never reached the hold", "hermes")
      : skipped("the sessions did not overlap, since the plugin has no callback where the scenario holds one");
  },
};
