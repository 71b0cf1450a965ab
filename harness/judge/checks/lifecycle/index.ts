import type { Evidence, Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Check, inconclusive, judged, skipped } from "../check.ts";
import { callbacksOf, stepsOf } from "../views.ts";
import { clutterCheck } from "./clutter.ts";
import { growthCheck, RESOURCES } from "./held.ts";
import { idleCheck, loadTimeCheck } from "./time.ts";
import { memoryCheck, slowdownCheck } from "./wear.ts";

const unload: Check = {
  id: "lifecycle.unload",
  proves: "After an unload the plugin holds no thread, log handler or open file, and is not called again.",
  remedy: "Release them in `ctx.on_unload`.",
  observe(evidence: Evidence) {
    const step = stepsOf(evidence).find((each) => each.step.kind === "unload");
    if (!step) return null;
    if (step.outcome === "unsupported") return skipped("this pin cannot unload a plugin");
    const snapshot = eventsOf(evidence.run.history, "resources").find(({ moment }) => moment === "unloaded");
    if (!snapshot) return null;
    if (evidence.script.profiles.length > 1) return skipped("other profiles still hold the plugin");
    const gaps = Object.entries(RESOURCES).flatMap(([on, { noun, of }]) =>
      of(snapshot).map(
        (id): Gap => ({
          on,
          id,
          blame: on === "callbacks" ? "hermes" : "plugin",
          seen: `still among its ${noun}`,
          events: [snapshot.seq],
        }),
      ),
    );
    const back =
      evidence.run.history.find(({ type, seq }) => type === "loading" && seq > snapshot.seq)?.seq ??
      Number.POSITIVE_INFINITY;
    for (const { dispatch } of callbacksOf(evidence.run).filter(
      ({ enter }) => snapshot.seq < enter.seq && enter.seq < back,
    )) {
      gaps.push({
        on: "callbacks",
        id: dispatch.hook,
        blame: "hermes",
        seen: "called after the unload",
        events: [dispatch.seq],
      });
    }
    return judged(
      "the unload left nothing",
      Object.keys(RESOURCES).map((on) => ({ on })),
      gaps,
    );
  },
};

const straysOf = ({ history }: Recording): number =>
  eventsOf(history, "exit").reduce((sum, { strays }) => sum + strays, 0);

const processes: Check = {
  id: "lifecycle.processes",
  proves: "No process that the plugin starts outlives Hermes.",
  remedy: "Wait for each child process, or end it at exit.",
  observe({ run, control }) {
    const killed = eventsOf(run.history, "exit").some(({ how }) => how === "kill");
    if (killed || !eventsOf(run.history, "access").some(({ action }) => action === "spawn")) return null;
    const left = straysOf(run) - straysOf(control);
    if (left <= 0 && eventsOf(run.history, "strays-unseen").length > 0)
      return inconclusive(
        "with no /proc, a process that left Hermes's group was not looked for; use --isolation container",
      );
    const gap: Gap = { on: "processes", id: "processes", blame: "plugin", seen: `${left} outlived Hermes` };
    return judged("no process was left", [{ on: "processes" }], left > 0 ? [gap] : []);
  },
};

const KEEP =
  "Stop or close the old one in `ctx.on_unload`. Where a pin has none, keep one for the process and find it again after a reload.";

export const lifecycleChecks: Check[] = [
  growthCheck("threads", KEEP),
  growthCheck("handlers", KEEP),
  growthCheck("files", KEEP),
  growthCheck("callbacks", "Register each callback once in `register()`, and not again for each earlier load."),
  unload,
  processes,
  clutterCheck,
  memoryCheck,
  slowdownCheck,
  idleCheck,
  loadTimeCheck,
];
