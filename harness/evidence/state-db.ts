import { join } from "node:path";
import type Database from "better-sqlite3";
import { TOKEN_BUCKETS, type Usage } from "../spec/vocabulary.ts";
import { profileHome } from "./box.ts";
import type { Recording } from "./evidence.ts";
import { withSqliteCopy } from "./sqlite.ts";

export interface Account {
  usage: Usage;
  apiCalls: number;
  /** Null where Hermes knew no price. */
  costUsd: number | null;
}

export interface State {
  sessions: (Account & { id: string; parentId: string | null })[];
  /** Per session, model and task. The task of the main loop is empty. */
  usage: (Account & { session: string; model: string; task: string })[];
}

type Row = Usage & { apiCalls: number | null; costUsd: number | null };

const ACCOUNT = `${TOKEN_BUCKETS.join(", ")}, api_call_count AS apiCalls,
  coalesce(nullif(actual_cost_usd, 0), nullif(estimated_cost_usd, 0)) AS costUsd`;

function accountOf(row: Row): Account {
  const usage = Object.fromEntries(TOKEN_BUCKETS.map((bucket) => [bucket, row[bucket] ?? 0])) as Usage;
  return { usage, apiCalls: row.apiCalls ?? 0, costUsd: row.costUsd };
}

/** What Hermes accounted. */
export function readState(db: Database.Database): State {
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema").pluck().all();
  const select = <T>(table: string, columns: string): (Row & T)[] =>
    tables.includes(table) ? db.prepare<[], Row & T>(`SELECT ${columns}, ${ACCOUNT} FROM ${table}`).all() : [];
  const sessions = select<{ id: string; parentId: string | null }>("sessions", "id, parent_session_id AS parentId");
  const usage = select<{ session: string; model: string; task: string }>(
    "session_model_usage",
    "session_id AS session, model, task",
  );
  return {
    sessions: sessions.map((row) => ({ id: row.id, parentId: row.parentId, ...accountOf(row) })),
    usage: usage.map((row) => ({ session: row.session, model: row.model, task: row.task, ...accountOf(row) })),
  };
}

export function readStateDb(recording: Recording, profile: string): State | null {
  const path = `${profileHome(profile)}/state.db`;
  const stored = recording.files.some((file) => file.path === path && file.stored);
  return stored ? withSqliteCopy(join(recording.filesDir, path), readState) : null;
}
