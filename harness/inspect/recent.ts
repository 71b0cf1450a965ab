export interface Reading<T> {
  value: T;
  /** Seconds since the epoch. */
  readAt: number;
}

const QUICK_MS = 100;
const REST_FACTOR = 5;

/**
 * For totals that need a whole table, which no index of ours can spare. A reading that is quick is made for each
 * caller. After a slow one, callers get the last at once, and the next is made behind them.
 */
export function recent<T>(read: () => Promise<T>, clock: () => number = Date.now): () => Promise<Reading<T>> {
  let last: { reading: Reading<T>; costMs: number; endedAtMs: number } | undefined;
  let running: Promise<Reading<T>> | undefined;

  async function measure(): Promise<Reading<T>> {
    const startedAtMs = clock();
    try {
      const reading = { value: await read(), readAt: startedAtMs / 1000 };
      last = { reading, costMs: clock() - startedAtMs, endedAtMs: clock() };
      return reading;
    } catch (error) {
      last = undefined;
      throw error;
    }
  }

  function refresh(): Promise<Reading<T>> {
    running ??= measure().finally(() => {
      running = undefined;
    });
    return running;
  }

  return async () => {
    if (!last || last.costMs < QUICK_MS) return refresh();
    // A failure forgets the last reading, so the next caller meets the error itself.
    if (clock() - last.endedAtMs > REST_FACTOR * last.costMs) setTimeout(() => refresh().catch(() => {}), 20).unref();
    return last.reading;
  };
}
