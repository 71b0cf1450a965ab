import type Database from "better-sqlite3";
import { messageOf } from "../../errors.ts";
import type { LedgerSpec } from "../../spec/ledger.ts";
import { mapperFor, type Sink } from "./mapper.ts";
import { getter } from "./path.ts";

/** Reads a JSONL or JSON ledger. */
export function readText(spec: LedgerSpec, text: string, sink: Sink): void {
  const map = mapperFor(spec, sink);
  const listIn = spec.each === undefined ? undefined : getter(spec.each);
  const lines = spec.format === "jsonl" ? text.split("\n") : [text];
  let count = 0;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    let document: unknown;
    try {
      document = JSON.parse(line);
    } catch {
      const torn = spec.format === "jsonl" && index === lines.length - 1;
      sink.problem(torn ? "torn" : "malformed", torn ? "the last line is unfinished" : "it is not JSON", index + 1);
      continue;
    }
    for (const item of [listIn ? (listIn(document) ?? []) : document].flat())
      map(item, spec.format === "jsonl" ? index + 1 : ++count);
  }
}

export function readRows(spec: LedgerSpec, db: Database.Database, sink: Sink): void {
  const map = mapperFor(spec, sink);
  let index = 0;
  try {
    for (const row of db.prepare(spec.query ?? "").iterate()) map(row, ++index);
  } catch (error) {
    if (!messageOf(error).startsWith("no such table")) throw error;
  }
}
