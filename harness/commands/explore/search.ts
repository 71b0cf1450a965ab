import fc from "fast-check";
import { type Lines, linesIn } from "../../judge/diagnosis/lines.ts";
import { eventsOf } from "../../model/history.ts";
import { parseScenario } from "../../model/suite.ts";
import type { Attempt, Attempts } from "./attempts.ts";
import { scenarioText, type Workload } from "./scenario-text.ts";
import { type Found, Shrinker } from "./shrinker.ts";
import type { Workloads } from "./workloads.ts";

/** How much was tried. Attempts made while shrinking are not counted. */
export interface Tally {
  workloads: number;
  turns: number;
  orders: number;
  /** The reason of each workload that could not be wholly judged. */
  doubts: string[];
}

/** Runs generated workloads, and shrinks each that shows a fault which none before it did. */
export class Search {
  readonly found: Found[] = [];
  readonly tally: Tally = { workloads: 0, turns: 0, orders: 0, doubts: [] };
  /** For each reason of doubt, the first scenario that gave it. */
  readonly unjudged = new Map<string, string>();
  /** Of the workloads that reached a line first. */
  readonly lines: Lines[] = [];
  readonly #reached = new Set<string>();
  readonly #known = new Set<string>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly attempts: Attempts,
    private readonly workloads: Workloads,
    private readonly deadline: number,
    private readonly onlyFirst = false,
  ) {}

  /**
   * Tries the one workload that a seed gives. Steps may overlap: each is taken into account after the one before it, so
   * that the workloads do not depend on which ends first.
   */
  step(seed: number): Promise<Found | undefined> {
    const step = this.#step(seed, this.#last);
    this.#last = step.catch(() => {});
    return step;
  }

  async #step(seed: number, before: Promise<unknown>): Promise<Found | undefined> {
    let shrinker: Shrinker | undefined;
    let error: { thrown: unknown } | undefined;
    const fails = async (workload: Workload): Promise<boolean> => {
      if (shrinker) return shrinker.stillFails(workload);
      shrinker = await this.#try(workload, before);
      await shrinker?.leap();
      return shrinker !== undefined;
    };
    // fast-check would take an error of ours for a failure to shrink.
    const holds = async (workload: Workload): Promise<boolean> =>
      error !== undefined ||
      !(await fails(workload).catch((thrown) => {
        error = { thrown };
      }));
    await fc.check(fc.asyncProperty(this.workloads.next(), holds), { seed, numRuns: 1, unbiased: true });
    if (error) throw error.thrown;

    const smallest = shrinker?.smallest;
    if (smallest) {
      this.found.push(smallest);
      for (const { key } of smallest.attempt.faults) this.#known.add(key);
    }
    return smallest;
  }

  /** Undefined unless the workload shows a new fault. */
  async #try(workload: Workload, before: Promise<unknown>): Promise<Shrinker | undefined> {
    const text = scenarioText(workload, "A generated workload");
    const attempt = await this.attempts.run(parseScenario(text, "own/generated"));
    await before;
    if (!attempt) return undefined;
    this.workloads.learn(workload, this.#count(attempt, text));
    const fault = attempt.faults.find(({ key }) => !this.#known.has(key));
    if (!fault || (this.onlyFirst && this.found.length > 0)) return void this.attempts.discard(attempt);
    const name = `${fault.check.replace(".", "-")}-${this.found.length + 1}`;
    return new Shrinker(this.attempts, workload, { name, fault, attempt }, this.deadline);
  }

  /** Says whether the attempt reached a new line. */
  #count({ evidence: { run }, doubt }: Attempt, text: string): boolean {
    const { tally } = this;
    tally.workloads++;
    tally.turns += eventsOf(run.history, "turn-start").length;
    tally.orders += eventsOf(run.history, "race").length;
    if (doubt !== undefined) tally.doubts.push(doubt);
    if (doubt !== undefined && !this.unjudged.has(doubt)) this.unjudged.set(doubt, text);
    const [lines, before] = [linesIn(run), this.#reached.size];
    for (const [file, numbers] of lines.ran) for (const number of numbers) this.#reached.add(`${file}:${number}`);
    if (this.#reached.size > before) this.lines.push(lines);
    return this.#reached.size > before;
  }
}
