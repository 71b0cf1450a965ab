import picomatch from "picomatch";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { ledgerGlobs } from "../../../read/ledger/globs.ts";
import { type Check, judged } from "../check.ts";
import { pluginFiles } from "../footprint.ts";
import { callbacksOf } from "../views.ts";

/** A few files for each session are an ordinary design. */
const FAIR = { inAll: 64, eachSession: 4 };

export const clutterCheck: Check = {
  id: "lifecycle.clutter",
  proves: "The plugin leaves no file for each event, but for a ledger or files that it promises to expire.",
  remedy: "Append to one file, or remove each when it has served. If they expire, set `promises.retention_days`.",
  observe(evidence) {
    const { run, contract, script, subject } = evidence;
    const callbacks = callbacksOf(run);
    const sessions = new Set(callbacks.map(({ dispatch }) => dispatch.values.session_id)).size;
    const fair = FAIR.inAll + FAIR.eachSession * sessions;
    // With fewer events, a plugin's own assets could pass for them.
    if (!subject || contract.promises.retention_days || callbacks.length < 10 * fair) return null;
    const profiles = script.profiles.map(({ name }) => name);
    const globs = ledgerGlobs(contract, profiles, subject.name).map(({ glob }) => glob);
    const isLedger = picomatch(globs, { dot: true });
    const files = pluginFiles(evidence).filter(({ path }) => !isLedger(path));
    const paths = new Set(files.map(({ path }) => path));
    const examples = files.length > Math.max(fair, callbacks.length / 20) ? files.slice(-1) : [];
    const gaps = examples.map(
      ({ path }): Gap => ({
        on: "files",
        id: "files",
        blame: "plugin",
        seen: `it left ${files.length} files after ${callbacks.length} callbacks, such as ${path}`,
        events: eventsOf(run.history, "access")
          .filter(({ target, frames }) => frames && paths.has(target))
          .slice(-1)
          .map(({ seq }) => seq),
      }),
    );
    return judged("it left few files after many events", [{ on: "files" }], gaps);
  },
};
