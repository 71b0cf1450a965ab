import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBJECTS } from "./python.ts";

test.each([
  ["receipts", "homes.py"],
  ["receipts", "values.py"],
  ["receipts", "ledger.py"],
  ["snapshots", "homes.py"],
  ["snapshots", "values.py"],
])("%s carries the same %s as the observer", (plugin, file) => {
  const text = (name: string) => readFileSync(join(SUBJECTS, name, file), "utf8");
  expect(text(plugin)).toBe(text("observer"));
});
