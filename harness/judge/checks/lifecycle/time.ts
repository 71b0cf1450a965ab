import type { Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { idlePercent } from "../../../model/growth.ts";
import { eventsOf } from "../../../model/history.ts";
import { budgetsOf } from "../../../model/promises.ts";
import { type Check, judged } from "../check.ts";
import { SUBJECT, stepsOf } from "../views.ts";

const spellsOf = ({ history }: Recording, id: string) => eventsOf(history, "idled").filter(({ step }) => step === id);

export const idleCheck: Check = {
  id: "lifecycle.idle",
  proves: "While nothing happens, the plugin uses next to no CPU.",
  remedy: "Block on the queue or the event, and do not poll it. If it must work, raise `promises.idle_cpu_percent`.",
  observe(evidence) {
    const { run, control, contract, subject } = evidence;
    const steps = stepsOf(evidence).filter(({ step }) =>
      [run, control].every((side) => spellsOf(side, step.id).length > 0),
    );
    if (steps.length === 0 || subject === null) return null;
    const budget = budgetsOf(contract.promises).idle_cpu_percent;
    const gaps = steps.flatMap(({ step: { id }, from, to }): Gap[] => {
      const used = idlePercent(spellsOf(run, id)) - idlePercent(spellsOf(control, id));
      const threads = eventsOf(run.history, "resources")
        .find(({ seq }) => seq > to)
        ?.threads.join(", ");
      const seen = `it uses ${Math.round(used)}% of a core while Hermes is idle${threads ? `; its threads: ${threads}` : ""}`;
      return used > budget ? [{ on: "cpu", id: "cpu", blame: "plugin", seen, events: [from] }] : [];
    });
    return judged(`it idled on at most ${budget}% of a core`, [{ on: "cpu" }], gaps);
  },
};

export const loadTimeCheck: Check = {
  id: "lifecycle.startup",
  needs: ["working-storage"],
  proves: "The plugin loads within its budget, since every start of Hermes waits for it.",
  remedy: "Import heavy libraries and reach services at first use, or on a thread. Or raise `promises.load_budget_ms`.",
  observe({ run, contract, subject }) {
    const [slowest] = eventsOf(run.history, "load-time")
      .filter(({ plugin }) => plugin === SUBJECT)
      .sort((a, b) => b.ownMs - a.ownMs);
    if (!slowest || subject === null) return null;
    const budget = budgetsOf(contract.promises).load_budget_ms;
    const seen = `loading took ${(slowest.ownMs / 1000).toFixed(1)} s, and its budget is ${budget} ms`;
    const gap: Gap = { on: "load", id: subject.name, blame: "plugin", seen, events: [slowest.seq] };
    return judged(`it loaded within ${budget} ms`, [{ on: "load" }], slowest.ownMs > budget ? [gap] : []);
  },
};
