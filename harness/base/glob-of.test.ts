import { expect, test } from "vitest";
import { globOf } from "./glob-of.ts";

test.each([
  ["o11y/v2/run-4012-2027-01-01T10.jsonl", "o11y/v2/run-*.jsonl"],
  ["agento11y/session_abc/deadbeefcafe.json", "agento11y/*/*.json"],
  ["a [b]/state.sqlite3", "a ?b?/state.sqlite3"],
])("the file %s is looked for as %s", (path, glob) => {
  expect(globOf(path, ["session_abc"])).toBe(glob);
});
