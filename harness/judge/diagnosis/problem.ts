import { distinct, groupBy } from "../../base/group-by.ts";
import { someOf } from "../../base/text.ts";
import type { Leak, Problem, ProblemPlace, Site, SourceLine } from "../../model/problem.ts";
import type { FileLines } from "../../model/result.ts";
import { bare, telling } from "./event-name.ts";
import { type Failure, placeKey } from "./failures.ts";
import { lineKey } from "./frames.ts";
import { mentionsOf } from "./mentions.ts";
import { firstSeeds } from "./peers.ts";
import { isIndented, quoted, type Sources } from "./sources.ts";
import { wayOutOf } from "./ways-out.ts";

/** The plugin's source, and which of its lines ran. */
export interface Code {
  sources: Sources;
  lines: FileLines[];
  /** As `file:line`, those that ran in a scenario that lost no event. */
  usual: Set<string>;
}

const MAX_EVENTS = 200;
const MAX_SEEN = 50;
const MAX_SUBJECTS = 2;
const MAX_SITES = 8;

const commonestFirst = <T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] =>
  [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);

/** JSON inside JSON is told without the backslashes that it gained. */
const unescaped = (seen: string): string => seen.replace(/\\+"/g, '"');

/** A gap's words need its id, unless the event has a better name. */
function subjectOf({ gap, clue }: Failure): string[] {
  const id = telling(gap);
  return id && (id === gap.on || clue.name.includes(id)) ? [id] : [];
}

/** Statements that differ only in a number or a random name are one, unless each is about its own `KIND:NAME`. */
function seenIn(failures: Failure[]): Problem["seen"] {
  const keyOf = ({ gap: { seen, id } }: Failure) => seen.replace(/\w*\d\w*/g, "0") + (bare(id) === id ? "" : id);
  return commonestFirst(failures, keyOf)
    .slice(0, MAX_SEEN)
    .map((alike) => {
      const subjects = someOf(distinct(alike.flatMap(subjectOf)), MAX_SUBJECTS);
      return { text: unescaped(`${subjects && `${subjects}: `}${alike[0].gap.seen}`), count: alike.length };
    });
}

function leaksIn(failures: Failure[]): Leak[] {
  const leaks = failures.flatMap(({ gap }) => (gap.leak ? { ...gap.leak, contentClass: gap.on, id: gap.id } : []));
  return [...groupBy(leaks, ({ fate, contentClass, field }) => `${fate} ${contentClass} ${field}`).values()].map(
    (alike) => {
      const [{ id: _, ...leak }] = alike;
      return { ...leak, places: distinct(alike.map(({ id }) => id)) };
    },
  );
}

/** A lambda or a comprehension has a frame of its own on its caller's line. */
const onceEach = (frames: SourceLine[]): SourceLine[] =>
  frames.filter((frame, index) => index === 0 || lineKey(frame) !== lineKey(frames[index - 1] ?? frame));

function sitesIn(failures: Failure[], { sources, lines, usual }: Code): Site[] {
  const waysOut = failures.flatMap(({ clue: { detour, site } }) =>
    detour && site?.kind !== "acted" && site?.kind !== "raised" ? wayOutOf(detour, sources, usual) : [],
  );
  const searches = groupBy(
    failures.flatMap(({ clue }) => clue.search ?? []),
    ({ patterns }) => patterns.join(),
  );
  const named = [...searches.values()].flatMap(([search]) => mentionsOf(search, sources, lines));
  const seen = failures.flatMap(({ clue }) => clue.site ?? []);
  // A line of a callback that failed says most. One of two elsewhere, or a list of names at the top of a file, says less
  // than that callback.
  const onStack = new Set(seen.flatMap(({ frames }) => frames.map(lineKey)));
  const ofCalls = failures.some(({ clue }) => clue.dispatch !== undefined);
  const rankOf = ({ frames: [frame] }: Site): number => {
    if (frame && onStack.has(lineKey(frame))) return 0;
    return !ofCalls || (frame && named.length === 1 && isIndented(sources, frame)) ? 1 : 2;
  };
  const [own, likely, other] = [0, 1, 2].map((rank) => named.filter((site) => rankOf(site) === rank));
  return [waysOut, own, likely, seen, other]
    .flatMap((sites = []) => commonestFirst(sites, ({ frames }) => frames.map(lineKey).join()))
    .slice(0, MAX_SITES)
    .map(([{ kind, frames }]) => ({ kind, frames: onceEach(frames).map((frame) => quoted(sources, frame)) }));
}

function placesOf(all: Failure[]): ProblemPlace[] {
  return [...groupBy(all, ({ finding }) => placeKey(finding)).values()].map((there) => {
    const [{ finding }] = there;
    const events = firstSeeds(there).filter((failure) => failure.finding.check === finding.check);
    return {
      pin: finding.pin,
      scenario: finding.scenario,
      seeds: distinct(there.flatMap((failure) => failure.finding.seed ?? [])).sort((a, b) => a - b),
      checks: distinct(there.map((failure) => failure.finding.check)),
      replay: finding.replay,
      count: events.length,
      events: events.slice(0, MAX_EVENTS).map(({ gap, clue }) => ({ name: clue.name, seen: unescaped(gap.seen) })),
    };
  });
}

const isAct = ({ clue }: Failure): boolean => clue.site?.kind === "acted";

/** What is known of a problem from its failures alone. `roots` are those that no other explains; they lead `all`. */
export function describeProblem(roots: [Failure, ...Failure[]], all: Failure[], code: Code) {
  const [{ finding, gap }] = roots;
  const leaking = roots.filter((failure) => failure.gap.leak);
  const besides = leaking.length > 0 ? seenIn(roots.filter((failure) => !failure.gap.leak)) : [];
  const located = leaking.length > 0 ? leaking : roots;
  return {
    check: finding.check,
    also: distinct(all.map((failure) => failure.finding.check)).filter((check) => check !== finding.check),
    blame: gap.blame,
    expected: finding.expected ?? "",
    seen: seenIn(firstSeeds(roots)),
    on: distinct(roots.map((failure) => failure.gap.on))
      .filter(Boolean)
      .sort(),
    causes: distinct(roots.flatMap((failure) => failure.gap.cause ?? [])).sort(),
    leaks: leaksIn(roots),
    ...(besides.length > 0 && { besides: besides.map(({ text }) => text) }),
    sites: sitesIn(
      located.some(({ clue }) => clue.site ?? clue.search) || leaking.length > 0 ? located : all.filter(isAct),
      code,
    ),
    replay: finding.replay,
    places: placesOf(all),
  };
}
