import type { EventOf, HistoryEvent } from "../../model/history.ts";

export type Ending = Pick<EventOf<"exit">, "how" | "detail">;

export interface Patience {
  /** For one of the plugin's callbacks. */
  callbackMs: number;
  /** With no event at all: while a plugin loads, while Hermes works, and at exit. */
  silenceMs: number;
  exitMs: number;
  processMs: number;
}

const MAX_EVENTS = 1_000_000;

export function patienceFor(callbackBudgetMs: number): Patience {
  const callbackMs = Math.max(10_000, 2 * callbackBudgetMs);
  return { callbackMs, silenceMs: callbackMs + 35_000, exitMs: 20_000, processMs: 300_000 };
}

/** However busy the machine, the clock runs at least this fast, so that a hang is found in the end. */
const SLOWEST_CLOCK = 0.05;

/** Decides when a scenario's process has hung. Time that it spends waiting for a busy machine does not count. */
export class Watchdog {
  readonly #patience: Patience;
  readonly #running = new Map<string, { dispatch: string; since: number }>();
  #lastEventAt = 0;
  #readAt = Date.now();
  #clockMs = 0;
  #forgivenMs = 0;
  #exitAskedAt = Number.POSITIVE_INFINITY;
  #events = 0;

  constructor(patience: Patience) {
    this.#patience = patience;
  }

  /** A wait is known only once it is over, so it slows the clock from then on. */
  forgive(ms: number): void {
    this.#forgivenMs = Math.min(this.#forgivenMs + Math.max(0, ms), this.#patience.silenceMs);
  }

  #now(): number {
    const passed = Date.now() - this.#readAt;
    const forgiven = Math.min(this.#forgivenMs, passed * (1 - SLOWEST_CLOCK));
    this.#readAt += passed;
    this.#forgivenMs -= forgiven;
    this.#clockMs += passed - forgiven;
    return this.#clockMs;
  }

  /** Another process of the scenario is at work, so this one may be silent. */
  seeOther(): void {
    this.#lastEventAt = this.#now();
  }

  see(event: HistoryEvent): void {
    this.#events++;
    this.#lastEventAt = this.#now();
    if (event.type === "enter" && event.plugin === "subject") {
      this.#running.set(event.id, { dispatch: event.dispatch, since: this.#lastEventAt });
    }
    if (event.type === "leave") this.#running.delete(event.enter);
    if (event.type !== "held") return;
    for (const [id, { dispatch }] of this.#running) if (dispatch === event.dispatch) this.#running.delete(id);
  }

  exitAsked(): void {
    this.#exitAskedAt = this.#now();
  }

  /** Why the process should be killed, if it should. */
  verdict(): Ending | undefined {
    const { callbackMs, silenceMs, exitMs, processMs } = this.#patience;
    const now = this.#now();
    const past = (since: number, limitMs: number): boolean => now - since > limitMs;
    const hung = (detail: string): Ending => ({ how: "hung", detail });
    const stuck = [...this.#running.values()].some(({ since }) => past(since, callbackMs));
    if (stuck) return hung(`a callback ran for ${callbackMs / 1000} s`);
    if (past(this.#exitAskedAt, exitMs)) return hung(`it had not ended ${exitMs / 1000} s after it was asked to`);
    if (past(this.#lastEventAt, silenceMs)) return hung(`nothing happened for ${silenceMs / 1000} s`);
    if (past(0, processMs)) return { how: "overran", detail: `it ran for ${processMs / 1000} s` };
    if (this.#events > MAX_EVENTS) return { how: "overran", detail: `it caused more than ${MAX_EVENTS} events` };
    return undefined;
  }
}
