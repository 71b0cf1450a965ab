import { join } from "node:path";
import picomatch from "picomatch";
import { derived } from "../../checks/check.ts";
import { messageOf } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Evidence } from "../evidence.ts";
import type { Ledger } from "../ledger-record.ts";
import { readStoredFile } from "../run-store.ts";
import { withSqliteCopy } from "../sqlite.ts";
import { sinkInto } from "./collect.ts";
import { readRows, readText } from "./formats.ts";
import { ledgerGlobs } from "./globs.ts";

/** Every record that the subject left, by its contract's mappings. */
export const readLedger = derived(({ contract, script, subject, run }: Evidence): Ledger => {
  const ledger: Ledger = { records: [], problems: [] };
  const globs = ledgerGlobs(
    contract,
    script.profiles.map(({ name }) => name),
    subject?.name ?? "",
  );
  for (const [spec, places] of groupBy(globs, ({ spec }) => spec)) {
    const matches = picomatch(
      places.map(({ glob }) => glob),
      { dot: true },
    );
    for (const file of run.files.filter(
      ({ kind, origin, path }) => kind === "file" && origin !== "seeded" && matches(path),
    )) {
      const sink = sinkInto(ledger, file.path);
      try {
        if (!file.stored) sink.problem("unreadable", "it is past a limit, and was not kept");
        else if (spec.format === "sqlite")
          withSqliteCopy(join(run.filesDir, file.path), (db) => readRows(spec, db, sink));
        else readText(spec, new TextDecoder().decode(readStoredFile(run, file)), sink);
      } catch (error) {
        sink.problem("unreadable", messageOf(error));
      }
    }
  }
  return ledger;
});
