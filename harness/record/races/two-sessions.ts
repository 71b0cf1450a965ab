import { callbacksIn, eachAgainstEach, raceMatches } from "./pairs.ts";
import type { Race } from "./race.ts";

/** Races each callback of one session against each of another. */
export async function raceSessions(race: Race): Promise<void> {
  const matches = eachAgainstEach(await callbacksIn(race));
  await raceMatches(
    race,
    matches.filter(([one, other]) => race.allows(one.name, other.name)),
  );
}
