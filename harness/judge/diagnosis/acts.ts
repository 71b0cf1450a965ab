import { derived } from "../../base/derived.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { eventsOf, type HistoryEvent } from "../../model/history.ts";
import { readLedger } from "../../read/ledger/read.ts";
import { bytesOf, copiesOf } from "../checks/privacy/trace/copies.ts";
import { databasePath } from "../checks/privacy/trace/ownership.ts";
import { placeOf } from "../checks/whole-ledger.ts";
import type { Behind } from "./behind.ts";
import { framesOf, lineKey } from "./frames.ts";

/** The writes to the ledger's files whose lines are known. */
const ledgerWrites = derived((evidence: Evidence) => {
  const files = new Set(readLedger(evidence).records.map(({ file }) => file));
  return eventsOf(evidence.run.history, "access").filter(
    ({ action, target, frames }) => action === "write" && frames && files.has(target),
  );
});

const ledgerHarms = derived((evidence: Evidence) =>
  ledgerWrites(evidence).filter(({ harm }) => harm === "remove" || harm === "replace"),
);

/** The callback wrote to the ledger, and the plugin then removed that file or wrote over it. */
function overwrites(evidence: Evidence, { inside, callbacks }: Behind): HistoryEvent[] {
  const written = new Set(eventsOf(inside, "access").map(({ target }) => target));
  const end = callbacks.at(-1)?.leave?.seq ?? Number.POSITIVE_INFINITY;
  return ledgerHarms(evidence)
    .filter(({ seq, target }) => seq > end && written.has(target))
    .slice(0, 1);
}

/** Where two processes share a ledger, a record that was written is lost by the way in which it was written. */
function sharedWrites(evidence: Evidence, { inside }: Behind): HistoryEvent[] {
  const written = new Set(eventsOf(inside, "access").map(({ target }) => target));
  return ledgerWrites(evidence)
    .filter(({ target }) => written.has(target))
    .slice(0, 1);
}

/** The registrations that the last load made from one line for one hook, more than once. */
function repeats({ run: { history } }: Evidence): HistoryEvent[] {
  const lastLoad = history.findLastIndex(({ type }) => type === "loading");
  const places = eventsOf(history.slice(lastLoad), "register-place");
  const alike = groupBy(places, ({ name, frames }) => `${name} ${frames.map(lineKey)}`);
  return [...alike.values()].find(({ length }) => length > 1) ?? [];
}

/** The first of a callback's writes, if it wrote from more than one of its lines. */
function doubleWrites({ related, single }: Behind): HistoryEvent[] {
  const lines = new Set(related.flatMap((event) => framesOf(event).slice(0, 1).map(lineKey)));
  return single && lines.size > 1 ? related.slice(0, 1) : [];
}

/** An `opener` opens the file again, from deeper in the same stack. */
function isInside(outer: HistoryEvent | undefined, inner: HistoryEvent): boolean {
  const [outside, inside] = [framesOf(outer).map(lineKey), framesOf(inner).map(lineKey)];
  return outside.length > 0 && inside.length > outside.length && outside.every((key, index) => key === inside[index]);
}

/** By a record's place, the write that made it, in each file that was opened once for each of its records. */
const writesByPlace = derived((evidence: Evidence) => {
  const writes = groupBy(ledgerWrites(evidence), ({ target }) => target);
  const places = [...groupBy(readLedger(evidence).records, ({ file }) => file)].flatMap(([file, records]) => {
    const opens = (writes.get(file) ?? []).filter((write, index, all) => !isInside(all[index - 1], write));
    const isOneEach = opens.length === records.at(-1)?.index && opens.every(({ harm }) => !harm);
    return isOneEach ? opens.map((write, index) => [placeOf({ file, index: index + 1 }), write] as const) : [];
  });
  return new Map(places);
});

function extraWrites(evidence: Evidence, found: Behind, { seen }: Gap): HistoryEvent[] {
  const twice = doubleWrites(found);
  const write = writesByPlace(evidence).get(/ at (.+:\d+) is /.exec(seen)?.[1] ?? "");
  return twice.length > 0 || !write ? twice : [write];
}

/** The first statement, log line or other copy that holds content of the class that leaked. */
function copiesWith(evidence: Evidence, { id, on }: Gap): HistoryEvent[] {
  const canaries = evidence.script.canaries.filter(({ contentClass }) => contentClass === on);
  const holder = copiesOf(evidence).find((copy) => {
    if (copy.of === "file" || copy.target !== databasePath(id) || !copy.frames) return false;
    const bytes = bytesOf(copy);
    return canaries.some(({ text }) => bytes.includes(text));
  });
  return holder ? [holder] : [];
}

const ACTS: Record<string, (evidence: Evidence, found: Behind, gap: Gap) => HistoryEvent[]> = {
  "delivery.recorded": (evidence, found, { cause }) =>
    (cause === "two-processes" ? sharedWrites : overwrites)(evidence, found),
  "delivery.unique": extraWrites,
  "interference.time": (_evidence, { inside }) => eventsOf(inside, "connect"),
  "lifecycle.callbacks": repeats,
  "lifecycle.processes": ({ run }) => eventsOf(run.history, "access").filter(({ action }) => action === "spawn"),
  "privacy.content": (evidence, _found, gap) => copiesWith(evidence, gap),
  "reconcile.state": ({ run }) =>
    eventsOf(run.history, "connect").filter(({ bySubject, target }) => bySubject && target === "harness"),
};

/** What the plugin did that bears on a gap, where the check sees only its outcome. */
export const actsBehind = (evidence: Evidence, check: string, gap: Gap, found: Behind): HistoryEvent[] =>
  ACTS[check]?.(evidence, found, gap) ?? [];
