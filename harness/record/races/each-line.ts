import type { Leg } from "../../model/protocol/races.ts";
import { EveryLine } from "./orders.ts";
import type { Race, Round } from "./race.ts";

interface Interruption extends Partial<Pick<Round, "moves" | "meanwhile">> {
  afterwards?(legs: Leg[]): Promise<unknown> | "enough" | undefined;
}

/**
 * Stops one session at each line of its callbacks, a line that they share only once, and lets something that is no
 * callback happen meanwhile.
 */
export async function atEachLine(
  race: Race,
  visits: string[][],
  { moves = [], meanwhile, afterwards }: Interruption,
): Promise<void> {
  let earlier = new EveryLine([]);
  // The last callbacks of a turn come first: they are the ones that flush.
  for (const first of race.firsts().reverse()) {
    const lines = new EveryLine(visits[first] ?? []).skip(earlier.stop);
    while (!lines.done && race.mayGoOn()) {
      const before = [race.a.upTo(first)];
      const party = race.a.next();
      const round = { before, parties: [party], moves: [{ party: "A", stop: lines.stop }, ...moves], meanwhile };
      const { legs, visitsOf } = await race.play(round);
      lines.learn(legs, visitsOf(party).flat());
      const verdict = await afterwards?.(legs);
      await race.close();
      if (verdict === "enough") return;
    }
    earlier = lines;
  }
}
