import type { Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Check, judged, skipped } from "../check.ts";
import { ALL_CHANGED, wasAnswered, wasChanged } from "../interference/allowed.ts";
import { askedCalls, callbacksOf, endOf, ranCalls, stepsOf } from "../views.ts";

/** More than this many at the end means one for each event, not a pool. */
export const MAX_HELD = 64;

const threadsLeft = ({ history }: Recording): number => eventsOf(history, "resources").at(-1)?.allThreads ?? 0;

const blockedByPlugin = (run: Recording, call: string): boolean =>
  callbacksOf(run).some(
    (each) =>
      each.dispatch.hook === "pre_tool_call" && each.dispatch.values.tool_call_id === call && endOf(each)?.detail,
  );

export const recoversCheck: Check = {
  id: "guard.recovers",
  proves: "After another plugin's guard has hung and come back, later calls run and threads stay bounded.",
  remedy: "The dispatcher blocks tools for a while after a guard's timeout. Keep guards quick, or use another Hermes.",
  observe(evidence) {
    const { run, control } = evidence;
    const hung = stepsOf(evidence).find(
      ({ step }) => step.kind === "hold" && step.hook === "pre_tool_call" && step.plugin !== "subject",
    );
    const back = eventsOf(run.history, "released").find(({ step }) => step === hung?.step.id);
    const all = askedCalls(evidence).filter(({ call, seq }) => back && seq > back.seq && !call.guard && call.effect);
    if (all.length === 0) return null;
    const later = all.filter(
      ({ call }) => !wasChanged(evidence, call, "pre_tool_call") && !wasAnswered(evidence, call),
    );
    if (later.length === 0) return skipped(ALL_CHANGED);
    const [ran, ranInControl] = [ranCalls(evidence, run), ranCalls(evidence, control)];
    const trigger = { on: "pre_tool_call", cause: "after-timeout" };
    const gaps = later
      .filter(({ call }) => !ran.has(call.id))
      .map(
        ({ call: { id, tool }, seq }): Gap => ({
          ...trigger,
          id,
          events: [seq],
          blame: ranInControl.has(id) ? "plugin" : "hermes",
          seen: `${tool} was blocked`,
          remedy: blockedByPlugin(run, id)
            ? "The plugin blocked it itself. Keep no state from an earlier block."
            : undefined,
        }),
      );
    if (threadsLeft(run) > MAX_HELD) {
      gaps.push({
        on: "threads",
        id: "threads",
        blame: threadsLeft(control) > MAX_HELD ? "hermes" : "plugin",
        seen: `more than ${MAX_HELD} are left`,
      });
    }
    return judged("later calls ran", [trigger, { on: "threads" }], gaps);
  },
};
