import * as z from "zod";
import { EVENT_KINDS, TOKEN_BUCKETS } from "./vocabulary.ts";

/** Beside the events: a report of dropped records, a statement of capability, and a writer's health. */
export const RECORD_KINDS = [...EVENT_KINDS, "drop", "capability", "health"] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

export const TEXT_FIELDS = [
  "session",
  "turn",
  "request",
  "call",
  "child_session",
  "tool",
  "model",
  "provider",
  "status",
  "args_fingerprint",
  "executed_fingerprint",
  "target_fingerprint",
  "profile_scope",
  "hermes_version",
  "lifecycle_observation",
  "state",
] as const;

export const NUMBER_FIELDS = [
  ...TOKEN_BUCKETS,
  "prompt_tokens",
  "total_tokens",
  "cost_usd",
  "ordinal",
  "sequence",
  "duration_ms",
  "args_bytes",
  "result_bytes",
  "output_bytes",
  "output_bytes_at_least",
  "dropped",
  "pid",
] as const;

/** Read as milliseconds since the epoch. */
export const TIME_FIELDS = ["timestamp", "started_at", "ended_at", "updated_at"] as const;
export const BOOLEAN_FIELDS = ["schema_valid", "observes_pre_tool", "counts_suppression", "healthy"] as const;
export const JSON_FIELDS = ["request_body", "request_messages", "request_tools", "evidence_gaps"] as const;

export const FIELDS = [...TEXT_FIELDS, ...NUMBER_FIELDS, ...TIME_FIELDS, ...BOOLEAN_FIELDS, ...JSON_FIELDS] as const;
export type Field = (typeof FIELDS)[number];

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const fieldSchema = z.preprocess(
  (value) => (typeof value === "string" ? { path: value } : value),
  z.strictObject({
    path: z.string().min(1).describe("A dotted path into the record. It may lead through JSON held in a string."),
    values: z.record(z.string(), scalar).optional().describe("The plugin's own words, and what each means."),
    unit: z.enum(["s", "ms", "us", "ns"]).optional(),
    hash: z.enum(["md5", "sha1", "sha256"]).optional().describe("The id is stored as this hex digest, or its start."),
  }),
);

const recordSchema = z.strictObject({
  event: z.enum(RECORD_KINDS),
  when: z.record(z.string(), z.union([scalar, z.array(scalar)])).default({}),
  hook: z.string().optional().describe("The hook or middleware that the record is written from, if not the usual."),
  fields: z.partialRecord(z.enum(FIELDS), fieldSchema).default({}),
});
export type RecordMapping = z.infer<typeof recordSchema>;

export const ledgerSchema = z.strictObject({
  format: z.enum(["jsonl", "json", "sqlite", "otlp"]),
  root: z.enum(["profile", "home", "work", "plugin"]).default("profile"),
  path: z.string().optional().describe("A glob below the root. OTLP has none."),
  query: z.string().optional().describe("For SQLite: the SELECT that gives one row per record."),
  each: z.string().optional().describe("A dotted path to the list of records inside a document."),
  records: z.array(recordSchema).min(1),
});
export type LedgerSpec = z.infer<typeof ledgerSchema>;
