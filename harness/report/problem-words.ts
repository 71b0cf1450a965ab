import { distinct, groupBy } from "../base/group-by.ts";
import { clip, compareText, plural, someOf } from "../base/text.ts";
import { bare } from "../judge/diagnosis/event-name.ts";
import type { Leak, Problem, Site, SourceLine } from "../model/problem.ts";
import { scenarioLabel } from "./summary.ts";

const SEEN_LENGTH = 240;
const FATES: Record<Leak["fate"], string> = { sent: "sent to", printed: "printed to", kept: "kept in" };
const VERBS: Record<Leak["fate"], string> = { sent: "sends", printed: "prints", kept: "keeps" };

const formOf = ({ causes }: Problem): string => (causes.includes("digest") ? ", as an unkeyed digest" : "");

export const eventCount = ({ places }: Problem): number => places.reduce((sum, { count }) => sum + count, 0);
export const problemPins = ({ places }: Problem): string[] => distinct(places.map(({ pin }) => pin));
export const problemScenarios = ({ places }: Problem): string[] =>
  distinct(places.map(({ scenario }) => scenarioLabel(scenario)));

/** The classes of content by what became of them, what was sent first. */
export function leaksByFate({ leaks }: Pick<Problem, "leaks">): [Leak["fate"], Leak[]][] {
  const groups = groupBy(leaks, ({ fate }) => fate);
  return (Object.keys(FATES) as Leak["fate"][]).flatMap((fate) =>
    groups.has(fate) ? [[fate, groups.get(fate) ?? []]] : [],
  );
}

/** Every class, however many there are, with the fields that hold it. A key comes first. */
export function classesText(leaks: Leak[]): string {
  const classes = [...groupBy(leaks, ({ contentClass }) => contentClass)]
    .sort(([a], [b]) => Number(b === "api_key") - Number(a === "api_key") || compareText(a, b))
    .map(([name, alike]) => ({ name, fields: someOf(distinct(alike.flatMap(({ field }) => field ?? [])).sort(), 2) }));
  return [...groupBy(classes, ({ fields }) => fields)]
    .map(([fields, alike]) => alike.map(({ name }) => name).join(", ") + (fields && ` (in ${fields})`))
    .join("; ");
}

/** What was seen, in at most about `max` statements. What those leave out is named, so that nothing is hidden. */
export function seenLines(problem: Problem, max: number): string[] {
  if (problem.leaks.length > 0) {
    const fates = leaksByFate(problem).map(([fate, leaks]) => {
      const places = someOf(distinct(leaks.flatMap((leak) => leak.places)), 1);
      return `${FATES[fate]} ${places}: ${classesText(leaks)}${formOf(problem)}`;
    });
    return [...fates, ...(problem.besides ?? []).map((text) => clip(text, SEEN_LENGTH))];
  }
  const lines = problem.seen
    .slice(0, max)
    .map(({ text, count }) => clip(text, SEEN_LENGTH) + (count > 1 ? ` (${count} times)` : ""));
  const rest = problem.seen.length - lines.length;
  const untold = problem.on.map(bare).filter((name) => !lines.some((line) => line.includes(name)));
  return rest > 0 ? [...lines, `and ${rest} more${untold.length > 0 ? `, about ${untold.join(", ")}` : ""}`] : lines;
}

/** A problem in one clause. */
export function headline(problem: Problem): string {
  const doings = leaksByFate(problem).map(
    ([fate, leaks]) => `${VERBS[fate]} ${classesText(leaks.map((leak) => ({ ...leak, field: undefined })))}`,
  );
  if (doings.length > 0) return `it ${doings.join(", and ")}${formOf(problem)}`;
  return clip(problem.seen[0]?.text ?? "", SEEN_LENGTH) + (problem.seen.length > 1 ? ", and more" : "");
}

export const placeText = ({ file, line }: SourceLine): string => `${file}:${line}`;

/** The frame that a tool should point at: where an exception began, or else where the plugin's own work did. */
export const mainFrame = ({ kind, frames }: Site): SourceLine | undefined =>
  kind === "raised" ? frames.at(-1) : frames[0];

/** Where there is little room: the frame that Hermes called, and the one that acted. */
export const shownFrames = ({ frames }: Site): SourceLine[] =>
  frames.filter((_, index) => index === 0 || index === frames.length - 1);

const SITE_ENDS: Record<Site["kind"], string> = {
  raised: ", raised here",
  returned: ", returned here",
  named: ", found in the source",
  acted: "",
  reached: ", the last new line that ran",
  left: ", first ran for a lost event",
  slowest: ", took most of the time",
  holds: ", holds what grows",
  prints: ", prints",
  locates: ", finds a home by itself",
  logs: ", logs",
  registered: ", registered here",
  defined: ", the callback",
};

/** `book.py:14 in save, raised here`. */
export function frameText(site: Site, frame: SourceLine): string {
  return (
    placeText(frame) +
    (frame.name ? ` in ${frame.name}` : "") +
    (frame === site.frames.at(-1) ? SITE_ENDS[site.kind] : "")
  );
}

/** The code of a frame, with its line numbers. */
export function numberedCode({ line, code = [] }: SourceLine): string[] {
  return code.map((text, index) => `${String(line - code.length + 1 + index).padStart(String(line).length)} | ${text}`);
}

/** Under `--repeat`: on how many of the seeds it failed. */
export function seedsText({ places }: Problem, repeat: number): string | undefined {
  const seeds = distinct(places.flatMap((place) => place.seeds)).sort((a, b) => a - b);
  return repeat > 1 && seeds.length > 0 ? `${seeds.length} of ${repeat}: ${someOf(seeds.map(String), 10)}` : undefined;
}

export const extentText = (problem: Problem): string =>
  `${eventCount(problem) === 1 ? "once" : `${eventCount(problem)} times`} in ${plural(problemScenarios(problem).length, "scenario")}`;
