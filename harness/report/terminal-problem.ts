import { oneLine, printable, printableLines, someOf, wrap } from "../base/text.ts";
import type { Problem, Site } from "../model/problem.ts";
import { type Paint, painter, wantsColor } from "./paint.ts";
import {
  eventCount,
  extentText,
  frameText,
  mainFrame,
  numberedCode,
  placeText,
  problemPins,
  problemScenarios,
  seedsText,
  seenLines,
  shownFrames,
} from "./problem-words.ts";
import { entryToPaste } from "./remedy.ts";
import { FAULT, scenarioLabel } from "./summary.ts";

const FIELD_INDENT = 12;
const SEEN = 3;
const EVENTS = 2;
const SCENARIOS = 4;
const OTHER_SITES = 4;
/** Longer limitations are left to the command that writes them. */
const ENTRY_LINES = 8;

interface Layout {
  paint: Paint;
  columns: number | undefined;
  repeat: number;
  /** Another problem has shown what a limitation looks like. */
  brief?: boolean;
}

/** One problem by itself, for a command that stops at it. */
export function renderProblem(problem: Problem, color = wantsColor(), columns = process.stdout.columns): string {
  return `${problemLines(problem, { paint: painter(color), columns, repeat: 1 }).join("\n")}\n`;
}

export function problemLines(problem: Problem, { paint, columns, repeat, brief = false }: Layout): string[] {
  // Commands, code and YAML are not wrapped, so that they can be pasted.
  const prose = (...lines: (string | undefined)[]) =>
    lines
      .flatMap((line) => (line ? oneLine(line) : []))
      .flatMap((line) => (columns ? wrap(line, Math.max(columns - FIELD_INDENT, 40)) : line));
  const field = (label: string, lines: string[]) =>
    lines.map((line, index) => `  ${paint("quiet", (index === 0 ? label : "").padEnd(8))}  ${line}`);
  const { check, also, blame, expected, pattern, remedy, replay } = problem;
  const follows = also.length > 0 ? paint("quiet", printable(`, and so ${also.join(", ")}`)) : "";
  return [
    `${paint("fail", "FAIL")} ${paint("heading", printable(check))}${follows}`,
    ...field("expected", prose(expected)),
    ...field("seen", prose(...seenLines(problem, SEEN))),
    ...field("which", prose(pattern)),
    ...field("where", siteLines(problem.sites).map(printable)),
    ...field("in", prose(...eventLines(problem))),
    ...field("seeds", prose(seedsText(problem, repeat))),
    ...field("fault", [FAULT[blame]]),
    ...field("do", prose(remedy)),
    ...field("or allow", entryLines(problem, brief)),
    ...field("replay", replay ? [printable(replay)] : []),
  ];
}

/** The commonest site with its code, by its outermost and innermost frames. Of the others, only the place. */
function siteLines([first, ...others]: Site[]): string[] {
  if (!first) return [];
  const frames = shownFrames(first);
  const shown = frames.map(placeText);
  const elsewhere = [...new Set(others.flatMap((site) => mainFrame(site) ?? []).map(placeText))].filter(
    (place) => !shown.includes(place),
  );
  return [
    ...frames.flatMap((frame) => [frameText(first, frame), ...numberedCode(frame).map((line) => `  ${line}`)]),
    ...(elsewhere.length > 0 ? [`also ${someOf(elsewhere, OTHER_SITES)}`] : []),
  ];
}

/** An event from each of the first scenarios, and then how far the problem reaches. */
function eventLines(problem: Problem): string[] {
  const [pins, scenarios] = [problemPins(problem), problemScenarios(problem)];
  const on = `on ${pins.join(", ")}`;
  const lines = problem.places
    .filter(({ pin, events: [event] }) => pin === pins[0] && event?.name.startsWith("step "))
    .slice(0, EVENTS)
    .map(({ scenario, events: [event] }) => `${scenarioLabel(scenario)}, ${event?.name}`);
  if (lines.length === 0) return [`${someOf(scenarios, SCENARIOS)} ${on}`];
  return eventCount(problem) > lines.length
    ? [...lines, `in all, ${extentText(problem)} ${on}`]
    : [`${lines.join("; ")} ${on}`];
}

/** Whether `check --accept` would write the lines that allow it. */
export const isAcceptable = ({ declare, blame }: Problem): boolean =>
  blame === "plugin" && "limitations" in (declare ?? {});

function entryLines(problem: Problem, brief: boolean): string[] {
  const lines = problem.declare ? printableLines(entryToPaste(problem.declare)) : [];
  const isLong = brief || lines.length > ENTRY_LINES;
  return isLong && isAcceptable(problem) ? ["hermes-certify check --accept --reason WHY"] : lines;
}
