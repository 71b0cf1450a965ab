import type { EventOf } from "./history.ts";

type Weighing = Pick<EventOf<"heap">, "turns" | "bytes">;

/**
 * The bytes gained for each turn between a step's last three weighings. A later weighing after as many turns replaces
 * an earlier one.
 */
export function slopesOf(heaps: Weighing[]): number[] {
  const points = [...new Map(heaps.map(({ turns, bytes }) => [turns, bytes]))].slice(-3);
  return points.slice(1).map(([turns, bytes], index) => {
    const [turnsBefore, bytesBefore] = points[index] as [number, number];
    return (bytes - bytesBefore) / (turns - turnsBefore);
  });
}

/** The slower of those, since a table that doubles grows in one of them, and a leak in both. */
export function bytesPerTurn(heaps: Weighing[]): number | undefined {
  const slopes = slopesOf(heaps);
  return slopes.length > 0 ? Math.min(...slopes) : undefined;
}

type Table = NonNullable<EventOf<"heap">["tables"]>[number];
/** A table that gains less may be filling up with the few models, tools or hours that there are. */
const MIN_ENTRIES_PER_TURN = 0.25;

/** The tables that gained entries in step with the turns, from each weighing to the next. */
export function growingTables(heaps: Pick<EventOf<"heap">, "turns" | "tables">[]): Table[] {
  return (heaps.at(-1)?.tables ?? []).filter(({ id }) => {
    const entriesIn = (tables: Table[] = []) => tables.find((each) => each.id === id)?.entries ?? Number.NaN;
    const perTurn = bytesPerTurn(heaps.map(({ turns, tables }) => ({ turns, bytes: entriesIn(tables) })));
    return (perTurn ?? 0) >= MIN_ENTRIES_PER_TURN;
  });
}

/** The share of a core that was used in the quietest spell. */
export const idlePercent = (spells: Pick<EventOf<"idled">, "cpuMs" | "ownMs">[]): number =>
  Math.min(...spells.map(({ cpuMs, ownMs }) => (100 * cpuMs) / ownMs));
