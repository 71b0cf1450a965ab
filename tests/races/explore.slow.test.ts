import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { tempFolder } from "../../harness/base/folders.ts";
import { explore } from "../../harness/commands/explore/explore.ts";
import { explorationText } from "../../harness/commands/explore/text.ts";
import { runSuite } from "../../harness/commands/run/run-suite.ts";
import { define, inHook, writeVariation } from "../faults/variation.ts";
import { SEEDED_RACES, writeSeeded } from "./seeded.ts";

const PIN = "synthetic:0.19.0";
/** The search ends at its first fault, so this is reached only if there is none. */
const UNTIL_FOUND = { pin: PIN, seconds: 600, first: true };

const failedChecks = ({ findings }) => findings.flatMap(({ verdict, check }) => (verdict === "fail" ? check : []));
const stepsIn = (out: string, file: string) => parse(readFileSync(join(out, file), "utf8")).steps;

test.each(SEEDED_RACES.filter(({ scenario }) => !scenario))(
  "$name passes the sweep, and is found and written as a test that its twin passes",
  async ({ name, check }) => {
    using temp = tempFolder();
    const [racy, fixed] = [writeSeeded(name, temp.path), writeSeeded(name, temp.path, { fixed: true })];
    const out = join(temp.path, "explored");
    const run = (plugin: string, scenario: string) =>
      runSuite({ plugin, pins: [PIN], scenarios: [scenario], seed: 7, out: join(temp.path, "run") });
    expect(failedChecks(await run(racy, "concurrent/race-{sessions,calls}"))).toEqual([]);

    const result = await explore({ ...UNTIL_FOUND, plugin: racy, out });
    expect(failedChecks(result)).toContain(check);
    const [step, ...others] = stepsIn(out, result.exploration.found[0]);
    expect(others).toEqual([]);
    expect(step.race.schedule.length).toBeGreaterThan(1);

    for (const plugin of [racy, fixed]) cpSync(join(out, "found"), join(plugin, "scenarios"), { recursive: true });
    expect(failedChecks(await run(racy, "own/*"))).toContain(check);
    expect(failedChecks(await run(fixed, "own/*"))).toEqual([]);
  },
);

test("a fault that needs no race is shrunk to the one call that shows it", async () => {
  using temp = tempFolder();
  const edits = [inHook("post_tool_call", 'if event.get("tool_name") == "write_file":\n    return')];
  const [plugin, out] = [writeVariation({ edits }, temp.path), join(temp.path, "out")];
  const result = await explore({ ...UNTIL_FOUND, plugin, out });
  expect(result.exploration.found).toEqual(["found/delivery-recorded-1.yaml"]);
  const calls = JSON.stringify(stepsIn(out, result.exploration.found[0])).match(/"calls":\[.*?\]/g);
  // A session that is held keeps the one read that it is held in.
  expect(calls.filter((batch) => batch !== '"calls":["read"]')).toEqual([
    expect.stringMatching(/^"calls":\["(write|contract-\w+)"\]$/),
  ]);
});

test("a correct plugin has no fault, and is told what was tried and never reached", async () => {
  using temp = tempFolder();
  const [plugin, out] = [writeSeeded("shared-scratch", temp.path, { fixed: true }), join(temp.path, "out")];
  const result = await explore({ plugin, pin: PIN, seconds: 3, out });
  expect(result.findings).toEqual([]);
  expect(result.pins).toMatchObject([{ status: "not-certified" }]);
  expect(explorationText(result, out)).toMatch(
    /^Tried [1-9]\d* workloads?, .*never reached in __init__.py: 13\n.*Found no fault/s,
  );
});

test("a workload that could not be judged is written out, with the reason", async () => {
  using temp = tempFolder();
  const [plugin, out] = [writeVariation({ edits: [define("import run_agent")] }, temp.path), join(temp.path, "out")];
  const result = await explore({ plugin, pin: PIN, seconds: 1, out });
  const { workloads, doubts, unjudged } = result.exploration;
  expect(doubts).toHaveLength(workloads);
  expect(unjudged).toEqual([{ file: "unjudged/1.yaml", reason: expect.stringContaining("run it on real Hermes") }]);
  expect(stepsIn(out, "unjudged/1.yaml")).not.toEqual([]);
});
