import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../base/folders.ts";
import { Database } from "./database.ts";
import { PACKED, unpack } from "./packed.ts";

export const SQLITE_SIDE_FILE = /-(wal|shm|journal)$/;

/** As SQLite quotes a name, and its full-text search a phrase. */
export const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** Opens a copy, with its log: opening a database replays that log, and the original must stay as it was. */
export function withSqliteCopy<T>(file: string, use: (db: Database.Database) => T): T {
  using folder = tempFolder();
  const copy = join(folder.path, "copy");
  for (const suffix of ["", "-wal", "-journal"]) {
    if (existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix);
    else if (existsSync(file + suffix + PACKED)) writeFileSync(copy + suffix, unpack(file + suffix + PACKED));
  }
  // Only a journal must be played back into the copy. A log is read where it lies, which spares writing it there.
  const db = new Database(copy, { fileMustExist: true, readonly: !existsSync(`${copy}-journal`) });
  try {
    db.pragma("query_only = ON");
    return use(db);
  } finally {
    db.close();
  }
}
