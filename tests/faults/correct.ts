import { beforeAll, describe, expect, test } from "vitest";
import { coverageOf } from "../../harness/judge/checks/delivery/coverage.ts";
import { traceEvents } from "../../harness/judge/checks/delivery/trace.ts";
import type { Coverage, JoinStrength } from "../../harness/model/result.ts";
import { flatSteps } from "../../harness/model/script/script.ts";
import { correctRun, evidenceIn, type StoredRun } from "../support/shared-runs.ts";
import { eventsSent } from "./events-sent.ts";
import { describeFinding, troubles } from "./rig.ts";

const inBuckets = (coverage: Coverage[], event: string): number =>
  coverage
    .filter((each) => each.event === event)
    .flatMap(({ buckets }) => Object.values(buckets))
    .reduce((sum, count) => sum + count, 0);

/** Coverage leaves out what a race made up, unless the plugin failed it. Those have a bucket all the same. */
const racedOf = (evidence, event: string): number =>
  traceEvents(evidence)
    .filter(({ kind }) => kind === event)
    .flatMap(({ traces }) => traces)
    .filter(({ counted, expected }) => counted && ["race", "two-processes"].includes(expected.emit?.cause)).length;

export function testCorrectPlugin(name: string, join: JoinStrength): void {
  describe(`the whole suite for the ${name} plugin`, () => {
    let run: StoredRun;
    beforeAll(async () => {
      run = await correctRun(name);
    });

    test(`certifies it, with its calls joined by ${join}`, () => {
      const { findings, pins } = run.result;
      expect(troubles(findings).map(describeFinding)).toEqual([]);
      expect(findings.filter(({ blame }) => blame === "plugin")).toEqual([]);
      const [{ status, coverage }] = pins;
      expect(status).toBe("certified-with-limitations");
      expect(coverage.find(({ event }) => event === "tool.end")).toMatchObject({ join, buckets: { lost: 0 } });
    });

    test("puts each call and reply that was sent in one bucket", () => {
      const totals = { "tool.end": 0, "request.end": 0 };
      for (const evidence of evidenceIn(run)) {
        const { scenario, steps } = evidence.script;
        // Where storage breaks or Hermes is killed, the contract excuses some losses, and those count in no bucket.
        const mayLose = flatSteps(steps).some(({ kind }) => kind === "fault" || kind === "kill");
        const coverage = coverageOf(evidence);
        for (const [event, sent] of Object.entries(eventsSent(evidence))) {
          const covered = inBuckets(coverage, event);
          const counted = covered + racedOf(evidence, event);
          if (mayLose) expect.soft(counted, `${scenario} ${event}`).toBeLessThanOrEqual(sent);
          else expect.soft(counted, `${scenario} ${event}`).toBe(sent);
          totals[event] += covered;
        }
      }
      const [{ coverage }] = run.result.pins;
      for (const [event, total] of Object.entries(totals)) {
        expect(total, event).toBeGreaterThan(100);
        expect([inBuckets(coverage, event), coverage.find((each) => each.event === event)?.expected]).toEqual([
          total,
          total,
        ]);
      }
    });
  });
}
