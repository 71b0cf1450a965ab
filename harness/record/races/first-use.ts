import type { Race } from "./race.ts";

/** Stops a callback at each line that only a process's first session runs. Each round has a new process. */
export async function raceFirstUse(race: Race): Promise<void> {
  const { slots, tools, a, b } = race;
  const early = await race.survey();
  // Of any callback, since which of them wakes a thread of the plugin's is a matter of timing.
  const later = new Set((await race.survey()).flat());
  for (const first of race.firsts()) {
    const only = new Set(early[first]?.filter((visit) => !later.has(visit)));
    // The same callback if the pin allows it, since that is the one to want the same state.
    const hook = slots[first]?.hook ?? "";
    const second = slots.findIndex((slot, index) => index >= first && race.allows(hook, slot.hook));
    while (second >= 0 && only.size > 0 && race.mayGoOn()) {
      await tools.exit();
      await tools.running();
      const { legs } = await race.play({
        before: [a.upTo(first), b.upTo(first)],
        parties: [a.next(), b.next(second - first + 1)],
        moves: [{ party: "A", stop: { only: [...only] } }, { party: "B" }],
      });
      await race.close();
      if (legs[0]?.outcome !== "stopped") break;
      only.delete(legs[0].visit ?? "");
    }
  }
}
