import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { RESULT_IGNORED } from "../../../model/hermes.ts";
import { eventsOf } from "../../../model/history.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { type Check, inconclusive, judged, type Observation, skipped } from "../check.ts";
import { mayBlockScript } from "../guard/scripts.ts";
import { aboutOf, type Callback, callbacksOf, endOf, placesOf, storageFaultAt } from "../views.ts";

const GUARD_HOOKS = ["pre_tool_call", "tool_request", "tool_execution"];

/** What is excused is not judged, and so earns no pass. */
function judgeCallbacks(
  { run }: Evidence,
  summary: string,
  problem: (callback: Callback) => string | false | undefined,
  excused: (callback: Callback) => boolean = () => false,
): Observation | null {
  if (callbacksOf(run).length === 0) return null;
  const callbacks = callbacksOf(run).filter((callback) => !excused(callback));
  if (callbacks.length === 0) return skipped("the contract allows it in every callback that ran");
  const gaps = callbacks.flatMap((callback): Gap[] => {
    const seen = problem(callback);
    const { dispatch, enter, leave, awaited } = callback;
    const events = placesOf(dispatch, enter, leave, awaited);
    return seen ? [{ on: dispatch.hook, id: aboutOf(dispatch), blame: "plugin", seen, events }] : [];
  });
  return judged(
    summary,
    callbacks.map(({ dispatch }) => ({ on: dispatch.hook })),
    gaps,
  );
}

/** Offers the contract's line that would allow each change. */
function allowable(observation: Observation | null): Observation | null {
  if (observation?.outcome !== "judged") return observation;
  const gaps = observation.gaps.map((gap) => ({ ...gap, declare: { allow: { changes: [gap.on] } } }));
  return { ...observation, gaps };
}

export function callbacksThatWrote({ run }: Evidence): Map<string | undefined, string> {
  const writes = eventsOf(run.history, "access").filter(
    ({ action, target }) => action === "write" && !target.includes("__pycache__"),
  );
  return new Map(writes.map(({ enter, target }) => [enter, target]));
}

function raised(callback: Callback): string | false {
  const [{ hook, names }, end] = [callback.dispatch, endOf(callback)];
  const sent = end?.detail?.startsWith("KeyError") ? `; Hermes sends ${names.join(", ")}` : "";
  return end?.outcome === "raised" && `${hook} raised ${end.detail}${sent}`;
}

export const raisesCheck: Check = {
  id: "interference.raises",
  needs: [],
  proves: "No callback raises.",
  remedy:
    'Hermes logs the error and goes on without the plugin\'s answer. Fix the error, or catch it in the callback. A guard blocks by returning `{"action": "block", "message": "..."}`.',
  observe: (evidence) =>
    judgeCallbacks(
      evidence,
      "no callback raised",
      raised,
      ({ enter }) => enter.seq > storageFaultAt(evidence) && !evidence.contract.promises.reports_drops,
    ),
};

export const returnsCheck: Check = {
  id: "interference.returns",
  needs: ["whole-run"],
  proves: "No callback returns something that Hermes would act on.",
  remedy:
    "Return None. If the plugin is meant to do this, list the hook under `allow.changes`, or the call under `guard`.",
  observe(evidence) {
    const guarded = new Set<unknown>(
      scriptCalls(evidence.script).flatMap(({ call }) => (call.guard?.startsWith("contract") ? call.id : [])),
    );
    const directive = (callback: Callback): string | false => {
      const [{ hook }, end] = [callback.dispatch, endOf(callback)];
      return (
        !RESULT_IGNORED.test(hook) &&
        end?.outcome === "returned" &&
        end.detail !== undefined &&
        `${hook} returned ${end.detail}`
      );
    };
    const allowed = (callback: Callback): boolean => {
      const { hook, values } = callback.dispatch;
      return (
        evidence.contract.allow.changes.includes(hook) ||
        (GUARD_HOOKS.includes(hook) && guarded.has(values.tool_call_id)) ||
        mayBlockScript(evidence, callback)
      );
    };
    return allowable(judgeCallbacks(evidence, "no callback returned a directive", directive, allowed));
  },
};

export const argumentsCheck: Check = {
  id: "interference.arguments",
  needs: ["whole-run"],
  proves: "No callback changes its arguments, which Hermes and other plugins go on to use.",
  remedy:
    "Copy an argument before you change it. If the plugin is meant to do this, list the hook under `allow.changes`.",
  observe: (evidence) =>
    allowable(
      judgeCallbacks(
        evidence,
        "no callback changed its arguments",
        ({ dispatch: { hook }, leave }) =>
          Boolean(leave?.mutated.length) && `${hook} changed ${leave?.mutated.join(", ")}`,
        ({ dispatch: { hook } }) => evidence.contract.allow.changes.includes(hook),
      ),
    ),
};

export const timeCheck: Check = {
  id: "interference.time",
  needs: [],
  proves: "No callback keeps Hermes waiting past the budget, even when the plugin's storage or sink stalls.",
  remedy: "Put the event on a bounded queue, and do the slow work on a thread of the plugin's own.",
  observe(evidence) {
    const budget = evidence.contract.promises.callback_budget_ms;
    const heldUp = new Map(eventsOf(evidence.run.history, "callback-held-up").map((each) => [each.enter, each]));
    const isLate = ({ enter, leave }: Callback, less: "ownMs" | "anyMs"): boolean =>
      (leave?.wallMs ?? 0) - (heldUp.get(enter.id)?.[less] ?? 0) > budget;
    // Whether it was waiting for the thread that a busy machine held up, nothing shows.
    const late = callbacksOf(evidence.run).filter((callback) => isLate(callback, "ownMs"));
    if (late.length > 0 && !late.some((callback) => isLate(callback, "anyMs")))
      return inconclusive(`a callback took over ${budget} ms while the machine was too busy to tell why; run it again`);
    return judgeCallbacks(
      evidence,
      `every callback returned within ${budget} ms`,
      (callback) => isLate(callback, "ownMs") && `${callback.dispatch.hook} took longer than ${budget} ms`,
    );
  },
};

export const diskCheck: Check = {
  id: "interference.disk",
  needs: ["whole-run"],
  proves: "No callback writes to a file, where the contract promises that.",
  remedy: "Write from a thread of the plugin's own, or take `no_disk_in_callbacks` out of the contract.",
  observe(evidence) {
    if (!evidence.contract.promises.no_disk_in_callbacks) return null;
    const wrote = callbacksThatWrote(evidence);
    return judgeCallbacks(
      evidence,
      "no callback wrote to disk",
      ({ dispatch, enter }) => wrote.has(enter.id) && `${dispatch.hook} wrote to ${wrote.get(enter.id)}`,
    );
  },
};
