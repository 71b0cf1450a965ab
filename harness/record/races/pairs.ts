import { distinct, groupBy } from "../../base/group-by.ts";
import type { Party } from "../../model/protocol/races.ts";
import { EVENT_HOOKS, type EventKind } from "../../model/vocabulary.ts";
import { type Orders, ordersFor } from "./orders.ts";
import type { Race } from "./race.ts";
import type { Sessions } from "./sessions.ts";
import { type Fared, NewLines } from "./shared-lines.ts";

/** Up to this many dispatches, each round has two sessions to itself, so that a fault points to one order. */
const MAX_APART_DISPATCHES = 3000;
/** With more orders than this, the lines that callbacks share are not tried again for each. */
const MAX_THOROUGH_ROUNDS = 600;

/** A callback, tool or command, where a session comes to it. */
export interface Entrant {
  name: string;
  /** The slot that the session is at. */
  at: number;
  /** Its visits when it runs alone. */
  path: string[];
  /** Whether it leaves a record to judge. */
  isRecorded: boolean;
  /** Those with one key are raced as one. */
  key: string;
  take(side: Sessions): Party;
}

export type Match = [stopped: Entrant, rival: Entrant];

/** Runs sessions alone, to learn the lines of each callback. Those that run the same lines have one key. */
export async function callbacksIn(race: Race): Promise<Entrant[]> {
  const { slots, tools, a, b } = race;
  await race.walk(a.next(slots.length), b.next(slots.length));
  const visits = await race.survey();
  const records = tools.contract.ledgers.flatMap(({ records }) => records);
  const recorded = new Set(records.map(({ hook, event }) => hook ?? EVENT_HOOKS[event as EventKind]));
  return slots.map(({ hook }, at) => {
    const [path, isRecorded] = [visits[at] ?? [], recorded.has(hook)];
    const key = `${isRecorded} ${distinct(path.filter((visit) => visit.endsWith("#1"))).sort()}`;
    return { name: hook, at, path, isRecorded, key, take: (side) => side.next() };
  });
}

export const eachAgainstEach = (entrants: Entrant[]): Match[] =>
  entrants.flatMap((one) => (one.path.length > 0 ? entrants.map((other): Match => [one, other]) : []));

/** The matches that are raced as one share their `pairing`. */
interface Pair {
  match: Match;
  pairing: { orders: Orders; rounds: number };
}

/** With the most rounds that they will take. */
function pairsFor({ step }: Race, matches: Match[]): { pairs: Pair[]; rounds: number } {
  const groups = [...groupBy(matches, ([one, other]) => `${one.key} against ${other.key}`).values()];
  const stops = groups.reduce((sum, [[one]]) => sum + (step.schedule ? 1 : one.path.length), 0);
  const shares = !step.schedule && !step.random && stops > Math.min(MAX_THOROUGH_ROUNDS, step.rounds);
  const byRival = new Map<string, Fared>();
  const pairs = groups.flatMap((group) => {
    const [[one, other]] = group;
    const rival = `${one.isRecorded} ${other.key}`;
    const fared = byRival.get(rival) ?? new Map();
    byRival.set(rival, fared);
    const orders = shares
      ? new NewLines(one.path, fared, one.key === other.key)
      : ordersFor(step, `${one.name} ${other.name}`, one.path, other.path);
    const pairing = { orders, rounds: 0 };
    return group.map((match) => ({ match, pairing }));
  });
  return { pairs, rounds: step.random ? step.rounds : Math.min(stops, step.rounds) };
}

/** Forces orders on each match, with its first in one session and its second in another. */
export async function raceMatches(race: Race, matches: Match[]): Promise<void> {
  const { slots, a, b } = race;
  const { pairs, rounds } = pairsFor(race, matches);
  const apart = 2 * slots.length * rounds <= MAX_APART_DISPATCHES;

  // The pair that is least far ahead comes next, with a handicap that keeps any one from taking all the rounds.
  const costOf = ({ match: [one, other], pairing }: Pair): number =>
    a.distanceTo(one.at) + b.distanceTo(other.at) + pairing.rounds * (apart ? 2 * slots.length + 1 : 1);
  let closing: Party[] = [];
  for (;;) {
    const open = pairs.filter(({ pairing }) => !pairing.orders.done);
    if (open.length === 0 || !race.mayGoOn()) return void (await race.walk(...closing));
    const { match, pairing } = open.reduce((best, each) => (costOf(each) < costOf(best) ? each : best));
    const [one, other] = match;
    const before = apart ? [...closing, a.upTo(one.at), b.upTo(other.at)] : [a.hurryTo(one.at), b.hurryTo(other.at)];
    const stopped = one.take(a);
    const { legs, visitsOf } = await race.play({ before, parties: [stopped, other.take(b)], ...pairing.orders.next() });
    pairing.orders.learn(legs, visitsOf(stopped).flat());
    pairing.rounds++;
    if (apart) closing = [a.upTo(0), b.upTo(0)];
  }
}
