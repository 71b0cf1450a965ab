import type Database from "better-sqlite3";
import type { FileEntry, Recording } from "../../../../model/evidence.ts";
import { withStoredDatabase } from "../../../../read/evidence-folder.ts";
import { quoted } from "../../../../read/sqlite.ts";
import { resultsOf } from "../../views.ts";
import { formOf, type Scan, type Sighting, sightingsAmong } from "./sighting.ts";

interface Column {
  table: string;
  name: string;
  /** Of a table that holds a virtual table's data, such as a search index. */
  shadow: number;
}

/** Virtual tables and generated columns are left out: reading those would run the database's own code. */
const COLUMNS = `
  SELECT t.name AS "table", c.name AS name, t.type = 'shadow' AS shadow
  FROM pragma_table_list t, pragma_table_info(t.name) c
  WHERE t.schema = 'main' AND t.type IN ('table', 'shadow') AND t.name NOT GLOB 'sqlite_*'`;

const MESSAGES = "table messages, column content";
const labelOf = ({ table, name }: Column) => `table ${table}, column ${name}`;
export const columnsOf = (db: Database.Database) => db.prepare<[], Column>(COLUMNS).all();

export const isDatabase = (bytes: Buffer) => bytes.toString("latin1", 0, 16) === "SQLite format 3\0";

/** The content in a database's rows. Its raw bytes do not show all of that: a long value is split over pages. */
export function sightingsInRows(recording: Recording, file: FileEntry, scan: Scan): Sighting[] {
  return withStoredDatabase(recording, file, (db) => columnsOf(db).flatMap((column) => inColumn(db, column, scan)));
}

export interface SharedDatabase {
  /** The plugin's content. */
  added: Sighting[];
  /** Whether the plugin has written to it, so that its free pages may hold the plugin's content too. */
  touched: boolean;
  /** What Hermes keeps in its rows, if it was touched. */
  kept: Sighting[];
}

/**
 * Attributes one of Hermes's databases by column. A table or column that the control lacks is the plugin's. Where the
 * subject opened the database, so is content in a column that holds none of the kind in the control. What a tool
 * answered is Hermes's to store, though the control lacks the plugin's tools.
 */
export function compareDatabases(
  [run, file]: [Recording, FileEntry],
  [control, counterpart]: [Recording, FileEntry],
  opened: boolean,
  scan: Scan,
): SharedDatabase {
  return withStoredDatabase(run, file, (db) =>
    withStoredDatabase(control, counterpart, (controlDb) => {
      const usual = new Set(columnsOf(controlDb).map(labelOf));
      const columns = columnsOf(db);
      const own = columns.filter((column) => !usual.has(labelOf(column)));
      const names = own.map((column) => Buffer.from(labelOf(column)));
      const added = [
        ...own.flatMap((column) => inColumn(db, column, scan)),
        ...sightingsAmong(names, scan, (index) => `the name of ${names[index]}`),
      ];
      const kept: Sighting[] = [];
      const touched = opened || own.length > 0;
      for (const column of touched ? columns.filter((candidate) => usual.has(labelOf(candidate))) : []) {
        const values = valuesIn(db, column);
        const results = labelOf(column) === MESSAGES ? new Set(resultsOf(run).values()) : undefined;
        const isResult = (value: Buffer): boolean => results?.has(value.toString()) === true;
        kept.push(...among(values.filter(isResult), column, scan));
        const found = among(
          values.filter((value) => !isResult(value)),
          column,
          scan,
        );
        // A search index is cut into segments differently each time, and only repeats its table.
        const forms = new Set(
          (column.shadow || found.length === 0 ? found : inColumn(controlDb, column, scan)).map(formOf),
        );
        for (const sighting of found) (forms.has(formOf(sighting)) ? kept : added).push(sighting);
      }
      return { added, touched, kept };
    }),
  );
}

const inColumn = (db: Database.Database, column: Column, scan: Scan) => among(valuesIn(db, column), column, scan);

function valuesIn(db: Database.Database, column: Column): Buffer[] {
  const name = quoted(column.name);
  const query = `SELECT CAST(${name} AS BLOB) FROM ${quoted(column.table)} WHERE typeof(${name}) IN ('text', 'blob')`;
  return db.prepare<[], Buffer>(query).pluck().all();
}

function among(values: Buffer[], column: Column, scan: Scan): Sighting[] {
  return sightingsAmong(values, scan, () => labelOf(column)).map((one) => ({ ...one, field: () => column.name }));
}
