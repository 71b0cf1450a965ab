import { idlePercent } from "../../model/growth.ts";
import { eventsOf } from "../../model/history.ts";
import { budgetsOf } from "../../model/promises.ts";
import type { ScriptTurn } from "../../model/script/dialogue.ts";
import type { lifeSteps } from "../../model/steps/life.ts";
import { ledgerGlobs } from "../../read/ledger/globs.ts";
import { findInBox } from "../collect.ts";
import { overlap } from "./overlap.ts";
import type { Performers, StepTools } from "./performer.ts";
import { wear } from "./wear.ts";

/** Work at the start may outlast one spell of idling, or two. */
const IDLE_SPELLS = 3;
/** With more, the box could outgrow what is kept of it. */
const MAX_GROWN_FILES = 4;

async function playTurn({ turn }: { turn: string }, { script, running }: StepTools): Promise<undefined> {
  const { host } = await running();
  await host.turn(script.turns.find(({ id }) => id === turn) as ScriptTurn);
}

export const lifePerformers: Performers<typeof lifeSteps> = {
  process: async ({ slot }, { switchTo }) => void switchTo(slot),
  wear,
  overlap,
  nested: playTurn,
  review: playTurn,

  async idle({ id, seconds }, { running, journal, contract }) {
    const { child } = await running();
    for (let spell = 0; spell < IDLE_SPELLS; spell++) {
      await child.ask("life.idle", { step: id, seconds });
      const last = eventsOf(journal.history, "idled").slice(-1);
      if (idlePercent(last) <= budgetsOf(contract.promises).idle_cpu_percent) break;
    }
    return "done";
  },

  async grow_ledger({ size }, { exit, worker, contract, script, pluginName }) {
    // A running plugin may rightly trust what it knows of its own file.
    await exit();
    const profiles = script.profiles.map(({ name }) => name);
    const globs = ledgerGlobs(contract, profiles, pluginName).flatMap(({ spec, glob }) =>
      spec.format === "jsonl" ? glob : [],
    );
    const paths = (await findInBox(worker, globs)).filter((path) => !path.endsWith(".gz"));
    for (const path of paths.slice(0, MAX_GROWN_FILES)) await worker.ask("supervisor.pad", { path, size });
    return paths.length > 0 ? "done" : "idle";
  },

  async approvals({ session, grants }, { running }) {
    const { child } = await running();
    await child.ask("hermes.attend", { grants }, `session-${session}`);
    return "done";
  },
};
