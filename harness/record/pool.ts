import { availableParallelism } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import type { Sandbox } from "./sandbox/sandbox.ts";
import { DEPTHS, type Depth, Worker } from "./worker/worker.ts";

/** Starting a warm worker costs about as much as this many executions. */
const JOBS_PER_WARM_START = 4;
const STOP_GRACE_MS = 1000;

/** Cold, one per core. Warm, more: scenarios wait for retries, deadlines and the harness. */
export function defaultWorkers(executions: number, cold: boolean): number {
  const cores = availableParallelism();
  return cold ? cores : Math.max(1, Math.min(Math.ceil(executions / JOBS_PER_WARM_START), cores * 2));
}

/** Lends out up to `size` workers, first come first served. One that fails is replaced, and costs only its job. */
export class Pool implements AsyncDisposable {
  readonly #limit: LimitFunction;
  readonly #idle: Worker[] = [];
  readonly #busy = new Set<Worker>();

  constructor(
    private readonly sandbox: Sandbox,
    readonly size: number,
  ) {
    this.#limit = pLimit(size);
  }

  /** How many more workers it would start. */
  get missing(): number {
    return Math.max(0, this.size - this.#idle.length - this.#limit.activeCount - this.#limit.pendingCount);
  }

  use<T>(depth: Depth, signal: AbortSignal | undefined, work: (worker: Worker) => Promise<T>): Promise<T> {
    return this.#limit(async () => {
      signal?.throwIfAborted();
      const worker = await this.#take(depth);
      let deadline: NodeJS.Timeout | undefined;
      // To end the scenario's process is enough as a rule, and keeps the worker warm.
      const interrupt = (): void => {
        worker.ask("supervisor.kill", {}).catch(() => {});
        deadline = setTimeout(() => worker.fail("the run was stopped"), STOP_GRACE_MS);
      };
      this.#busy.add(worker);
      signal?.addEventListener("abort", interrupt);
      try {
        signal?.throwIfAborted();
        const result = await work(worker);
        signal?.throwIfAborted();
        return result;
      } finally {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", interrupt);
        this.#busy.delete(worker);
        if (worker.failure) await worker[Symbol.asyncDispose]();
        else this.#idle.push(worker);
      }
    });
  }

  /** An import cannot be undone, so a worker serves only the scripts that need all that it has imported. */
  async #take(depth: Depth): Promise<Worker> {
    const rank = (worker: Worker): number => DEPTHS.indexOf(worker.depth);
    const fitting = this.#idle.sort((a, b) => rank(b) - rank(a)).findIndex((one) => rank(one) <= DEPTHS.indexOf(depth));
    if (fitting >= 0) return this.#idle.splice(fitting, 1)[0] as Worker;
    // There is room for as many again, so that entry points do not cost the workers that have imported Hermes.
    const isFull = this.#idle.length + this.#limit.activeCount > 2 * this.#limit.concurrency;
    if (isFull) await this.#idle.pop()?.[Symbol.asyncDispose]();
    return Worker.start(this.sandbox);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#idle.splice(0), ...this.#busy].map((worker) => worker[Symbol.asyncDispose]()));
  }
}
