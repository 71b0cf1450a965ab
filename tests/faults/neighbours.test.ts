import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { judge, Rig } from "./rig.ts";

test("records with no id may have each other's status only if their callbacks overlapped", async () => {
  const rig = new Rig();
  onTestFinished(() => rig.close());
  const scenario = "{ title: Two reads, steps: [turn: { calls: [read, read-missing] }] }";
  const evidence = await rig.record(scenario, "synthetic:0.19.0", { plugin: "sessions", edits: [] });
  const { run } = evidence;
  const ledger = join(run.filesDir, run.files.find(({ path }) => /by-session\/.*json$/.test(path)).path);
  const document = JSON.parse(readFileSync(ledger, "utf8"));
  const [first, second] = document.tools;
  [first.status, second.status] = [second.status, first.status];
  writeFileSync(ledger, JSON.stringify(document));

  const verdictOn = (history) =>
    judge({ ...evidence, run: { ...run, history } }).find(({ check }) => check === "claims.status")?.verdict;
  const endingLast = (event) => (event.type === "leave" ? { ...event, seq: event.seq + run.history.length } : event);
  expect(verdictOn(run.history)).toBe("fail");
  expect(verdictOn(run.history.map(endingLast))).toBeUndefined();
});
