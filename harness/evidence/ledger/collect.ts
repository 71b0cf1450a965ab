import { profileOf } from "../box.ts";
import type { Ledger } from "../ledger-record.ts";
import type { Sink } from "./mapper.ts";

/** Keeps what one file gives. */
export function sinkInto(ledger: Ledger, file: string): Sink {
  const profile = profileOf(file);
  return {
    record: (mapping, fields, index) =>
      ledger.records.push({ event: mapping.event, mapping, profile, file, index, fields }),
    problem: (kind, message, index) => ledger.problems.push({ file, index, kind, message }),
  };
}
