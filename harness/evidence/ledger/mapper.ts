import {
  BOOLEAN_FIELDS,
  type Field,
  JSON_FIELDS,
  type LedgerSpec,
  NUMBER_FIELDS,
  type RecordMapping,
  TIME_FIELDS,
} from "../../spec/ledger.ts";
import type { RecordFields } from "../ledger-record.ts";
import { getter, parsed } from "./path.ts";

const TO_MS = { s: 1000, ms: 1, us: 1e-3, ns: 1e-6 };

/** Undefined for a value of the wrong kind. */
type Convert = (value: unknown) => unknown;

function toNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

function converter(field: Field, unit: keyof typeof TO_MS = "ms"): Convert {
  const among = (names: readonly Field[]): boolean => names.includes(field);
  const scaled: Convert = (value) => {
    const number = toNumber(value);
    return number && number * TO_MS[unit];
  };
  if (among(NUMBER_FIELDS)) return scaled;
  if (among(TIME_FIELDS)) return (value) => scaled(value) ?? toNumber(Date.parse(String(value)));
  if (among(BOOLEAN_FIELDS))
    return (value) => (typeof value === "boolean" ? value : value === 1 || value === 0 ? value === 1 : undefined);
  if (among(JSON_FIELDS)) return parsed;
  return (value) => (typeof value === "object" ? undefined : String(value));
}

export interface Sink {
  record(mapping: RecordMapping, fields: RecordFields, index: number): void;
  problem(kind: "torn" | "malformed" | "unreadable", message: string, index?: number): void;
}

/** Gives the sink a record for each mapping that an item fits. */
export function mapperFor(spec: LedgerSpec, sink: Sink): (item: unknown, index: number) => void {
  const compiled = spec.records.map((mapping) => ({
    mapping,
    conditions: Object.entries(mapping.when).map(([path, wanted]) => ({
      get: getter(path),
      wanted: [wanted].flat() as unknown[],
    })),
    readers: Object.entries(mapping.fields).map(([field, { path, values, unit }]) => ({
      field,
      path,
      values,
      get: getter(path),
      convert: converter(field as Field, unit),
    })),
  }));
  return (item, index) => {
    for (const { mapping, conditions, readers } of compiled) {
      if (!conditions.every(({ get, wanted }) => wanted.includes(get(item) ?? null))) continue;
      const fields: Record<string, unknown> = {};
      for (const { field, path, values, get, convert } of readers) {
        const own = get(item);
        const value = values && Object.hasOwn(values, String(own)) ? values[String(own)] : own;
        if (value === undefined || value === null) continue;
        const converted = convert(value);
        if (converted === undefined) sink.problem("malformed", `${path} cannot be a ${field}`, index);
        else fields[field] = converted;
      }
      sink.record(mapping, fields, index);
    }
  };
}
