import { setTimeout as sleep } from "node:timers/promises";
import type { Events } from "../model/history.ts";
import { findInBox } from "./collect.ts";
import type { Child } from "./worker/child.ts";
import type { Worker } from "./worker/worker.ts";

/** A thread gets this long to end: one that has been told to stop, or one that does a job a little after the load. */
const SETTLE_MS = 5500;
const POLL_MS = 25;
const MAX_HEALTH_FILES = 100;
const MAX_HEALTH_BYTES = 64 * 1024;

export type ResourceSnapshot = Omit<Events["resources"], "moment">;
type Counts = Omit<ResourceSnapshot, "health">;

/** What the plugin holds. Given `expected`, waits a while for it to hold no more than that. */
export async function takeSnapshot(
  child: Child,
  worker: Worker,
  healthGlobs: string[],
  expected?: Pick<Counts, "threads" | "openFiles">,
): Promise<ResourceSnapshot> {
  const deadline = Date.now() + SETTLE_MS;
  const exceeds = ({ threads, openFiles }: Counts): boolean =>
    expected !== undefined &&
    (threads.length > expected.threads.length || openFiles.length > expected.openFiles.length);
  let counts = await child.ask("host.resources", {});
  while (exceeds(counts) && Date.now() < deadline) {
    await sleep(POLL_MS);
    counts = await child.ask("host.resources", {});
  }
  const paths = (await findInBox(worker, healthGlobs)).slice(0, MAX_HEALTH_FILES);
  const health = (await worker.fetch(paths)).flatMap((data, index) =>
    data ? [{ path: paths[index] as string, text: data.subarray(-MAX_HEALTH_BYTES).toString() }] : [],
  );
  return { ...counts, health };
}
