// Each of these waits for half a minute or more, and uses little CPU time.
import { afterAll, describe, test } from "vitest";
import { observeEvidence } from "../../harness/judge/observe.ts";
import { describeFinding, judge, Rig, troubles } from "./rig.ts";
import { define, inHook } from "./variation.ts";

const rig = new Rig();
afterAll(() => rig.close());

const waits = (seconds: number) => inHook("post_tool_call", `time.sleep(${seconds})`);
const record = (scenario: string, ...edits) => rig.record(scenario, undefined, { plugin: "lines", edits });
const LIFE = "{ title: Wear, steps: [wear: { turns: 240 }] }";

describe.concurrent("a plugin with slow callbacks", () => {
  test.for(["payloads/burst", "life/wear"])("passes a shortened %s", async (scenario, { expect }) => {
    const evidence = await record(scenario, waits(0.3));
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
    const { shortened, coverage } = observeEvidence(evidence, []);
    expect(shortened).toBe(true);
    expect(coverage.filter(({ expected }) => expected > 0)).toEqual([]);
  });

  test("still fails for what it loses in a shortened burst", async ({ expect }) => {
    const loses = inHook("post_tool_call", `if event["tool_call_id"].endswith("_50"):\n    return`);
    expect(troubles(judge(await record("payloads/burst", loses, waits(0.3))))).toMatchObject([
      { check: "delivery.recorded", verdict: "fail", gaps: [{ blame: "plugin" }] },
    ]);
  });

  test.for([
    ["fills a cache", 150, []],
    ["fills a cache that is never full", 10_000, ["lifecycle.memory"]],
  ])("lives on while it %s", async ([, size, checks], { expect }) => {
    const cache = define(`KEPT = __import__("collections").deque(maxlen=${size})`);
    const evidence = await record(LIFE, cache, inHook("post_tool_call", `KEPT.append(bytes(8000))`), waits(0.3));
    expect(troubles(judge(evidence)).map(({ check }) => check)).toEqual(checks);
    expect(evidence.run.history.findLast(({ type }) => type === "heap").turns).toBeGreaterThan(150);
  });
});
