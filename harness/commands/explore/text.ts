import { join } from "node:path";
import { distinct } from "../../base/group-by.ts";
import { plural, printable, someOf } from "../../base/text.ts";
import type { Explored } from "./explore.ts";

const MAX_SHOWN = 12;

/** Lines that follow one another among those that can run are given as a range. */
function ranges(missed: number[], ran: number[]): string[] {
  const groups: number[][] = [];
  for (const line of missed) {
    const last = groups.at(-1);
    const follows = last && !ran.some((other) => (last.at(-1) ?? 0) < other && other < line);
    if (follows) last.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => distinct([group[0], group.at(-1)]).join("-"));
}

/** What an exploration tried, reached and wrote. */
export function explorationText({ exploration, lines = [], pins }: Explored, out: string): string {
  const { workloads, turns, orders, seconds, doubts, unjudged, found } = exploration;
  const count = (part: "ran" | "missed"): number => lines.reduce((sum, file) => sum + file[part].length, 0);
  const tried = `${plural(workloads, "workload")}, with ${plural(turns, "turn")} and ${plural(orders, "forced order")}`;
  const text = [
    `Tried ${tried}, on ${pins[0]?.name} in ${seconds} s.`,
    ...(doubts.length > 0 ? [`${doubts.length} could not be wholly judged, such as:`] : []),
    ...unjudged.slice(0, MAX_SHOWN).map(({ file, reason }) => `  ${join(out, file)}: ${reason}`),
    ...(lines.length > 0
      ? [`Reached ${count("ran")} of the ${count("ran") + count("missed")} lines that were imported.`]
      : []),
    ...lines.flatMap(({ file, ran, missed, imported }) =>
      !imported
        ? `  never imported: ${file}`
        : missed.length > 0
          ? `  never reached in ${file}: ${someOf(ranges(missed, ran), MAX_SHOWN)}`
          : [],
    ),
    found.length > 0
      ? "To replay a fault, and to keep it as a test, copy its file into scenarios/ beside your contract:"
      : "Found no fault.",
    ...found.map((file) => `  ${join(out, file)}`),
  ];
  return `${text.map(printable).join("\n")}\n`;
}
