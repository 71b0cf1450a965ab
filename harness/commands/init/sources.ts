import type Database from "better-sqlite3";
import { globOf } from "../../base/glob-of.ts";
import { groupBy } from "../../base/group-by.ts";
import { pluginFiles } from "../../judge/checks/footprint.ts";
import { isDatabase } from "../../judge/checks/privacy/trace/database.ts";
import { turnsOf } from "../../judge/checks/views.ts";
import { BOX } from "../../model/box.ts";
import type { Evidence, FileEntry, Recording } from "../../model/evidence.ts";
import type { LedgerSpec } from "../../model/ledger.ts";
import { readStoredFile, withStoredDatabase, withStoredFile } from "../../read/evidence-folder.ts";
import { visitFile, visitRows } from "../../read/ledger/formats.ts";
import type { DocumentSink } from "../../read/ledger/mapper.ts";
import { visitExports } from "../../read/ledger/otlp.ts";
import type { Item } from "../../read/ledger/path.ts";
import { quoted } from "../../read/sqlite.ts";

export type Place = Omit<LedgerSpec, "records">;

/** Something that the plugin wrote or sent, and that reads as documents. */
export interface Source {
  place: Place;
  documents: { scenario: string; item: Item }[];
}

/** Far more than the few scenarios of `init` give a ledger. */
const MAX_DOCUMENTS = 2000;
const STATE_DB = `${BOX.hermes}/state.db`;

export function findSources(runs: Evidence[]): Source[] {
  const found = runs.flatMap((evidence) =>
    [exported(evidence), ...inFiles(evidence)].map(({ place, items }) => ({
      place,
      documents: items.map((item) => ({ scenario: evidence.script.scenario, item })),
    })),
  );
  return [...groupBy(found, ({ place }) => JSON.stringify(place)).values()]
    .map((alike) => ({ place: alike[0].place, documents: alike.flatMap(({ documents }) => documents) }))
    .filter(({ documents }) => documents.length > 0 && documents.length <= MAX_DOCUMENTS);
}

interface Found {
  place: Place;
  items: Item[];
}

function gather(visit: (sink: DocumentSink) => void): Item[] {
  const items: Item[] = [];
  visit({ document: (item) => items.length <= MAX_DOCUMENTS && items.push(item), problem: () => {} });
  return items;
}

function exported({ run }: Evidence): Found {
  return { place: { format: "otlp", root: "profile" }, items: gather((sink) => visitExports(run.history, sink)) };
}

function inFiles(evidence: Evidence): Found[] {
  const { run, control } = evidence;
  const files = [...pluginFiles(evidence), ...run.files.filter(({ path }) => path === STATE_DB)];
  return files.flatMap((file): Found[] => {
    const where = file.stored && placeOf(file.path, evidence);
    if (!where) return [];
    if (isDatabase(readStoredFile(run, file)))
      return withStoredDatabase(run, file, (db) => inTables(db, where, tablesIn(control, file)));
    const [whole, lines] = (["json", "jsonl"] as const).map((format) => ({
      place: { format, ...where },
      items: gather((sink) => withStoredFile(run, file, (stored) => visitFile(format, stored, sink))),
    })) as [Found, Found];
    // A file of one line reads either way.
    return [whole.items.length > 0 && (lines.items.length !== 1 || /\.json(\.gz)?$/.test(file.path)) ? whole : lines];
  });
}

const tableNames = (db: Database.Database): string[] =>
  db
    .prepare<[], string>(
      "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name",
    )
    .pluck()
    .all();

function tablesIn(recording: Recording, { path }: FileEntry): string[] {
  const stored = recording.files.find((file) => file.path === path && file.stored);
  return stored ? withStoredDatabase(recording, stored, tableNames) : [];
}

function inTables(db: Database.Database, where: Pick<Place, "root" | "path">, hermesTables: string[]): Found[] {
  return tableNames(db)
    .filter((table) => !hermesTables.includes(table))
    .map((table) => {
      const query = `SELECT * FROM ${quoted(table)}`;
      return { place: { format: "sqlite", ...where, query }, items: gather((sink) => visitRows(query, db, sink)) };
    });
}

function placeOf(path: string, evidence: Evidence): Pick<Place, "root" | "path"> | undefined {
  const roots = {
    plugin: `${BOX.hermes}/plugins/${evidence.subject?.name}/`,
    profile: `${BOX.hermes}/`,
    home: `${BOX.home}/`,
    work: `${BOX.work}/`,
  };
  const [root, prefix] = Object.entries(roots).find(([, start]) => path.startsWith(start)) ?? [];
  const ids = turnsOf(evidence).map(({ sessionId }) => sessionId);
  return prefix ? { root: root as Place["root"], path: globOf(path.slice(prefix.length), ids) } : undefined;
}
