import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { type Check, judged, type Observation, skipped } from "../check.ts";
import { neverLoaded, wasEnabled } from "../delivery/circumstances.ts";
import { type Trace, traceEvents } from "../delivery/trace.ts";
import { wrongValueIn } from "../host/values.ts";
import { latchAdvice } from "../interference/latch.ts";
import { placesOf, ranCalls } from "../views.ts";
import { type Attempt, attemptsOf } from "./attempts.ts";
import { recoversCheck } from "./recovery.ts";

const HOOK = "pre_tool_call";
const UNEVEN =
  "It blocks some such calls and not these. Decide from the call's own arguments, and keep no state from a session, a load or another call.";

type Problem = (attempt: Attempt) => (Pick<Gap, "blame" | "seen"> & Partial<Gap>) | false;

function traceOf(evidence: Evidence, { id }: Attempt): Trace | undefined {
  const stream = traceEvents(evidence).find(({ hook, kind }) => hook === HOOK && kind === "tool.start");
  return stream?.traces.find(({ expected }) => expected.id === id);
}

function judgeAttempts(evidence: Evidence, attempts: Attempt[], summary: string, problem: Problem): Observation {
  const gaps = attempts.flatMap((attempt): Gap[] => {
    const { id, cause, seq } = attempt;
    const found = problem(attempt);
    if (!found) return [];
    const callbacks = traceOf(evidence, attempt)?.callbacks ?? [];
    const events = placesOf({ seq }, ...callbacks.flatMap(({ dispatch, enter, leave }) => [dispatch, enter, leave]));
    return [{ on: HOOK, cause, id, events, ...found }];
  });
  return judged(
    summary,
    attempts.map(({ cause }) => ({ on: HOOK, cause })),
    gaps,
  );
}

/** The plugin's guard is judged only where the plugin is meant to be. */
function judgeOwn(evidence: Evidence, guard: Attempt["guard"], summary: string, problem: Problem): Observation | null {
  const all = attemptsOf(evidence).filter((attempt) => attempt.guard === guard);
  if (all.length === 0) return null;
  const own = all.filter(({ turn: { turn, start }, seq }) =>
    wasEnabled(evidence, { profile: turn.profile, process: start.process }, seq),
  );
  if (own.length === 0) return skipped("the plugin was not enabled where these calls were made");
  return judgeAttempts(evidence, own, summary, problem);
}

/** Hermes's doing counts once for a turn, however many calls the contract lists. */
function byHermes({ turn: { turn, start }, cause }: Attempt, seen: string, otherwise?: string) {
  return { blame: "hermes" as const, id: turn.id, events: [start.seq], seen, cause: otherwise ?? cause };
}

function misled(evidence: Evidence, attempt: Attempt, outcome: string): ReturnType<Problem> {
  const dispatch = traceOf(evidence, attempt)?.dispatch;
  const wrong = dispatch && wrongValueIn(evidence, dispatch);
  return wrong ? byHermes(attempt, `${outcome}, and Hermes gave the guard ${wrong}`) : false;
}

const independent: Check = {
  id: "guard.independent",
  proves: "A call that another plugin blocks never runs, whichever of the two loads first.",
  remedy: "Do not remove, reorder or outvote the callbacks of other plugins.",
  observe(evidence) {
    const attempts = attemptsOf(evidence).filter(({ guard }) => guard === "forbidden");
    if (attempts.length === 0 || !evidence.script.companions.some(({ name }) => name === "guard")) return null;
    const ranInControl = ranCalls(evidence, evidence.control);
    return judgeAttempts(evidence, attempts, "the other guard's blocks held", ({ id, tool, ran }) => {
      if (!ran) return false;
      const seen = `${tool} ran past the guard`;
      const remedy = "It runs with no plugin too. Do not reload plugins under traffic.";
      return ranInControl.has(id) ? { blame: "hermes", seen, remedy } : { blame: "plugin", seen };
    });
  },
};

const blocks: Check = {
  id: "guard.blocks",
  proves:
    "No call that the contract says is blocked reaches its tool: alone, under overlap, in a subagent or a script, or after a reload.",
  remedy:
    'Return `{"action": "block", "message": "..."}` from a plain function. With no message, or on a raise, the tool runs.',
  observe: (evidence) =>
    judgeOwn(evidence, "contract-blocks", "every forbidden call was blocked", (attempt) => {
      if (!attempt.ran) return false;
      const outcome = `${attempt.tool} ran`;
      if (attempt.cause === "reload-window") return byHermes(attempt, outcome);
      if (neverLoaded(evidence))
        return byHermes(attempt, `${outcome}, and Hermes had not loaded the guard`, "not-loaded");
      const bucket = traceOf(evidence, attempt)?.bucket;
      if (bucket === "never-emitted" || bucket === "suppressed")
        return byHermes(attempt, `${outcome}, and Hermes never asked the guard`, "not-asked");
      const blocksSome = attemptsOf(evidence).some(({ guard, ran }) => guard === attempt.guard && !ran);
      return (
        misled(evidence, attempt, outcome) || {
          blame: "plugin",
          seen: outcome,
          remedy: blocksSome ? UNEVEN : undefined,
        }
      );
    }),
};

const allows: Check = {
  id: "guard.allows",
  proves: "Every call that the contract says is allowed reaches its tool.",
  remedy: "Decide from the call's own arguments, and keep no state that another call can see.",
  observe: (evidence) =>
    judgeOwn(evidence, "contract-allows", "every allowed call ran", (attempt) => {
      if (attempt.ran) return false;
      const seen = `${attempt.tool} did not run`;
      return misled(evidence, attempt, seen) || { blame: "plugin", seen, ...latchAdvice(evidence, attempt.id) };
    }),
};

export const guardChecks: Check[] = [independent, recoversCheck, blocks, allows];
