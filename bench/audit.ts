import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { accountTurn, ledgerText, turnLines, writeIn } from "../tests/home/observed-home.ts";
import { makeHome } from "../tests/support/hermes-home.ts";

const REPEATS = 3;
const REQUESTS = 25;
const SESSIONS_PER_FILE = 1000;

export interface Measure {
  /** CPU time, on all threads. */
  ms: number;
  megabytes: number;
  /** Lines parsed, or exact sessions. */
  count: number;
}

/** Sessions of 102 observer records each. */
export function fillHome(home: string, sessions: number): void {
  const startOf = (n: number): number => 1_790_000_000 + n * 60;
  const idOf = (n: number): string => `20260921_120000_${n.toString(16).padStart(6, "0")}`;
  makeHome(home, (insert) => {
    for (let n = 0; n < sessions; n++) accountTurn(insert, idOf(n), startOf(n), REQUESTS);
  });
  for (let first = 0; first < sessions; first += SESSIONS_PER_FILE) {
    const numbers = Array.from({ length: Math.min(SESSIONS_PER_FILE, sessions - first) }, (_, n) => first + n);
    const lines = numbers.flatMap((n) => turnLines(idOf(n), startOf(n), REQUESTS));
    writeIn(home, `observer/events/1-aaaaaaaa-${first}.jsonl`, ledgerText(lines));
  }
}

async function measure(work: "parse" | "audit", home: string): Promise<Measure> {
  const script = join(import.meta.dirname, "audit-once.ts");
  return JSON.parse(
    (await execa(process.execPath, ["--import", import.meta.resolve("tsx"), script, work, home])).stdout,
  );
}

/** Each measure has a process of its own, for its peak memory. */
export async function bench(
  sessions = 10_000,
): Promise<{ name: string; value: number; unit: string; target?: string }[]> {
  const home = mkdtempSync(join(tmpdir(), "hermes-certify-bench-"));
  try {
    fillHome(home, sessions);
    const pairs: [Measure, Measure][] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++)
      pairs.push([await measure("parse", home), await measure("audit", home)]);
    const [parse, audit] = pairs.sort((a, b) => a[1].ms / a[0].ms - b[1].ms / b[0].ms)[REPEATS >> 1] as [
      Measure,
      Measure,
    ];
    if (audit.count !== sessions) throw new Error(`the audit found ${audit.count} of ${sessions} sessions exact`);
    return [
      { name: `reading and parsing ${parse.count} lines`, value: parse.ms, unit: "ms" },
      { name: `audit of them and ${sessions} sessions`, value: audit.ms, unit: "ms" },
      { name: "audit, over reading and parsing", value: audit.ms / parse.ms, unit: "x", target: "at most 2" },
      { name: "audit, peak memory", value: audit.megabytes, unit: "MB", target: "under 500" },
    ];
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
