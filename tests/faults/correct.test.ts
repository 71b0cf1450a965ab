import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runSuite } from "../../harness/index.ts";
import { describeFinding, REAL_PIN, troubles } from "./rig.ts";
import { pluginDir } from "./variation.ts";

const TIMEOUT_MS = 20 * 60_000;

test.each([
  ["journal", "id"],
  ["rows", "hashed-id"],
  ["sessions", "ordinal"],
])(
  "the whole suite certifies the %s plugin, whose calls are joined by %s",
  async (name, strength) => {
    const out = mkdtempSync(join(tmpdir(), "hermes-certify-correct-"));
    onTestFinished(() => rmSync(out, { recursive: true }));
    const { findings, pins } = await runSuite({ plugin: pluginDir(name), pins: [REAL_PIN], isolation: "process", out });

    expect(troubles(findings).map(describeFinding)).toEqual([]);
    expect(findings.filter(({ blame }) => blame === "plugin")).toEqual([]);
    const [{ status, coverage }] = pins;
    expect(status).toBe("certified-with-limitations");
    expect(coverage.find(({ event }) => event === "tool.end")).toMatchObject({ join: strength, buckets: { lost: 0 } });
    for (const { expected, buckets } of coverage) {
      expect(Object.values(buckets).reduce((sum, count) => sum + count)).toBe(expected);
    }
  },
  TIMEOUT_MS,
);
