import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { folders } from "../../../../tests/pins/fixtures.ts";
import { summarise } from "../../../judge/diff-summary.ts";
import { type Baseline, baselineText, loadBaseline } from "../../../model/baseline.ts";
import { loadPinCatalog } from "../../../model/pins-catalog.ts";
import { namedPin } from "../entry.ts";
import { baselineOf } from "./baseline.ts";
import { compare } from "./compare.ts";
import { declared } from "./declaration.ts";
import { fixedLimitations, newLimitations } from "./limitations.ts";
import { judgeUnder, type Measurement, measurePin } from "./measurement.ts";

// Two twins stand for two releases: the later one skips a callback that is busy.
const folder = folders();
const catalog = loadPinCatalog(null);
const inline = namedPin(catalog, "pin", "0.20.1");
const [TEXT, BUSY] = ["normal/text", "concurrent/sessions-tools"];
let old: Measurement;
let next: Measurement;
let baseline: Baseline;

const measure = (name: string, scenarios = [TEXT, BUSY]) =>
  measurePin(`synthetic:${name}`, catalog, folder(), { scenarios, isolation: "process", jobs: 1 });

beforeAll(async () => {
  old = await measure("0.20.1");
  next = await measure("0.20.6");
  const dir = folder({ "baselines/old.yaml": baselineText(baselineOf(old, inline.limitations)) });
  baseline = loadBaseline(join(dir, "pins.yaml"), "old", undefined) as Baseline;
});

const told = (stored: Baseline, measurement = next) =>
  summarise(compare(inline, stored, measurement).diff).map(({ effect, message }) => `${effect}: ${message}`);

test("a pin does not differ from its own stored baseline, and the next one does", () => {
  expect(told(baseline, old)).toEqual([]);
  expect(told(baseline)).toContain("worse: overlap of pre_tool_call: was delivered, now suppressed");
});

test("a scenario that the baseline has in another form is not compared", () => {
  const stale = { ...baseline, scenarios: { ...baseline.scenarios, [BUSY]: "other" } };
  expect(told(stale)).toEqual([]);
  expect(compare(inline, stale, next).uncompared).toEqual([BUSY]);
});

test("nor is a check that it lacks, or a part of the behaviour", () => {
  const failing = compare(inline, baseline, next).diff.verdicts.map(({ check }) => check);
  const earlier = {
    ...baseline,
    checks: [...baseline.checks.filter((id) => !failing.includes(id)), "load.retired"],
    measured: baseline.measured.filter(({ part }) => part !== "overlap" && part !== "arguments"),
    alone: [...baseline.alone, { check: "load.retired", verdict: "pass" as const, in: [0] }],
  };
  expect(told(earlier)).toEqual([]);
  expect(compare(inline, earlier, next).uncompared).toContain("delivery.dispatched");
});

test("a check that neither pin judged is no change", () => {
  const skipped = { check: "interference.deadlock", verdict: "skipped" as const, in: [0, 1] };
  expect(told({ ...baseline, alone: [...baseline.alone, skipped] }, old)).toEqual([]);
});

test("a limitation that pins.yaml has dropped since the baseline is no change of Hermes", () => {
  expect(told(baselineOf(next, namedPin(catalog, "pin", "0.20.6").limitations), next)).toEqual([]);
});

test("the new limitations cover what was measured, with a bound that no timing can pass", () => {
  const added = newLimitations(next, inline.limitations, []);
  const { counts, coverage } = judgeUnder(next.alone, [...inline.limitations, ...added]).pins[0] ?? {};
  expect(counts?.fail).toBe(0);
  const suppressed = coverage?.reduce((sum, { buckets }) => sum + buckets.suppressed, 0) ?? 0;
  expect(suppressed).toBeGreaterThan(0);
  expect(added.find(({ bound }) => bound.causes?.includes("overlap"))?.bound.max).toBeGreaterThan(suppressed);
});

test("a request that no hook reports is excused for middleware too", async () => {
  const titled = await measure("0.20.1", ["provider/title"]);
  const kept = inline.limitations.filter(({ id }) => id !== "auxiliary-requests-unobserved");
  expect(newLimitations(titled, kept, []).map(({ bound }) => bound)).toEqual([
    { on: ["post_api_request", "pre_api_request", "llm_request", "llm_execution"], causes: ["auxiliary"], max: 4 },
  ]);
});

test("a limitation is dropped only where all of its scenarios ran without it", () => {
  const bound = { on: ["pre_tool_call"], causes: ["overlap"], max: 9 };
  const anywhere = { id: "anywhere", reason: "r", checks: ["delivery.dispatched"], bound };
  const limitations = [anywhere, { ...anywhere, id: "here", scenarios: [BUSY] }];
  expect(fixedLimitations(old, limitations, ["anywhere"])).toEqual(["here"]);
  expect(fixedLimitations(next, limitations, [])).toEqual([]);
});

test("the entry states only what differs from its parent", () => {
  const entry = { name: "next", like: "0.20.1" };
  expect(declared(entry, inline, old.pin, { fixed: [], added: [] })).toEqual(entry);
  expect(declared(entry, inline, next.pin, { fixed: ["here"], added: [] })).toEqual({
    ...entry,
    dispatcher: "latch",
    twin: false,
    behaviour: { overlap: expect.objectContaining({ pre_tool_call: "suppressed" }), guard: { hang: "blocks" } },
    fixed: ["here"],
  });
});
