import { ordersFor } from "./orders.ts";
import type { Race } from "./race.ts";
import type { Slot } from "./sessions.ts";

/** Hermes asks about a batch's calls one by one, and then runs each on a worker, which also tells of its end. */
const BEFORE = ["tool_request", "pre_tool_call"];
const ON_WORKERS = ["post_tool_call", "transform_tool_result"];

/** Races the callbacks of two calls in one batch. Each round has a new session. */
export async function raceCalls(race: Race): Promise<void> {
  const { step, a } = race;
  const visits = await race.survey();
  const visitsOf = (hook: string): string[] => visits[race.slots.findIndex((slot) => slot.hook === hook)] ?? [];
  const slots = race.slots.flatMap((slot): Slot[] =>
    [...BEFORE, ...ON_WORKERS].includes(slot.hook) ? [slot, { hook: slot.hook, tag: "other" }] : [slot],
  );
  const hooks = ON_WORKERS.filter((hook) => visitsOf(hook).length > 0);
  const pairs = hooks.flatMap((first) =>
    hooks
      .filter((second) => race.allows(first, second))
      .map((second) => ({
        first: slots.findIndex(({ hook, tag }) => hook === first && !tag),
        second: slots.findIndex(({ hook, tag }) => hook === second && tag),
        orders: ordersFor(step, `${first} ${second}`, visitsOf(first), visitsOf(second)),
      })),
  );
  const lastOnWorker = slots.findLastIndex(({ hook }) => ON_WORKERS.includes(hook));

  for (let pair = pairs.shift(); pair && race.mayGoOn(); pair = pairs.shift()) {
    const { first, second, orders } = pair;
    const partOf = a.custom(slots, step.sides.B);
    const onWorker = ({ hook }: Slot): boolean => ON_WORKERS.includes(hook);
    const worker = (name: "A" | "B", side: -1 | 0 | 1) => {
      const own = (slot: Slot): boolean => onWorker(slot) && (slot.tag ? "B" : "A") === name;
      const place = name === "A" ? first : second;
      const party = partOf((slot) => own(slot) && Math.sign(slots.indexOf(slot) - place) === side);
      return { ...party, name, workerOf: "session" };
    };
    const session = (after: boolean) => ({
      ...partOf((slot) => !onWorker(slot) && slots.indexOf(slot) > lastOnWorker === after),
      name: "session",
    });
    const before = [session(false), worker("A", -1), worker("B", -1)];
    const stopped = worker("A", 0);
    const played = await race.play({ before, parties: [stopped, worker("B", 0)], ...orders.next() });
    orders.learn(played.legs, played.visitsOf(stopped).flat());
    await race.walk(worker("A", 1), worker("B", 1), session(true));
    if (!orders.done) pairs.push(pair);
  }
}
