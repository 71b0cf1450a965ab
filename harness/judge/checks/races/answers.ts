import { groupBy } from "../../../base/group-by.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { flatSteps } from "../../../model/script/script.ts";
import { type Check, judged, skipped } from "../check.ts";
import { mismatch } from "../expect/compare.ts";

export const racedAnswersCheck: Check = {
  id: "expect.concurrent",
  proves: "A tool that always answers as its example expects when it runs alone does so in every forced order too.",
  remedy: "Sessions call a tool at once. Keep what one call works on in its own variables, or under a lock.",
  observe({ run, script }) {
    const forced = new Set(eventsOf(run.history, "race").flatMap(({ parties }) => Object.values(parties).flat()));
    const steps = flatSteps(script.steps).flatMap((step) => (step.kind === "race" ? step : []));
    const answers = eventsOf(run.history, "race-call").flatMap((made) => {
      const call = steps.find(({ id }) => id === made.step)?.calls?.[made.call];
      return call?.expect ? { ...made, call, problem: mismatch(made.answer, call.expect) } : [];
    });
    if (answers.length === 0) return null;
    const steady = [...groupBy(answers, ({ call }) => call).values()].filter(
      (all) =>
        all.some(({ emit }) => forced.has(emit)) && all.every(({ emit, problem }) => !problem || forced.has(emit)),
    );
    if (steady.length === 0) return skipped("no tool with an example gives the same answer each time");
    const gaps = steady.flatMap((all): Gap[] => {
      const wrong = all.find(({ problem }) => problem);
      if (!wrong) return [];
      const { on, call, problem, seq } = wrong;
      const seen = `the result of ${call.name} ${JSON.stringify(call.payload.args)} ${problem}`;
      return [{ on, cause: "race", id: call.name, blame: "plugin", seen, events: [seq] }];
    });
    const exercised = steady.map(([{ on }]) => ({ on, cause: "race" }));
    return judged("each tool answered as it does alone", exercised, gaps);
  },
};
