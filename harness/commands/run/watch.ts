import { setTimeout as sleep } from "node:timers/promises";
import { InputError, UnavailableError } from "../../base/errors.ts";
import type { Cell } from "../../model/evidence.ts";
import type { Finding, RunResult } from "../../model/result.ts";
import { type Inputs, loadInputs } from "./inputs.ts";
import { recordRun } from "./record-run.ts";
import { retryFailures } from "./retry.ts";
import type { RunOptions } from "./run-options.ts";
import { Saves } from "./saves.ts";
import { Sessions } from "./sessions.ts";

/** An editor may save in several steps. */
const SETTLE_MS = 30;

export interface Watcher {
  /** A scenario that failed last time has been run again. */
  onEarly(cell: Cell, result: RunResult): void;
  /** The whole run has ended, on the files as they are. */
  onResult(result: RunResult): void | Promise<void>;
  /** A file cannot be used as it is. The next save is tried again. */
  onRefusal(message: string): void;
}

/** Runs, and runs again after each save, until `options.signal` aborts. */
export async function watchSuite(options: RunOptions & { signal: AbortSignal }, watcher: Watcher): Promise<void> {
  await using sessions = new Sessions(options, true);
  await using saves = await Saves.of(options);
  const failing = new Set<string>();
  const keyOf = ({ pin, scenario }: Pick<Cell, "pin" | "scenario">): string => `${pin} ${scenario}`;
  let [finished, isFirst] = ["", true];
  while (!options.signal.aborted) {
    const signal = AbortSignal.any([options.signal, saves.next()]);
    try {
      const inputs = await loadInputs(options);
      if (finished !== fingerprint(inputs)) {
        finished = "";
        const until = { ...options, signal };
        for await (const [cell, early] of retryFailures(inputs, until, sessions, (cell) => failing.has(keyOf(cell)))) {
          if (!early.findings.some(isTrouble)) failing.delete(keyOf(cell));
          watcher.onEarly(cell, early);
        }
        const result = await recordRun(inputs, until, sessions);
        failing.clear();
        for (const finding of result.findings.filter(isTrouble)) failing.add(keyOf(finding));
        finished = fingerprint(inputs);
        await watcher.onResult(result);
      }
    } catch (error) {
      const isRefusal = (error instanceof InputError || error instanceof UnavailableError) && !isFirst;
      if (!signal.aborted && !isRefusal) throw error;
      finished = "";
      if (!signal.aborted) watcher.onRefusal((error as Error).message);
    }
    isFirst = false;
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    await sleep(SETTLE_MS);
  }
}

const isTrouble = ({ verdict }: Finding): boolean => verdict === "fail" || verdict === "inconclusive";

const fingerprint = ({ subject, beside, contract, suite, catalog }: Inputs): string =>
  JSON.stringify([subject?.record, beside.map(({ record }) => record), contract, suite.digest, catalog]);
