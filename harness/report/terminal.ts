import { distinct } from "../base/group-by.ts";
import { clip, oneLine, plural, printable, printableLines, someOf } from "../base/text.ts";
import { problemsOf } from "../judge/diagnosis/diagnose.ts";
import type { PinResult, RunResult } from "../model/result.ts";
import { inventoryText } from "./inventory.ts";
import { type Paint, painter, wantsColor } from "./paint.ts";
import { headline } from "./problem-words.ts";
import { entryToPaste } from "./remedy.ts";
import {
  borrowedFrom,
  checksOf,
  countsText,
  fold,
  matrix,
  pinsNotRun,
  pinsOf,
  rulesUnconfirmed,
  scenariosOf,
  subjectTitle,
} from "./summary.ts";
import { renderDetails } from "./terminal-details.ts";
import { isAcceptable, problemLines } from "./terminal-problem.ts";
import { reasonsText, statusText, statusTone, verdictNotes } from "./verdict.ts";

/** How many problems are told in full, and how many reasons for an inconclusive check. */
const IN_FULL = 4;
const REASONS = 8;
const MESSAGE_LENGTH = 400;

/** The problems, then the verdicts, which come last, where a terminal leaves the reader. */
export function renderTerminal(
  result: RunResult,
  color = wantsColor(),
  columns: number | undefined = process.stdout.columns,
  { verbose = false } = {},
): string {
  const paint = painter(color);
  const problems = problemsOf(result);
  const inFull = verbose ? problems.length : IN_FULL;
  const blocks = [
    ...problems.slice(0, inFull).map((problem) =>
      problemLines(problem, {
        paint,
        columns,
        repeat: result.repeat,
        brief: !verbose && problem !== problems.find(isAcceptable),
      }),
    ),
    problems
      .slice(inFull)
      .map((problem) => `${paint("fail", "FAIL")} ${printable(problem.check)}: ${oneLine(headline(problem))}`),
    inconclusiveLines(result, paint, verbose),
    [...verdictLines(result, paint), ...(verbose ? [] : [paint("quiet", hint(problems.length > inFull))])],
  ];
  const title = `${paint("heading", printable(subjectTitle(result)))}  ${paint("quiet", `seed ${result.seed}`)}`;
  const body = blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
  return `${title}\n\n${verbose ? renderDetails(result, color) : ""}${body}\n`;
}

const hint = (shortened: boolean): string =>
  `--verbose adds ${shortened ? "every problem in full, " : ""}the matrix, timings, skips and limitations.`;

function inconclusiveLines({ findings }: RunResult, paint: Paint, verbose: boolean): string[] {
  const groups = fold(findings, "inconclusive");
  const shown = verbose ? groups : groups.slice(0, REASONS);
  const lines = shown.flatMap((group, index) => {
    const [{ message, remedy, declare, replay }] = group;
    const advised = groups.findIndex(([other]) => other.remedy === remedy) === index;
    return [
      `  ${paint("inconclusive", printable(someOf(checksOf(group), 2)))}: ${oneLine(clip(message, MESSAGE_LENGTH))}`,
      printable(`    in ${someOf(scenariosOf(group), 3)} on ${pinsOf(group).join(", ")}`),
      ...(remedy && advised ? [`    do: ${oneLine(remedy)}`] : []),
      ...(declare && advised ? printableLines(entryToPaste(declare)).map((line) => `      ${line}`) : []),
      ...(replay && (verbose || index === 0) ? [`    replay: ${printable(replay)}`] : []),
    ];
  });
  if (shown.length < groups.length) lines.push(`  and ${plural(groups.length - shown.length, "other reason")}`);
  return lines.length > 0 ? [paint("heading", "Inconclusive"), ...lines] : [];
}

/** Empty for a part of the suite, of which the pin's reasons tell. */
function scenariosText(result: RunResult, pin: PinResult): string {
  if (result.filter.length > 0 || result.shard) return "";
  const verdicts = matrix(result, [pin]).flatMap(({ scenario, cells }) => (scenario === "*" ? [] : cells));
  const skipped = verdicts.filter(({ verdict }) => verdict === "skipped").length;
  return `${plural(verdicts.length - skipped, "scenario")} ran${skipped > 0 ? `, and ${skipped} did not apply` : ""}.`;
}

function verdictLines(result: RunResult, paint: Paint): string[] {
  const lines = result.pins.flatMap((pin) => {
    const borrowed = borrowedFrom(pin);
    const real = [
      reasonsText(pin),
      ...verdictNotes(result, pin),
      pin.unavailable === undefined &&
        `${scenariosText(result, pin)} ${result.subject ? inventoryText(pin) : ""}`.trim(),
    ];
    const notes = [
      ...(pin.host === "hermes" ? real : []),
      borrowed && `judged by what pins.yaml declares for ${borrowed}`,
    ];
    const status = paint(statusTone(pin), statusText(pin));
    return [
      `${paint("heading", printable(pin.name))}: ${status} ${paint("quiet", `(${countsText(pin.counts)})`)}`,
      ...notes.flatMap((note) => (note ? `  ${oneLine(note)}` : [])),
    ];
  });
  const unconfirmed = distinct(result.pins.filter(rulesUnconfirmed).map((pin) => pin.dispatcher));
  const notRun = pinsNotRun(result).filter((name) => !result.pins.some((pin) => pin.name === name));
  if (result.pins.some((pin) => pin.host === "synthetic"))
    lines.push("Synthetic pins are not certified: no Hermes ran.");
  if (unconfirmed.length > 0) lines.push(`Not yet compared with a real pin: the ${unconfirmed.join(" and ")} rules.`);
  if (notRun.length > 0) lines.push(printable(`Not run on real Hermes: ${notRun.join(", ")}. Add them with --pin.`));
  return lines;
}
