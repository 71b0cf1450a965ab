import fc from "fast-check";
import { expect, test } from "vitest";
import type { Target } from "../../harness/commands/explore/episodes.ts";
import { scenarioText } from "../../harness/commands/explore/scenario-text.ts";
import { Workloads } from "../../harness/commands/explore/workloads.ts";
import { findTested } from "../../harness/commands/run/plugin-and-contract.ts";
import { NO_INVENTORY } from "../../harness/model/inventory.ts";
import { SESSION_HOOKS } from "../../harness/model/steps/races.ts";
import { parseScenario } from "../../harness/model/suite.ts";
import { scriptFor } from "../../harness/record/plan.ts";
import { pluginDir } from "../faults/variation.ts";

const { contract } = await findTested(pluginDir("journal"), undefined, { isolation: "process", notify: () => {} });
const target = {
  pin: { host: "hermes", abilities: ["unload"] },
  contract,
  inventory: { ...NO_INVENTORY, items: SESSION_HOOKS.map((name) => ({ kind: "hook", name, detail: {} })) },
  hasPlugin: true,
} as Target;

const sample = (workloads: Workloads, length = 300) =>
  Array.from({ length }, (_, seed) => fc.sample(workloads.next(), { seed, numRuns: 1, unbiased: true })[0]);

test("every workload is a scenario that compiles, and no shared session outlives its process", () => {
  for (const workload of sample(new Workloads(target), 60)) {
    const scenario = parseScenario(scenarioText(workload, "Generated"), "own/generated");
    expect(scriptFor(scenario, 1, target)).toBeTypeOf("object");
    const processes = JSON.stringify(scenario.steps).split(/\{"(?:exit|kill|grow_ledger)":/);
    const sessions = processes.flatMap((steps) => [...new Set(steps.match(/"session":"(?!own-)[^"]+"/g))]);
    expect(sessions).toEqual([...new Set(sessions)]);
  }
});

test("the workloads use the steps that the pin can take, and no others", () => {
  const stepsOn = (host: string) => {
    const workloads = sample(new Workloads({ ...target, pin: { ...target.pin, host } } as Target), 40);
    const text = workloads.map((each) => scenarioText(each, "Generated")).join("");
    return ["race", "interrupt", "compress", "process", "review", "approvals", "gateway", "fault"].filter((step) =>
      text.includes(` ${step}: `),
    );
  };
  expect(stepsOn("hermes")).toHaveLength(8);
  expect(stepsOn("synthetic")).toEqual(["race", "interrupt", "compress", "process", "fault"]);
});

test("a kind of episode that reached new lines comes more often", () => {
  const workloads = new Workloads(target);
  const count = () =>
    sample(workloads).filter(({ episodes }) => episodes.some(({ kind }) => kind === "reloads")).length;
  const before = count();
  workloads.learn({ api: "chat", episodes: [{ kind: "reloads", steps: ["reload"] }] }, true);
  expect(count()).toBeGreaterThan(1.5 * before);
});
