import fc from "fast-check";
import { parseScenario } from "../../model/suite.ts";
import { API_FORMATS, type ApiFormat } from "../../model/vocabulary.ts";
import { scriptFor } from "../../record/plan.ts";
import { type Kind, kindsFor, type Target } from "./episodes.ts";
import { type Episode, scenarioText, type Workload } from "./scenario-text.ts";

const MAX_NEW_EPISODES = 3;
const MAX_KEPT_EPISODES = 2;
const USUAL_WEIGHT = 2;
const MAX_WEIGHT = 12;

const weightOf = ({ weight = USUAL_WEIGHT }: Kind): number => weight;

function episodesOf(kind: string, { steps, setup }: Kind): fc.Arbitrary<Episode> {
  return steps.map((steps) => ({ kind, steps, setup }));
}

/** Makes workloads, more often of the kinds and from the parts that have reached new lines. */
export class Workloads {
  readonly #kinds: Map<string, Kind>;
  readonly #weights = new Map<string, number>();
  readonly #kept: Episode[][] = [[]];
  readonly #unopened: [string, Kind][];
  readonly #formats: readonly ApiFormat[];

  constructor(target: Target) {
    const applies = ([name, kind]: [string, Kind]): boolean => {
      const episodes = fc.sample(episodesOf(name, kind), { seed: 1, numRuns: 1 });
      const scenario = parseScenario(scenarioText({ api: "chat", episodes }, name), "own/generated");
      return typeof scriptFor(scenario, 1, target) !== "string";
    };
    this.#kinds = new Map(Object.entries(kindsFor(target)).filter(applies));
    for (const [name, kind] of this.#kinds) this.#weights.set(name, weightOf(kind));
    this.#unopened = [...this.#kinds].sort(([, one], [, other]) => weightOf(other) - weightOf(one));
    this.#formats = target.pin.host === "hermes" ? API_FORMATS : ["chat"];
  }

  /** Each kind opens one workload, the most frequent first. From then on the weights alone decide. */
  next(): fc.Arbitrary<Workload> {
    const episode = fc.oneof(
      ...[...this.#kinds].map(([name, kind]) => ({
        weight: this.#weights.get(name) ?? 0,
        arbitrary: episodesOf(name, kind),
      })),
    );
    const earlier = fc.oneof(
      { weight: this.#kept.length, arbitrary: fc.constant<Episode[]>([]) },
      ...this.#kept.map((episodes) => ({ weight: 1, arbitrary: fc.subarray(episodes) })),
    );
    const opener = this.#unopened.shift();
    const more = fc.array(episode, { maxLength: MAX_NEW_EPISODES - 1 });
    return fc
      .tuple(earlier, opener ? episodesOf(...opener) : episode, more, fc.constantFrom(...this.#formats))
      .map(([old, first, rest, api]) => {
        const episodes = this.#together(old, first, rest);
        return { api: episodes.map((each) => this.#kindOf(each).api).find(Boolean) ?? api, episodes };
      });
  }

  #kindOf({ kind }: Episode): Kind {
    return this.#kinds.get(kind) as Kind;
  }

  /** A kind that leads does so only if it was drawn first, or it would crowd out the others. */
  #together(old: Episode[], first: Episode, rest: Episode[]): Episode[] {
    const { leads } = this.#kindOf(first);
    if (leads) return [first, ...[...old, ...rest].filter(({ kind }) => leads.includes(kind))];
    return [...old, first, ...rest].filter((each) => !this.#kindOf(each).leads);
  }

  learn({ episodes }: Workload, reachedNewLines: boolean): void {
    const credited = episodes.filter((each) => !this.#kindOf(each).isRace);
    for (const episode of credited) {
      const weight = (this.#weights.get(episode.kind) ?? 0) + (reachedNewLines ? 3 : -1);
      this.#weights.set(episode.kind, Math.min(MAX_WEIGHT, Math.max(weightOf(this.#kindOf(episode)), weight)));
    }
    if (reachedNewLines) this.#kept.push(credited.slice(-MAX_KEPT_EPISODES));
  }
}
