import { nestsCalls } from "../../model/script/nested.ts";
import { flatSteps, type Script, scriptCalls } from "../../model/script/script.ts";

const REAL_STEPS = ["wear", "overlap", "idle", "approvals", "nested", "review"];

/** Whether a session goes on in another process than it began in. */
function resumes({ steps, turns }: Script): boolean {
  const sessions = new Map(turns.map(({ id, sessionId }) => [id, sessionId]));
  const homes = new Map<unknown, string>();
  const restarts: number[] = [];
  let slot = 0;
  return flatSteps(steps).some((step) => {
    if (step.kind === "process") slot = step.slot;
    if (["exit", "kill", "grow_ledger"].includes(step.kind)) restarts[slot] = (restarts[slot] ?? 0) + 1;
    if (step.kind !== "turn") return false;
    const [session, process] = [sessions.get(step.turn), `${slot}.${restarts[slot] ?? 0}`];
    if (!homes.has(session)) homes.set(session, process);
    return homes.get(session) !== process;
  });
}

/** Why only real Hermes can show this part of a long life, if that is so. */
export function lifeRefusal(script: Script): string | undefined {
  const real = flatSteps(script.steps).find(({ kind }) => REAL_STEPS.includes(kind));
  if (real) return `the synthetic host cannot take the step ${real.kind}`;
  if (resumes(script)) return "the synthetic host keeps no session to resume";
  const nests = scriptCalls(script).some(({ call }) => nestsCalls(call));
  return nests ? "the synthetic host runs no scripts" : undefined;
}
