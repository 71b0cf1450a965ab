import { setTimeout as sleep } from "node:timers/promises";
import { bytesPerTurn, slopesOf } from "../../model/growth.ts";
import { eventsOf, type HistoryEvent } from "../../model/history.ts";
import { budgetsOf } from "../../model/promises.ts";
import { VOLUME_SECONDS } from "../../model/script/emit.ts";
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
/** A cost that has not passed its lowest by this factor is level. */
const LEVEL = 2.5;

interface Cost {
  wallMs: number;
  /** These two leave out the long session. */
  cpuMs: number;
  bytesRead: number;
}

/** What the callbacks in a part of the history took. */
function costOf(events: HistoryEvent[], longSession: string): Cost {
  const cost = { wallMs: 0, cpuMs: 0, bytesRead: 0 };
  let isShort = false;
  for (const event of events) {
    if (event.type === "dispatch") isShort = event.values.session_id !== longSession;
    if (event.type === "leave") cost.wallMs += event.wallMs;
    if (event.type === "leave" && isShort) cost.cpuMs += event.cpuMs;
    if (event.type === "callback-read" && isShort) cost.bytesRead += event.bytes;
  }
  return cost;
}

const isLevel = (costs: number[]): boolean => Math.min(...costs.slice(-2)) <= LEVEL * Math.min(...costs);

export async function wear(step: Omit<StepOf<"wear">, "kind">, tools: StepTools): Promise<Outcome> {
  const { id, stretches, longSession } = step;
  const { contract, journal, control } = tools;
  const { child } = await tools.running();
  if (control) return "done";
  const { emits: all, ...shared } = replayOf(step, tools);
  // A thread holds its last command until the next, and a list of dispatches must not be weighed.
  const thread = `emit-${id}`;
  const budget = budgetsOf(contract.promises).memory_per_turn_bytes;
  const weigh = async (turns: number) => {
    await child.ask("life.weigh", { step: id, turns }, thread);
    return eventsOf(journal.history, "heap").filter((heap) => heap.step === id);
  };
  const costs: Cost[] = [];
  /** A slow plugin's life ends early only if nothing grows. A cache that is filling looks like a leak until it is full. */
  const mayEndAfter = async (turns: number): Promise<boolean> => {
    if (costs.reduce((sum, { wallMs }) => sum + wallMs, 0) < VOLUME_SECONDS * 1000) return false;
    const slopes = slopesOf(await weigh(turns));
    const areLevel = isLevel(costs.map(({ cpuMs }) => cpuMs)) && isLevel(costs.map(({ bytesRead }) => bytesRead));
    return slopes.length > 1 && Math.max(...slopes) <= budget && areLevel;
  };

  let growth: number | undefined;
  for (const [index, { turns, emits: end }] of stretches.entries()) {
    for (let at = stretches[index - 1]?.emits ?? 0; at < end; at += BATCH) {
      if (index === 0 && (await mayEndAfter(Math.round((turns * at) / end)))) return "shortened";
      const from = journal.history.length;
      const emits = all.slice(at, Math.min(end, at + BATCH));
      if ((await child.ask("life.replay", { ...shared, emits }, thread)) > MAX_THREADS) return "timeout";
      const cost = costOf(journal.history.slice(from), longSession);
      costs.push(cost);
      if (cost.cpuMs > HOPELESS.ms && cost.cpuMs > HOPELESS.times * (costs[0] as Cost).cpuMs) return "timeout";
    }
    growth = bytesPerTurn(await weigh(turns));
  }
  if ((growth ?? 0) > budget) {
    await sleep(Math.max(FLUSH_GRACE_MS, contract.flush.seconds * 1000));
    await weigh(stretches.at(-1)?.turns ?? 0);
  }
  return "done";
}
