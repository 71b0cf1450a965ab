import { SESSION_HOOKS } from "../../model/steps/races.ts";
import { callbacksIn, type Entrant, eachAgainstEach, raceMatches } from "./pairs.ts";
import type { Race } from "./race.ts";

const AFTER_TOOL: readonly string[] = SESSION_HOOKS.slice(SESSION_HOOKS.indexOf("pre_tool_call") + 1);

/** Races the plugin's tools and slash commands against each other, and against each of its callbacks. */
export async function raceOwnCalls(race: Race): Promise<void> {
  const { step, slots, tools, a } = race;
  const callbacks = await callbacksIn(race);
  const inToolCall = Math.max(
    0,
    slots.findIndex(({ hook }) => AFTER_TOOL.includes(hook)),
  );
  const calls = (step.calls ?? [])
    .filter(({ kind }) => kind === "command" || tools.pin.host === "hermes")
    .map(
      (call, index): Entrant => ({
        name: call.kind,
        at: call.kind === "tool" ? inToolCall : 0,
        path: [],
        isRecorded: false,
        key: `call ${index}`,
        take: (side) => race.call(side, call),
      }),
    );
  const callAlone = async (): Promise<void> => {
    for (const call of calls) {
      const [before, party] = [a.upTo(call.at), call.take(a)];
      call.path = (await race.walk(before, party))(party).flat();
    }
    await race.close();
  };
  // The first time is the one that makes any lazy state.
  await callAlone();
  await callAlone();
  // A gateway runs every slash command on its one event loop.
  const matches = eachAgainstEach([...calls, ...callbacks]).filter(
    (match) => match.some((each) => calls.includes(each)) && !match.every(({ name }) => name === "command"),
  );
  await raceMatches(race, matches);
  // An answer that has changed for good is no sign of a race.
  await callAlone();
}
