import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadSuite } from "../harness/model/suite.ts";
import type { Row } from "./main.ts";
import { build, timedRun } from "./timed-run.ts";

/** Of this process and of the children that it has waited for. Linux counts them in hundredths. */
export function cpuSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) / 100, 0);
}

async function timed(...scenarios: string[]): Promise<{ wall: number; cpu: number }> {
  // With a new seed the cache holds none of the controls.
  const place = ["--pin", "0.19.0", "--isolation", "process", "--seed", String(randomInt(1_000, 2 ** 30))];
  const start = cpuSeconds();
  const { seconds } = await timedRun("builtin:observer", ...place, ...scenarios.flatMap((id) => ["--scenario", id]));
  return { wall: seconds, cpu: cpuSeconds() - start };
}

/** What the race scenarios add to the observer's suite on real Hermes. */
export async function costOfSweep(): Promise<Row[]> {
  build();
  await timed("normal/text");
  const others = loadSuite().scenarios.filter(({ steps }) => !steps.some((step) => "race" in step));
  const [without, whole] = [await timed(...others.map(({ id }) => id)), await timed()];
  const name = "the sweep adds to the observer's suite";
  return [
    { name: `${name}, in time`, value: 100 * (whole.wall / without.wall - 1), unit: "%", target: "at most 20" },
    { name: `${name}, in CPU time`, value: 100 * (whole.cpu / without.cpu - 1), unit: "%" },
  ];
}
