import { afterAll, describe, expect, test } from "vitest";
import { CHECKS, RUN_CHECKS } from "../../harness/judge/checks/index.ts";
import { eventsOf } from "../../harness/model/history.ts";
import { expectDiagnosis, expectHermesDiagnosis } from "./diagnosis.ts";
import { describeFinding, judge, Rig, troubles } from "./rig.ts";
import { FAULTS, HARMLESS, HERMES_FAULTS } from "./table/index.ts";
import { LIMITATION_FAULTS } from "./table/limitations.ts";
import { atLoad } from "./variation.ts";

const rig = new Rig();
afterAll(() => rig.close());

test("every check is tripped by some fault", () => {
  const tripped = new Set([...FAULTS, ...HERMES_FAULTS, ...LIMITATION_FAULTS].map(({ check }) => check));
  // These take a whole run. tests/kinds/inventory.test.ts and fields.test.ts trip them.
  tripped.add(RUN_CHECKS.called.id).add(RUN_CHECKS.fields.id);
  const ids = [...CHECKS, ...Object.values(RUN_CHECKS)].map(({ id }) => id);
  expect([...tripped].sort()).toEqual(ids.sort());
});

describe.concurrent("a plugin fails", () => {
  for (const fault of FAULTS) {
    const { name, scenario, pin, check, message, also = [], maybe = [] } = fault;
    test(`${check} if it ${name}`, async ({ expect }) => {
      const evidence = await rig.record(scenario, pin, fault);
      const found = troubles(judge(evidence)).filter((one) => !maybe.includes(one.check));
      const verdicts = found.map((one) => `${one.check} ${one.verdict} ${one.blame}`);
      expect(verdicts.sort(), found.map(describeFinding).join("\n")).toEqual(
        [check, ...also].map((id) => `${id} fail plugin`).sort(),
      );
      expect(found.find((one) => one.check === check)?.message).toMatch(message);
      expectDiagnosis(fault, evidence, expect);
    });
  }
});

describe.concurrent("a plugin does not fail", () => {
  for (const variation of HARMLESS) {
    test(`if it ${variation.name}`, async ({ expect }) => {
      const findings = judge(await rig.record(variation.scenario, variation.pin, variation));
      expect(troubles(findings).map(describeFinding)).toEqual([]);
      expect(Object.fromEntries(findings.map(({ check, verdict }) => [check, verdict]))).toMatchObject(
        variation.verdicts,
      );
    });
  }
});

test("nobody is blamed for a process that runs out of time in a callback that has only just begun", async () => {
  const evidence = await rig.record("normal/text", undefined, { edits: [] });
  const enter = evidence.run.history.find(({ type }) => type === "enter");
  const exit = { ...enter, type: "exit", seq: enter.seq + 1, how: "overran", asked: false, detail: "it ran for 300 s" };
  const run = { ...evidence.run, history: [...evidence.run.history.slice(0, exit.seq), exit] };
  expect(troubles(judge({ ...evidence, run }))).toMatchObject([
    { check: "interference.completes", verdict: "inconclusive", blame: "harness" },
  ]);
});

test("a script's call has a dispatch of its own, inside the middleware around the script", async () => {
  const edits = [atLoad(`ctx.register_middleware("tool_execution", lambda next_call, args, **_: next_call(args))`)];
  const { run } = await rig.record("life/nested", undefined, { plugin: "lines", edits });
  const executions = eventsOf(run.history, "dispatch").filter(({ hook }) => hook === "tool_execution");
  expect(executions.map(({ values }) => values.tool_name)).toEqual(["execute_code", "read_file", "write_file"]);
});

describe.concurrent("Hermes is blamed", () => {
  for (const fault of HERMES_FAULTS) {
    const { name, plugin, scenario, without, declared = {}, edit, check, verdict = "fail", message } = fault;
    test(`by ${check} if it ${name}`, async ({ expect }) => {
      const evidence = await rig.record(scenario, fault.pin, plugin && { plugin, edits: [] });
      expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);

      const changed = structuredClone(evidence);
      const { pin } = changed;
      pin.limitations = pin.limitations.filter(({ id }) => id !== without);
      for (const [key, value] of Object.entries(declared)) {
        pin.behaviour[key] = value.constructor === Object ? { ...pin.behaviour[key], ...value } : value;
      }
      edit?.(changed);
      expect(judge(changed).filter((one) => one.check === check)).toMatchObject([
        { verdict, blame: "hermes", message: expect.stringMatching(message) },
      ]);
      if (verdict === "fail") expectHermesDiagnosis(check, changed, expect);
    });
  }
});
