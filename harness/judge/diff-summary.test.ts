import { expect, test } from "vitest";
import { aFinding, aPin, aResult } from "../../tests/support/results.ts";
import type { Behaviour } from "../model/behaviour.ts";
import type { Gap } from "../model/gap.ts";
import type { Finding, PinResult } from "../model/result.ts";
import { diffRuns } from "./diff.ts";
import { summarise } from "./diff-summary.ts";

const SCENARIOS = ["a", "b", "c"];
const everywhere = (check: string, rest: Partial<Finding> = {}) =>
  SCENARIOS.map((scenario) => aFinding({ scenario, check, ...rest }));
const failing = (check: string, gap: Partial<Gap>) =>
  everywhere(check, { verdict: "fail", gaps: [{ on: "x", id: "1", blame: "hermes", seen: "was lost", ...gap }] });
const undeclared = (check: string) => failing(check, { declare: { pins: [] } });
const run = (measured: Behaviour, findings: Finding[][], pin: Partial<PinResult> = {}) =>
  aResult({ pins: [aPin({ measured, ...pin })], findings: findings.flat() });

function changes(...runs: Parameters<typeof diffRuns>) {
  const diff = diffRuns(...runs);
  const all = diff.pins.flatMap(summarise);
  expect(diff.regressed).toBe(all.some(({ effect }) => effect === "worse"));
  return all.map(({ effect, message }) => `${effect}: ${message}`);
}

test("an argument that every hook gains is one addition, and one that they lose is one regression", () => {
  const [few, more] = [{ arguments: { x: ["a"], y: ["a"] } }, { arguments: { x: ["a", "b"], y: ["a", "b"] } }];
  const [held, failed] = [[everywhere("host.arguments")], [undeclared("host.arguments")]];
  expect(changes(run(few, held), run(more, failed))).toEqual(["other: hooks x, y gained the arguments b"]);
  expect(changes(run(more, held), run(few, failed))).toEqual(["worse: hooks x, y lost the arguments b"]);
});

test("a lost hook takes in the gaps that follow from it, and no others", () => {
  const checks = ["host.hooks", "delivery.emitted", "reconcile.state"];
  const before = run(
    { hooks: ["x"], arguments: { x: [] }, overlap: { x: "delivered" } },
    checks.map((id) => everywhere(id)),
  );
  const lost = [
    failing("host.hooks", {}),
    failing("delivery.emitted", {}),
    failing("reconcile.state", { on: "tokens" }),
  ];
  expect(changes(before, run({ hooks: ["x", "y"], arguments: { y: [] } }, lost))).toEqual([
    "worse: hook x is no longer emitted",
    "worse: tokens: was lost",
    "other: hook y is new",
  ]);
});

test("a stale limitation is a fix", () => {
  const applied = [
    { id: "old", reason: "Why.", checks: [], bound: { on: [], max: 1 }, owner: "hermes" as const, covered: 3 },
  ];
  const before = run({}, [everywhere("guard.blocks", { verdict: "limited", limitations: ["old"] })], { applied });
  const stale = aFinding({ scenario: "*", check: "host.limitations", verdict: "fail", limitations: ["old"] });
  expect(changes(before, run({}, [everywhere("guard.blocks"), [stale]]))).toEqual([
    "better: the limitation old is fixed. It said: Why.",
  ]);
});

test("a limitation that is needed in fewer places is told by its reason", () => {
  const applied = [
    { id: "old", reason: "Why.", checks: [], bound: { on: [], max: 1 }, owner: "hermes" as const, covered: 3 },
  ];
  const limited = everywhere("guard.blocks", { verdict: "limited", limitations: ["old"] });
  const fewer = [limited.slice(0, 1), everywhere("guard.blocks").slice(1)];
  expect(changes(run({}, [limited], { applied }), run({}, fewer, { applied }))).toEqual(["better: no longer so: Why."]);
});

test("a plugin that no longer loads is one regression, however many checks go with it", () => {
  const before = run({}, [everywhere("load.loads"), everywhere("privacy.content"), everywhere("guard.blocks")]);
  expect(changes(before, run({}, [failing("load.loads", { on: "load", seen: "ImportError" })]))).toEqual([
    "worse: load: ImportError",
  ]);
});

test("a renamed tool is worse, whichever way", () => {
  const [old, renamed] = [run({}, []), run({}, [], { renamedTools: { todo: "todo_list" } })];
  expect(changes(old, renamed)).toEqual(["worse: the tool todo is now named todo_list"]);
  expect(changes(renamed, old)).toEqual(["worse: the tool todo_list is now named todo"]);
});

test("scenarios that are now skipped are one regression, with the reason", () => {
  const before = run({}, [everywhere("load.loads"), everywhere("guard.blocks", { verdict: "skipped" })]);
  const after = run({}, [everywhere("host.scenario", { verdict: "skipped", message: "it has no deadline" })]);
  expect(changes(before, after)).toEqual(["worse: now skipped: it has no deadline"]);
});
