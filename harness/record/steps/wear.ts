import { setTimeout as sleep } from "node:timers/promises";
import { bytesPerTurn } from "../../model/growth.ts";
import { eventsOf, type HistoryEvent } from "../../model/history.ts";
import { budgetsOf } from "../../model/promises.ts";
import type { StepOf } from "../hosts/host.ts";
import type { Outcome, StepTools } from "./performer.ts";
import { replayOf } from "./replay.ts";

/** What a plugin keeps for a timer that its contract does not mention is gone by then. */
const FLUSH_GRACE_MS = 5500;
const BATCH = 100;
/** Their stacks would use up the process's memory, and the errors that follow would hide the cause. */
const MAX_THREADS = 100;
/** A plugin that does all its old work again at each turn would take hours. It has shown that by this cost. */
const HOPELESS = { times: 5, ms: 1000 };

/** The CPU time of the callbacks in a part of the history, but for those of one session. */
function cpuMsOf(events: HistoryEvent[], session: string): number {
  let [sum, counts] = [0, false];
  for (const event of events) {
    if (event.type === "dispatch") counts = event.values.session_id !== session;
    if (event.type === "leave" && counts) sum += event.cpuMs;
  }
  return sum;
}

export async function wear(step: Omit<StepOf<"wear">, "kind">, tools: StepTools): Promise<Outcome> {
  const { id, stretches, longSession } = step;
  const { contract, journal, control } = tools;
  const { child } = await tools.running();
  if (control) return "done";
  const { emits: all, ...shared } = replayOf(step, tools);
  // A thread holds its last command until the next, and a list of dispatches must not be weighed.
  const thread = `emit-${id}`;
  let firstCost: number | undefined;
  for (const [index, { turns, emits: end }] of stretches.entries()) {
    for (let at = stretches[index - 1]?.emits ?? 0; at < end; at += BATCH) {
      const from = journal.history.length;
      const emits = all.slice(at, Math.min(end, at + BATCH));
      if ((await child.ask("life.replay", { ...shared, emits }, thread)) > MAX_THREADS) return "timeout";
      const cost = cpuMsOf(journal.history.slice(from), longSession);
      firstCost ??= cost;
      if (cost > HOPELESS.ms && cost > HOPELESS.times * firstCost) return "timeout";
    }
    await child.ask("life.weigh", { step: id, turns }, thread);
  }
  const heaps = eventsOf(journal.history, "heap").filter((heap) => heap.step === id);
  if ((bytesPerTurn(heaps) ?? 0) > budgetsOf(contract.promises).memory_per_turn_bytes) {
    await sleep(Math.max(FLUSH_GRACE_MS, contract.flush.seconds * 1000));
    await child.ask("life.weigh", { step: id, turns: stretches.at(-1)?.turns ?? 0 }, thread);
  }
  return "done";
}
