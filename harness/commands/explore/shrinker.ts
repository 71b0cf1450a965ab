import { parseScenario } from "../../model/suite.ts";
import type { Attempt, Attempts, Fault } from "./attempts.ts";
import { singleOrders } from "./one-order.ts";
import { scenarioText, type Workload } from "./scenario-text.ts";

const MAX_RUNS = 100;
/** A fault that is found late is shrunk for this long, past the end of the search. */
const LEAST_MS = 30_000;

/** Most of a plugin's faults show in one of these. */
const PLAINEST = ["turn", { turn: { calls: ["read"] } }].map(
  (step): Workload => ({ api: "chat", episodes: [{ kind: "plain turn", steps: [step] }] }),
);

/** A fault, with the smallest scenario that was seen to show it. */
export interface Found {
  name: string;
  text: string;
  fault: Fault;
  attempt: Attempt;
}

const textOf = (workload: Workload, { check, gap }: Fault): string =>
  scenarioText(workload, `A generated workload that failed ${check}, on ${gap.on}`);

/** Says of fast-check's smaller workloads whether they still show one fault, with as few runs as it can. */
export class Shrinker {
  smallest: Found;
  #until: number;
  /** The kinds of episode that the fault does not need. */
  readonly #needless = new Set<string>();
  readonly #outcomes = new Map<string, boolean>();

  constructor(
    private readonly attempts: Attempts,
    private readonly workload: Workload,
    found: Omit<Found, "text">,
    deadline: number,
  ) {
    this.#until = Math.max(deadline, Date.now() + LEAST_MS);
    this.smallest = { ...found, text: textOf(workload, found.fault) };
    this.#outcomes.set(this.smallest.text, true);
  }

  /** Takes the long steps that fast-check cannot know of: to a plain turn, to one order, or past whole kinds of episode. */
  async leap(): Promise<void> {
    for (const least of [...PLAINEST, ...singleOrders(this.smallest.attempt, this.smallest.fault)]) {
      if (await this.stillFails(least)) this.#until = 0;
    }
    for (const kind of new Set(this.workload.episodes.map(({ kind }) => kind))) {
      this.#needless.add(kind);
      if (!(await this.stillFails(this.workload))) this.#needless.delete(kind);
    }
  }

  async stillFails(workload: Workload): Promise<boolean> {
    const episodes = workload.episodes.filter(({ kind }) => !this.#needless.has(kind));
    if (episodes.length === 0 || Date.now() > this.#until || this.#outcomes.size > MAX_RUNS) return false;
    const { name, fault: wanted } = this.smallest;
    const text = textOf({ ...workload, episodes }, wanted);
    if (!this.#outcomes.has(text)) {
      const attempt = await this.attempts.run(parseScenario(text, `own/${name}`));
      const fault = attempt?.faults.find(({ key }) => key === wanted.key);
      this.attempts.discard(attempt && fault ? this.smallest.attempt : attempt);
      if (attempt && fault) this.smallest = { name, text, fault, attempt };
      this.#outcomes.set(text, fault !== undefined);
    }
    return this.#outcomes.get(text) === true;
  }
}
