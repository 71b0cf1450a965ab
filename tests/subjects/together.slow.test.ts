import { beforeAll, describe, expect, test } from "vitest";
import type { RunResult } from "../../harness/index.ts";
import { type StoredRun, sharedRun } from "../support/shared-runs.ts";
import { auditsAgainstWire } from "./audit-against-wire.ts";

const PLUGINS = ["observer", "receipts", "snapshots"];
const SHORT_LIST = ["normal/tools", "normal/commands", "entry/oneshot", "profiles/delegation", "reload/inside-session"];

function runBesideTheOthers(plugin: string, scenarios?: string[]): Promise<StoredRun> {
  const beside = PLUGINS.filter((other) => other !== plugin).map((other) => `builtin:${other}`);
  return sharedRun({ plugin: `builtin:${plugin}`, beside, scenarios, pins: ["0.19.0"] });
}

function expectNoFault({ findings }: RunResult, proven: string[]): void {
  const faults = findings.filter(({ verdict }) => verdict === "fail" || verdict === "inconclusive");
  expect(faults.map(({ pin, scenario, check, message }) => `${pin} ${scenario} ${check}: ${message}`)).toEqual([]);
  expect(findings.filter(({ verdict, blame }) => verdict === "limited" && blame !== "hermes")).toEqual([]);
  const passed = findings.filter(({ verdict }) => verdict === "pass").map(({ check }) => check);
  expect(["privacy.content", "delivery.recorded", ...proven].filter((check) => !passed.includes(check))).toEqual([]);
}

test.each([
  ["receipts", ["claims.status", "claims.sequence", "claims.commands"]],
  ["snapshots", ["claims.requests"]],
])("%s keeps its promises beside the other two", async (plugin, promises) => {
  expectNoFault((await runBesideTheOthers(plugin, SHORT_LIST)).result, promises);
});

describe("the observer, beside the other two", () => {
  let run: StoredRun;
  beforeAll(async () => {
    run = await runBesideTheOthers("observer");
  });

  test("is certified on 0.19.0", () => {
    expectNoFault(run.result, [
      "reconcile.ledger",
      "claims.sizes",
      "claims.health",
      "claims.capabilities",
      "claims.retention",
    ]);
    expect(run.result.pins[0]?.status).toBe("certified-with-limitations");
  });

  test("leaves homes whose audit never claims more than the wire shows", () => {
    const sessions = auditsAgainstWire(run.dir);
    for (const { scenario, audit, wire, calls } of sessions) {
      // Hermes tries that stream again with no hook and no row, so nothing in a home shows the first request.
      if (scenario === "provider/responses-cut") expect(audit.accounted?.requests).toBe(wire.requests - 1);
      else if (audit.coverage === "exact") expect(audit.accounted, scenario).toMatchObject(wire);
      if (audit.tools?.calls.lowerBound === false) expect(audit.tools.calls.value, scenario).toBe(calls);
      else expect(audit.tools?.calls.value ?? 0, scenario).toBeLessThanOrEqual(calls);
    }
    const coverageOf = (id: string) =>
      new Set(sessions.filter(({ scenario }) => scenario === id).map(({ audit }) => audit.coverage));
    for (const id of ["normal/turns", "entry/oneshot", "delegation/ten-children", "profiles/at-once"]) {
      expect(coverageOf(id), id).toEqual(new Set(["exact"]));
    }
    for (const id of ["provider/length", "provider/cut-stream", "provider/no-usage", "reload/during-call"]) {
      expect(coverageOf(id), id).toEqual(new Set(["aggregate-only"]));
    }
  });
});
