import { expect, test } from "vitest";
import { aFinding, aResult } from "../../tests/support/results.ts";
import { diffSides, sideOf } from "../judge/diff.ts";
import type { Finding } from "../model/result.ts";
import { renderChanges } from "./changes.ts";

function changesWith(findings: Finding[]): string {
  const result = aResult();
  const side = sideOf(result, result.pins[0]);
  const observer = aResult({ findings });
  return renderChanges({ result, observer, diff: diffSides(side, side), uncompared: [], fixed: [], added: [] });
}

test.each(["fail", "inconclusive"] as const)(
  "an observer with the verdict %s leaves the comparison open",
  (verdict) => {
    expect(changesWith([aFinding({ check: "load.loads", verdict })])).toContain("observer did not pass load.loads");
  },
);

test("an observer within Hermes's limitations does not", () => {
  expect(changesWith([aFinding({ verdict: "limited" })])).not.toContain("observer");
});
