import { eventsOf } from "../../model/history.ts";
import type { Rival } from "../../model/race-events.ts";
import type { racesSteps } from "../../model/steps/races.ts";
import { raceFirstUse } from "../races/first-use.ts";
import { raceOwnCalls } from "../races/own-calls.ts";
import { raceOwnThreads } from "../races/own-threads.ts";
import { Race } from "../races/race.ts";
import { raceReloads } from "../races/reloads.ts";
import { raceCalls } from "../races/two-calls.ts";
import { raceSessions } from "../races/two-sessions.ts";
import type { Performers } from "./performer.ts";

const RACES: Record<Rival, (race: Race) => Promise<void>> = {
  session: raceSessions,
  call: raceCalls,
  "first-use": raceFirstUse,
  threads: raceOwnThreads,
  reload: raceReloads,
  unload: raceReloads,
  own: raceOwnCalls,
};

export const racesPerformers: Performers<typeof racesSteps> = {
  async race(step, tools) {
    const { journal } = tools;
    const { host } = await tools.running();
    if (step.against === "unload" && !eventsOf(journal.history, "host").at(-1)?.canUnload) return "unsupported";
    // No dispatch at all still has the host load the second profile's plugins.
    const { id, profile } = step;
    await host.emit({ id, kind: "emit", profile, hook: "", shape: "plain", payload: {}, content: [], emits: [] });

    const race = new Race(step, tools);
    // A control has no tool to call.
    if (tools.control || (race.slots.length === 0 && !step.calls)) return "idle";
    await RACES[step.against](race);
    await race.close();
    journal.add({ type: "race-end", step: id, ...(race.limit && !step.random && { limit: race.limit }) });
    return race.played > 0 ? "done" : "idle";
  },
};
