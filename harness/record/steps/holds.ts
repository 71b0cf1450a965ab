import type { Running, StepOf } from "../hosts/host.ts";
import type { Journal } from "../worker/journal.ts";

/** A hold ends by itself after this long with no event: what it waits for is waiting for it. */
const STANDSTILL_MS = 12_000;

/** One armed hold, from its step to its release. */
export class Hold {
  /** Settles when a thread has stopped at it. */
  readonly reached: Promise<unknown>;
  wasReached = false;
  readonly #release: () => void;
  released = false;

  constructor({ id, hook, plugin, at, call, others }: StepOf<"hold">, { child, host }: Running, journal: Journal) {
    const dispatches = new Set<string>();
    let ended = 0;
    let standstill: NodeJS.Timeout | undefined;
    const unsubscribe = journal.subscribe((event) => {
      if (event.type === "held" && event.step === id) {
        this.wasReached = true;
        standstill = setTimeout(() => this.release(), STANDSTILL_MS);
      }
      if (event.type === "dispatch" && event.hook === hook) dispatches.add(event.id);
      if (event.type === "dispatch-end" && dispatches.has(event.dispatch)) ended++;
      standstill?.refresh();
      if (event.type === "exit" || (others !== undefined && ended >= others)) this.release();
    });
    this.#release = () => {
      unsubscribe();
      clearTimeout(standstill);
      host.release(id);
    };
    this.reached = journal.first((event) => event.type === "held" && event.step === id, journal.history.length);
    // Hermes tells of a blocked call before it starts the rest of the batch, so no others could come meanwhile.
    child.tell("holds.arm", { step: id, hook, plugin, at, call, blocked: others === undefined });
  }

  release(): void {
    if (!this.released) this.#release();
    this.released = true;
  }
}
