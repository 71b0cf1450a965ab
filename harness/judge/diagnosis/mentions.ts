import type { Site } from "../../model/problem.ts";
import type { FileLines } from "../../model/result.ts";
import { codeLinesOf, type Sources } from "./sources.ts";

/** What to look for in the source, where no event has the line. The first pattern that some line fits is used. */
export interface Search {
  kind: Site["kind"];
  patterns: string[];
  /** How the paths of the files to search begin. */
  within?: string;
}

/** What stands on more lines than this points at none of them. */
const MAX_MENTIONS = 2;

/** A line belongs to the last statement that begins at or before it. */
function hasRun({ ran, missed }: FileLines, line: number): boolean {
  const lastOf = (lines: number[]) => lines.findLast((each) => each <= line) ?? 0;
  return lastOf(ran) > lastOf(missed);
}

/** The few lines that ran and fit a search. */
export function mentionsOf({ kind, patterns, within = "" }: Search, sources: Sources, files: FileLines[]): Site[] {
  const searched = files.filter(({ file }) => file.startsWith(within));
  const fitting = (pattern: RegExp) =>
    searched.flatMap((lines) =>
      codeLinesOf(sources, lines.file).flatMap((text, at) =>
        pattern.test(text) && hasRun(lines, at + 1) ? { file: lines.file, line: at + 1 } : [],
      ),
    );
  const found = patterns.map((pattern) => fitting(new RegExp(pattern))).find(({ length }) => length > 0) ?? [];
  return found.length > MAX_MENTIONS ? [] : found.map((place) => ({ kind, frames: [place] }));
}
