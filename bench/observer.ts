import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import { medianBy } from "./median.ts";

const REPEATS = 3;

interface Timing {
  callbackUs: number;
  processUs: number;
  events: number;
  stored: number;
}

async function timeOnce(folder: string): Promise<Timing> {
  const home = await mkdtemp(join(tmpdir(), "bench-observer-"));
  try {
    const { stdout } = await execa("python3", ["-B", join(import.meta.dirname, "time_callbacks.py"), folder], {
      env: { PATH: process.env.PATH, HOME: home, HERMES_HOME: home },
      extendEnv: false,
    });
    const timing: Timing = JSON.parse(stdout);
    if (timing.stored < timing.events) throw new Error(`${folder} stored ${timing.stored} of ${timing.events} events`);
    return timing;
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

async function medianTiming(folder: string): Promise<Timing> {
  const timings: Timing[] = [];
  for (let i = 0; i < REPEATS; i++) timings.push(await timeOnce(folder));
  return medianBy(timings, ({ callbackUs }) => callbackUs);
}

/** CPU time of the calling thread for each callback. `rival` is another JSONL plugin's folder; it runs unsandboxed. */
export async function bench(rival = process.env.BENCH_OBSERVER_RIVAL) {
  const observer = await medianTiming(join(import.meta.dirname, "../subjects/observer"));
  const rows: { name: string; value: number; unit: string; target?: string }[] = [];
  const add = (name: string, timing: Timing) =>
    rows.push(
      { name: `${name}: CPU in a callback`, value: timing.callbackUs, unit: "µs" },
      { name: `${name}: CPU for an event, on all threads`, value: timing.processUs, unit: "µs" },
    );
  add("observer", observer);
  for (const folder of [join(import.meta.dirname, "plain_observer"), ...(rival ? [rival] : [])]) {
    const other = await medianTiming(folder);
    add(basename(folder), other);
    rows.push({
      name: `observer's callbacks, times cheaper than ${basename(folder)}'s`,
      value: other.callbackUs / observer.callbackUs,
      unit: "x",
      ...(folder === rival ? {} : { target: "at least 2" }),
    });
  }
  return rows;
}
