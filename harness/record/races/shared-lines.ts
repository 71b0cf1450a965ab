import type { Leg } from "../../model/protocol/races.ts";
import { EveryLine } from "./orders.ts";

/** How one rival fared at each stop, by the way there: the line before, and how it fared at that one. */
export type Fared = Map<string, string>;

/**
 * As `EveryLine`, but it passes over a stop that another callback came to in the same way, against the same rival. So a
 * helper's first line is tried for each place that calls it, and its others for each lock that it is called under.
 */
export class NewLines extends EveryLine {
  #at = 0;
  #before = "";

  /** `path` has the callback's visits when it runs alone. Against itself it passes over nothing. */
  constructor(
    private readonly path: string[],
    private readonly fared: Fared,
    private readonly isAgainstItself: boolean,
  ) {
    super(path);
  }

  readonly #own = new Map<string, string>();

  override get done(): boolean {
    for (; this.#at < this.path.length; this.#at++) {
      const visit = this.path[this.#at] as string;
      const way = `${this.#before} ${visit}`;
      const fate = this.#own.get(visit) ?? (this.isAgainstItself ? undefined : this.fared.get(way));
      if (fate === undefined) break;
      this.fared.set(way, fate);
      this.skip({ skip: [visit] });
      this.#before = `${visit} ${fate}`;
    }
    return super.done;
  }

  override learn(legs: Leg[], visits: string[]): void {
    super.learn(legs, visits);
    const [first, second] = legs;
    if (first?.outcome === "stopped" && first.visit)
      this.#own.set(first.visit, second?.outcome === "blocked" ? `blocked at ${second.visit}` : "ended");
  }
}
