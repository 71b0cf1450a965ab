// Lines that the driver found by watching the plugin's code run, where no event has a stack.
import type { Recording } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { type EventOf, eventsOf, type HistoryEvent } from "../../model/history.ts";
import type { SourceLine } from "../../model/problem.ts";

/** How far a load or a callback got, by the last line that ran for the first time in it. */
export function lastNewLine({ history }: Recording, start: EventOf<"loading" | "enter"> | undefined): SourceLine[] {
  if (!start) return [];
  const ends = (event: HistoryEvent) =>
    start.type === "loading" ? event.type === "load" : event.type === "leave" && event.enter === start.id;
  let last: EventOf<"lines"> | undefined;
  for (let seq = start.seq; history[seq]?.process === start.process; seq++) {
    const event = history[seq];
    if (event?.type === "lines") last = event;
    if (event && ends(event)) {
      // Its lines are reported just before its end, or just after it and a load's time.
      const next = history.slice(seq + 1, seq + 3).find(({ type }) => type !== "load-time");
      if (next?.type === "lines") last = next;
      break;
    }
  }
  // Files are listed in the order in which they were entered, so the first is the one that Hermes called.
  const [file, lines = []] = Object.entries(last?.ran ?? {})[0] ?? [];
  return lines.slice(-1).flatMap((line) => (file ? { file, line } : []));
}

/** Of a slow load or callback, the line that took more than half of its time. */
export function slowestLine({ history }: Recording, listed: HistoryEvent[]): SourceLine[] {
  const [timed] = [...eventsOf(listed, "load-time"), ...eventsOf(listed, "leave")];
  if (!timed) return [];
  const [ms, near] =
    timed.type === "leave" ? [timed.wallMs, history[timed.seq - 1]] : [timed.ownMs, history[timed.seq + 1]];
  const slowest = near?.type === "lines" ? near.slowest : undefined;
  return slowest && 2 * slowest.ms > ms ? [{ file: slowest.file, line: slowest.line }] : [];
}

/** The line that adds to a table which only grows. */
export function tableLine({ id }: Gap, listed: HistoryEvent[]): SourceLine[] {
  const tables = eventsOf(listed, "heap").at(-1)?.tables ?? [];
  return tables.flatMap(({ name, place }) => (name === id ? place : []));
}
