import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { labelOf } from "../../../model/inventory.ts";
import { type Check, inconclusive, judged } from "../check.ts";
import { stoppedEarly } from "../host/script.ts";
import { nameOfCall, ownCallsOf } from "../inventory/calls.ts";
import { callbacksOf, placesOf, SUBJECT } from "../views.ts";

const UNCAUGHT = "Hermes does not catch this error, and the session ends with it. Fix it.";

type Place = Pick<Gap, "on" | "events" | "remedy"> & { where: string };

/** Where the plugin's code was running when the scenario stopped, if it was. */
function lastSeen(evidence: Evidence, hung: boolean): Place | undefined {
  const { history } = evidence.run;
  const remedy = hung
    ? "Put a bound on each wait and each loop."
    : "Never end the process from a plugin: return, or raise.";
  const held = new Set(eventsOf(history, "held").map(({ dispatch }) => dispatch));
  const open = callbacksOf(evidence.run).find(({ leave, dispatch }) => !leave && !held.has(dispatch.id));
  if (open)
    return { on: open.dispatch.hook, where: `in its ${open.dispatch.hook} callback`, events: [open.enter.seq], remedy };

  const raised = eventsOf(history, "step-end").find(({ outcome }) => outcome === "failed");
  const call = ownCallsOf(evidence).findLast(({ end }) =>
    raised ? end?.errors && end.detail === raised.detail : !end,
  );
  if (call) {
    return {
      on: labelOf(call.call),
      where: `in ${nameOfCall(call.call)}`,
      events: placesOf(call.call, call.end),
      remedy: raised ? UNCAUGHT : remedy,
    };
  }
  const uncaught = eventsOf(history, "uncaught").find(({ error }) => error === raised?.detail);
  if (uncaught) return { on: "process", where: "in the plugin's code", events: [uncaught.seq], remedy: UNCAUGHT };
  const last = history.findLast(
    (event) => (event.type === "loading" || event.type === "load") && event.plugin === SUBJECT,
  );
  if (last?.type === "loading") return { on: "load", where: "while it was loading", events: [last.seq], remedy };

  const snapshot = eventsOf(history, "resources").at(-1);
  if (snapshot?.moment !== "ending") return undefined;
  const starts = eventsOf(history, "thread-start").filter(({ name }) => snapshot.threads.includes(name));
  return {
    on: "exit",
    where: `at exit, with its threads: ${snapshot.threads.join(", ") || "none"}`,
    events: placesOf(snapshot, ...starts),
    remedy:
      hung && starts.length > 0 ? "Make the plugin's threads daemons, or stop them before the process ends." : remedy,
  };
}

export const completesCheck: Check = {
  id: "interference.completes",
  needs: [],
  proves: "Hermes gets through the scenario and exits with the plugin, as it does without.",
  remedy: "Hermes got through the same scenario with no plugin. The recording's stderr may say why it stopped.",
  observe(evidence) {
    const problem = stoppedEarly(evidence.run);
    if (problem === undefined) return judged("the scenario ran to its end", [{ on: "process" }], []);
    const endings = eventsOf(evidence.run.history, "exit").map(({ how }) => how);
    const { where, ...place } = lastSeen(evidence, endings.includes("hung")) ?? { on: "process", where: "" };
    // It was still making progress, so the callback that happened to be open is not to blame.
    if (endings.includes("overran")) return inconclusive(`${problem}, which is the limit`);
    if (endings.includes("hung") && !where) return inconclusive(`${problem}, outside any of the plugin's callbacks`);
    // A made-up call may have asked for a wait, or started a server.
    if (endings.includes("hung") && evidence.script.unasked?.includes(place.on))
      return inconclusive(`${problem}, ${where}; give an example that ends, or waive it`, "plugin");
    const seen = where ? `${problem}, ${where}` : problem;
    return judged(
      "the scenario ran to its end",
      [{ on: "process" }],
      [
        {
          ...place,
          events: [...placesOf(...eventsOf(evidence.run.history, "stuck")), ...(place.events ?? [])],
          id: evidence.script.scenario,
          blame: "plugin",
          seen,
        },
      ],
    );
  },
};
